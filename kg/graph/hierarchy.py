"""Writes and reads the learned hierarchy, with each concept as its place in `Concepts`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from kg.graph.connection import Graph
from kg.graph.subgraph import Concepts

Kind = Literal["broader", "topic"]


class Edge(NamedTuple):
    """A CHILD_OF edge."""

    child: int
    parent: int
    kind: Kind
    score: float
    evidence: tuple[str, ...]


@dataclass(frozen=True)
class Hierarchy:
    """The learned edges, and the levels that they make with a thesaurus's."""

    edges: list[Edge]  # without the given ones
    levels: dict[int, int]  # of the concepts that have a parent or a child


def read_edges(graph: Graph, concepts: Concepts) -> list[Edge]:
    """Return the stored CHILD_OF edges, best first."""
    return placed_edges((row["edge"] for row in graph.read("hierarchy/edges")), concepts)


def placed_edges(rows: Iterable[Sequence[Any]], concepts: Concepts) -> list[Edge]:
    """Turn the ids in edges into places. Those of a merged concept count for its target."""
    place = concepts.position
    return [
        Edge(place[child], place[parent], kind, score, tuple(evidence))
        for child, parent, kind, score, evidence in rows
        if child in place and parent in place and place[child] != place[parent]
    ]


def write_hierarchy(graph: Graph, concepts: Concepts, hierarchy: Hierarchy) -> None:
    clear_hierarchy(graph)
    ids = concepts.ids
    parents: defaultdict[int, list[str]] = defaultdict(list)
    for edge in sorted(hierarchy.edges, key=lambda edge: (-edge.score, edge.parent)):
        parents[edge.child].append(concepts.names[edge.parent])
    edges = (
        {
            "child": ids[child],
            "parent": ids[parent],
            "kind": kind,
            "score": round(score, 4),
            "evidence": list(evidence),
        }
        for child, parent, kind, score, evidence in hierarchy.edges
    )
    graph.write_rows("hierarchy/write_edges", edges)
    levels = (
        {"id": ids[concept], "level": level, "parents": parents[concept]}
        for concept, level in hierarchy.levels.items()
    )
    graph.write_rows("hierarchy/write_levels", levels)


def clear_hierarchy(graph: Graph) -> None:
    if graph.holds("CHILD_OF", "HAD_CHILD_OF"):
        graph.drain("hierarchy/delete_edges")
    graph.drain("hierarchy/delete_levels")
