"""Lists the pairs of authors, institutions, venues and papers that may each be one thing."""

from typing import NamedTuple

from kg.corrections.log import in_force, read_log
from kg.graph.connection import Graph
from kg.ingest.duplicates import doubtful_pairs

LEADERS = 25


class Doubt(NamedTuple):
    """A thing, and the one that it would be merged into. Papers have no score."""

    id: str
    name: str
    other: str
    other_name: str
    score: float | None
    evidence: str


def doubts(graph: Graph, kind: str, limit: int) -> list[Doubt]:
    """Return first the pairs that would change the leaders, and then the likeliest."""
    if kind == "paper":
        return _papers(graph, limit)
    found = []
    for row in graph.read("analysis/doubts", kind=kind, leaders=LEADERS, limit=limit):
        one, other = row["one"], row["other"]
        told = " and ".join(
            f"{n['papers']:,}" + f" ({n['detail']})" * bool(n["detail"]) for n in (one, other)
        )
        told = f"their papers number {told}" + f"; it would change the top {LEADERS}" * row["leads"]
        found.append(Doubt(one["id"], one["name"], other["id"], other["name"], row["chance"], told))
    return found


def _papers(graph: Graph, limit: int) -> list[Doubt]:
    """Put the most cited first, and leave out the pairs that a person has kept apart."""
    parted = [{thing.id for thing in each.things} for each in in_force(read_log(graph, "paper"))]
    pairs = [list(pair) for pair in doubtful_pairs(graph) if {*pair[:2]} not in parted]
    return [
        Doubt(**row) for row in graph.read("analysis/doubtful_papers", pairs=pairs, limit=limit)
    ]
