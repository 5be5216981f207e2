"""Says what each correction means, and whether it has an effect."""

from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from kg.corrections.records import Correction, Corrections, read_corrections
from kg.graph.connection import Graph

ABOUT_NOTHING = "applies to nothing"


class Described(NamedTuple):
    """A row of `kg correct list`."""

    key: str
    action: str
    concept: str
    parent: str
    paper: str
    value: str
    meaning: str
    status: str
    kind: str = "concept"
    batch: str = ""


def describe(graph: Graph, records: Iterable[Correction]) -> Iterator[Described]:
    now = read_corrections(graph)
    stored, standing = {record.key: record for record in now.records}, set(now.standing)
    pairs = [list(map(now.resolve, record.ids)) for record in standing if record.parent]
    edges = {tuple(row["pair"]) for row in graph.read("corrections/edges_held", pairs=pairs)}
    for asked in records:
        record = stored.get(asked.key, asked)
        status = _status(record, record in standing, now, edges)
        yield Described(
            record.key,
            record.action,
            record.concept,
            record.parent,
            record.paper,
            record.value,
            _meaning(record),
            status if record.key in stored else "withdrawn",
            batch=record.batch,
        )


def _meaning(record: Correction) -> str:
    if record.action == "finish":
        return f"finish the review of {record.paper}"
    first, last = record.snapshots[0].name, record.snapshots[-1].name
    if record.parent:
        return f"{record.action} {first} under {last}"
    if record.paper:
        return f"{record.action} {first} as a tag of {record.paper}"
    rest = {"rename": f" to {record.value}", "merge": f" into {last}"}.get(record.action, "")
    return f"{record.action} {first}{rest}"


def _status(record: Correction, stands: bool, now: Corrections, edges: Set[tuple[str, ...]]) -> str:
    if record.removed_paper:
        return f"{ABOUT_NOTHING}: its paper has been removed"
    if record.lapsed:
        return f"{ABOUT_NOTHING}: its concept is no longer in the graph"
    ids, accepts = tuple(map(now.resolve, record.ids)), record.action == "accept"
    if len({*record.ids}) < len(ids) or (record.parent and len({*ids}) < len(ids)):
        return f"{ABOUT_NOTHING}: its two concepts have become one"
    if record.about != "concept" and not now.rejected_concepts.isdisjoint(ids):
        return f"{ABOUT_NOTHING}: its concept has been rejected"
    if record.about == "tag":
        stands &= accepts == ((record.paper, ids[0]) in now.accepted_tags)
    if record.parent and stands and accepts != (ids in edges):
        return f"{ABOUT_NOTHING}: the thesaurus or another correction says otherwise"
    return "applies" if stands else f"{ABOUT_NOTHING}: a later correction overrules it"
