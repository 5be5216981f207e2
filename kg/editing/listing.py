"""Says what each correction means, and whether it has an effect."""

from collections.abc import Iterator, Sequence, Set
from textwrap import shorten
from typing import NamedTuple

from kg.corrections.log import Correction, in_force, read_log, screened
from kg.corrections.records import Corrections
from kg.editing.things import locate
from kg.graph.connection import Graph
from kg.graph.lookup import Found
from kg.ingest.scope import bears_on_scope, standing_scope

ABOUT_NOTHING, UNDOES = "applies to nothing", "undoes"
PROPOSED = "proposed: only people change an imported thesaurus"
_OVERRULED = "a later correction overrules it"


class Described(NamedTuple):
    """A row of `kg correct list`. Its ids are those that the things have now."""

    key: str
    action: str
    concept: str
    parent: str
    paper: str
    value: str
    meaning: str
    status: str
    kind: str
    batch: str
    by: str
    at: str
    model: str


def describe(graph: Graph, entries: Sequence[Correction]) -> Iterator[Described]:
    stored = {each.key: each for each in in_force(read_log(graph))}
    now = Corrections(tuple(each for each in stored.values() if each.kind == "concept"))
    standing = {each.key for each in now.standing}
    pairs = [list(map(now.resolve, each.ids)) for each in now.standing if each.parent]
    edges = {tuple(row["pair"]) for row in graph.read("corrections/edges_held", pairs=pairs)}
    things = [each for each in entries if each.kind not in ("concept", "scope") and each.things]
    nodes = _located(graph, things)
    standing |= {each.key for each in standing_scope(graph)}
    standing |= {each.key for each in screened(stored.values()).values()}
    for asked in entries:
        entry = stored.get(asked.key, asked)
        ids, paper = [*entry.ids], entry.paper or (entry.record.id if entry.record else "")
        if entry.kind in ("concept", "screening"):
            obstacle = _obstacle(entry, entry.key in standing, now, edges)
        elif bears_on_scope(entry):
            obstacle, ids, paper = _OVERRULED * (entry.key not in standing), [paper or "scope"], ""
        else:
            obstacle = _obstacle_to_thing(entry, nodes[entry.key])
            ids = [t.id for t in entry.things]
            if entry.action == "split" and entry.kind == "author":
                ids, paper = ids[-1:], ids[0]
            if entry.action != "split" and (last := nodes[entry.key][-1]):
                ids[-1] = last.id
        if entry.model and obstacle == _OVERRULED:
            obstacle = "another correction overrules it"
        if entry.record and not entry.paper:
            obstacle = "its paper has been removed"
        status = f"{ABOUT_NOTHING}: {obstacle}" if obstacle else "applies"
        status = PROPOSED if entry.is_proposal else status
        yield Described(
            entry.key,
            entry.action,
            ids[0] if ids else "",
            ids[1] if entry.action == "accept" and ids[1:] else entry.parent,
            paper,
            ids[1] if entry.action == "merge" else entry.value,
            meaning(entry),
            status if entry.key in stored else UNDOES if entry.action == "undo" else "withdrawn",
            entry.kind,
            entry.batch,
            entry.by,
            entry.at,
            entry.model,
        )


def meaning(entry: Correction) -> str:
    paper = entry.paper or (entry.record.id if entry.record else "")
    if entry.kind == "screening" and entry.record:
        verb = "include" if entry.action == "accept" else "exclude"
        return f"{verb} “{entry.record.name or paper}” in the screening"
    if entry.record and entry.record.name:
        paper = f"“{entry.record.name}” ({paper})"
    if entry.kind == "paper" and entry.record:
        verb = "exclude" if entry.action == "reject" else "keep"
        return f"{verb} the paper {paper}"
    if not entry.things:
        return (
            f"finish the review of {paper}"
            if paper
            else f"undo {shorten(entry.value, 60, placeholder=' and more')}"
        )
    action, first, last = entry.action, entry.things[0].name, entry.things[-1].name
    if action == "describe":
        sentences = (line.partition("\t")[0] for line in entry.value.splitlines())
        return f"describe {first} as: {' '.join(sentences)}"
    if action == "detach":
        return f"leave {first} without a parent"
    if entry.kind == "scope":
        chosen = f"only the papers {first}" if first else "every paper"
        rest = ", errata and the like too" * bool(entry.value)
        return f"count {chosen}{rest}" if action == "accept" else f"exclude the papers {first}"
    if (entry.kind, action) == ("theme", "split"):
        return f"split {'; '.join(part.name for part in entry.things)} off as themes"
    if (entry.kind, action) == ("theme", "accept"):
        return f"move {paper or first} into the theme {last}"
    if action == "split":
        return f"split {first} from {last}"
    if action in ("rename", "retype", "merge"):
        kind = "" if entry.kind == "concept" else f"the {entry.kind} "
        return f"{action} {kind}{first} " + (f"to {entry.value}" if entry.value else f"into {last}")
    if entry.parent:
        return f"{action} {first} under {last}"
    return f"{action} {first} as a tag of {paper}" if paper else f"{action} {first}"


def _located(graph: Graph, entries: Sequence[Correction]) -> dict[str, list[Found | None]]:
    """Look up all the things of one kind together, since a list may have thousands."""
    nodes: dict[str, list[Found | None]] = {}
    for kind in {entry.kind for entry in entries}:
        own = [each for each in entries if each.kind == kind]
        parts = {a for each in own if each.action == "split" for a in each.things[0].anchors}
        found = iter(locate(graph, kind, [t for each in own for t in each.things], parts))
        nodes |= {each.key: [next(found) for _ in each.things] for each in own}
    return nodes


def _obstacle_to_thing(entry: Correction, nodes: Sequence[Found | None]) -> str:
    """Compare the correction with what the graph holds, so that the status cannot be untrue."""
    first, last = nodes[0], nodes[-1]
    if entry.kind == "theme" and entry.action in ("accept", "split"):
        return (
            "" if any(nodes if entry.action == "split" else [last]) else "its theme has dissolved"
        )
    if not (first and last):
        is_theme = entry.kind == "theme"
        return "its theme has dissolved" if is_theme else f"its {entry.kind} is not in the graph"
    if entry.action == "describe":
        return ""
    if entry.action == "rename":
        return "" if first.name == entry.value else _OVERRULED
    return "" if (first.id == last.id) == (entry.action == "merge") else _OVERRULED


def _obstacle(
    record: Correction, stands: bool, now: Corrections, edges: Set[tuple[str, ...]]
) -> str:
    if record.lapsed:
        return "its concept is no longer in the graph"
    ids, accepts = tuple(map(now.resolve, record.ids)), record.action == "accept"
    if len({*record.ids}) < len(ids) or (record.parent and len({*ids}) < len(ids)):
        return "its two concepts have become one"
    is_needed = record.about != "concept" or record.action not in ("accept", "reject")
    if is_needed and not now.rejected_concepts.isdisjoint(ids):
        return "its concept has been rejected"
    if record.action == "merge":
        stands &= record.concept in now.merged
    if record.action in ("retype", "describe", "detach") and record.concept in now.merged:
        return "its concept has been merged into another"
    if record.about == "tag":
        stands &= accepts == ((record.paper, ids[0]) in now.accepted_tags)
    if record.parent and stands and accepts != (ids in edges):
        return "the thesaurus or another correction says otherwise"
    return "" if stands else _OVERRULED
