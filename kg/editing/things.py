"""Takes snapshots of themes, authors, institutions, venues and papers, and finds them again."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from zlib import crc32

from msgspec import json
from msgspec.structs import replace

from kg.corrections.log import Anchor, Snapshot, in_force, read_log
from kg.errors import NotFoundError
from kg.graph.connection import Graph
from kg.graph.lookup import Found, find_named, find_paper, find_theme, is_theme
from kg.graph.shards import count_papers
from kg.importers.records import Author
from kg.ingest.anchors import anchor_of, find_anchored, holds, paper_snapshot, read_papers
from kg.ingest.entities.overrides import (
    Overrides,
    current_anchors,
    place_in_byline,
    read_overrides,
)
from kg.ingest.keys import digest, name_key
from kg.ingest.shared_ids import bare
from kg.stages.themes.corrections import successors

_THEME_ANCHORS = 80  # enough to tell a half from a third, and few enough for a spreadsheet's cell


def find_thing(graph: Graph, kind: str, term: str) -> Found:
    if not term.strip():
        raise NotFoundError(f"The {kind} is missing.")
    if kind != "theme":
        return find_paper(graph, term) if kind == "paper" else find_named(graph, kind, term)
    found = find_theme(graph, term)
    if is_theme(term) and found.id != term:
        raise NotFoundError(f"{term} has been merged into {found.id} ({found.name}).")
    return found


def take_snapshot(graph: Graph, kind: str, found: Found) -> Snapshot:
    """Describe a thing by all its anchors. Those of a theme are a sample of its own papers."""
    if kind == "paper":
        return paper_snapshot(graph, found.id)
    if kind == "theme":
        [row] = graph.read("corrections/theme_members", id=found.id)
        drawn = sorted(row["own"], key=lambda id: crc32(id.encode()))[:_THEME_ANCHORS]
        sizes = {"size": row["size"], "corpus_size": count_papers(graph)}
        return Snapshot(*found, source=row["made"], anchors=anchors_of(graph, drawn), **sizes)
    if kind == "author":
        bylines = _bylines(graph, [], found.id)
        anchors = [
            anchor_of(group.paper, printed.name)
            for group in read_papers(graph, bylines)
            for printed, author in _paired(group.paper.authors, bylines[group.id])
            if author.id == found.id
        ]
    else:
        [row] = graph.read("corrections/spelled", kind=kind, id=found.id, anchors=[])
        anchors = list(map(Anchor, row["anchors"]))
    return Snapshot(*found, anchors=(*anchors,))


def anchors_of(graph: Graph, papers: Iterable[str]) -> tuple[Anchor, ...]:
    return tuple(anchor_of(group.paper) for group in read_papers(graph, papers))


def theme_group(graph: Graph, id: str) -> Snapshot:
    """Describe a theme or a subtheme by all its papers, and with its telling concepts."""
    [row] = graph.read("themes/group", id=id)
    return Snapshot(
        id, row["name"], synonyms=(*row["telling"],), anchors=anchors_of(graph, row["papers"])
    )


def theme_parts(graph: Graph, theme: Found) -> tuple[Snapshot, ...]:
    """Return what a split makes themes of: a subtheme, a theme's subthemes, or its halves."""
    [row] = graph.read("themes/group", id=theme.id)
    if "." in theme.id or len(row["parts"]) > 1:
        parts = [theme_group(graph, id) for id in row["parts"] or [theme.id]]
    else:
        from kg.stages.themes.stage import halves

        parts = [
            Snapshot("", node["name"], synonyms=(*node["telling"],), anchors=anchors_of(graph, ids))
            for node, ids in halves(graph, row["papers"])
        ]
    # The mark by which later corrections find the new theme, in another workspace too.
    return tuple(replace(p, id=theme.id, source=digest(json.encode(p))) for p in parts)


def without_merged(graph: Graph, kind: str, thing: Snapshot) -> Snapshot:
    """Leave out the anchors that merges brought, so that their undo takes nothing with it."""
    if kind == "theme":
        return thing
    if kind == "paper":
        corrections = in_force(read_log(graph, kind))
        named = [a for each in corrections for t in each.things for a in t.anchors]
        current = {a: name_key(a.title) + bare(a.ids[0][1]) for a in (*named, *thing.anchors)}
        overrides = Overrides.of(corrections, current)
    else:
        overrides = read_overrides(graph, kind)
        current = current_anchors(graph, kind, thing.anchors)
    own = overrides.own({current[anchor] for anchor in thing.anchors if anchor in current})
    return replace(thing, anchors=tuple(a for a in thing.anchors if current.get(a) in own))


def locate(
    graph: Graph, kind: str, things: Sequence[Snapshot], exact: Set[Anchor]
) -> list[Found | None]:
    """Return the node that has most of each thing now. Only its very record fits one of `exact`."""
    if kind == "theme":
        shown = {row["id"] for row in graph.read("lookup/themes")}
        return [find_theme(graph, id) if id in shown else None for id in successors(graph, things)]
    anchors = {anchor for thing in things for anchor in thing.anchors}
    holders: dict[Anchor, Found] = {}
    if kind in ("institution", "venue"):
        rows = graph.read(
            "corrections/spelled", kind=kind, id="", anchors=[a.name for a in anchors]
        )
        holders = {Anchor(a): Found(row["id"], row["name"]) for row in rows for a in row["anchors"]}
    else:
        papers = find_anchored(graph, anchors)
        bylines = _bylines(graph, (group.id for group in papers.values()))
        for anchor, group in papers.items():
            if kind == "paper" and (holds(group, anchor) or anchor not in exact):
                holders[anchor] = Found(group.id, group.paper.title)
            elif (
                anchor.name
                and (at := place_in_byline(group.paper.authors, anchor.name)) is not None
            ):
                holders[anchor] = _paired(group.paper.authors, bylines[group.id])[at][1]
    votes = (Counter(holders[a] for a in thing.anchors if a in holders) for thing in things)
    return [max(own, key=own.__getitem__, default=None) for own in votes]


def _bylines(graph: Graph, papers: Iterable[str], author: str = "") -> dict[str, list[Found]]:
    rows = graph.read("corrections/bylines", papers=sorted({*papers}), author=author)
    return {row["paper"]: [Found(*pair) for pair in row["authors"]] for row in rows}


def _paired(printed: Sequence[Author], nodes: Sequence[Found]) -> list[tuple[Author, Found]]:
    """Pair each printed name with its node. An author who is listed twice has one edge."""
    pairs, at = [], 0
    names = [Author(node.name) for node in nodes]
    for place, author in enumerate(printed):
        earlier = None
        if place - at < len(printed) - len(nodes):
            earlier = place_in_byline(names[: at + 1], author.name)
        if at < len(nodes) and earlier in (None, at):
            pairs.append((author, nodes[at]))
            at += 1
        else:
            pairs.append((author, nodes[at - 1 if earlier is None else earlier]))
    return pairs
