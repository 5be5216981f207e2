"""Turns a request about a theme, an author, an institution, a venue or a paper into a ruling."""

from collections.abc import Sequence
from typing import cast, get_args

from kg.corrections.rulings import Kind, Ruling
from kg.corrections.themes import theme_anchors
from kg.errors import InputError, NotFoundError
from kg.graph.connection import Graph
from kg.graph.lookup import Found, find_named, find_paper, find_theme
from kg.importers.identifiers import canonical_id
from kg.importers.records import Author, Institution
from kg.ingest.claims import own_id
from kg.ingest.entities.mentions import mention_anchor, read_name
from kg.ingest.entities.resolving import MOST_PAPERS, is_resolvable
from kg.ingest.paper_rows import institution_id
from kg.ingest.paper_rulings import anchor
from kg.ingest.papers import read_groups

_LONGEST_NAME = 500
_HOW_TO_SPLIT = {
    "author": "Give some of the author's papers, but not all.",
    "institution": "Give the one of its spellings that does not belong.",
    "venue": "Give the one of its spellings that does not belong.",
    "paper": "Give a record's id, as `kg export merges` lists it.",
}

Side = tuple[str, ...]


def make_ruling(
    graph: Graph, kind: str, action: str, subject: str, value: str = "", papers: Sequence[str] = ()
) -> Ruling:
    if kind not in get_args(Kind):
        raise InputError(f"{kind!r} is no kind. Use concept, {', '.join(get_args(Kind))}.")
    allowed = {"theme": ("merge", "rename"), "paper": ("merge", "split")}
    if action not in (actions := allowed.get(kind, ("merge", "split", "rename"))):
        raise InputError(f"For the kind {kind}, the actions are {', '.join(actions)}.")
    if kind not in allowed and not is_resolvable(graph):
        raise InputError(f"Names can be corrected in a graph of up to {MOST_PAPERS:,} papers.")
    if bool(papers) != (action == "split" and kind == "author"):
        raise InputError("Papers go with the split of an author: give those of the other person.")
    found, value = _find(graph, kind, subject), " ".join(value.split())
    whole = _anchors(graph, kind, found.id)
    sides: tuple[Side, ...]
    if action == "rename":
        if not 0 < len(value) <= _LONGEST_NAME:
            raise InputError(f"A name has 1 to {_LONGEST_NAME} characters.")
        subject, sides, meaning = found.id, (whole,), f"rename {found.name} to {value}"
    elif action == "merge":
        target = _find(graph, kind, value)
        if target.id == found.id:
            raise InputError(f"{subject} and {value} are one {kind}.")
        if kind == "theme" and "." in found.id + target.id:
            raise InputError("Subthemes cannot be merged. Merge their themes, or rename them.")
        subject, value, sides = found.id, target.id, (whole, _anchors(graph, kind, target.id))
        meaning = f"merge {found.name} into {target.name}"
    else:
        papers = [find_paper(graph, paper).id for paper in papers]
        part = _part(graph, kind, subject, found, whole, papers)
        if not part or {*part} == {*whole}:
            raise InputError(
                f"That leaves nothing to split {found.name} from. {_HOW_TO_SPLIT[kind]}"
            )
        sides = (part, tuple(each for each in whole if each not in part))
        meaning = f"split {', '.join(papers) or subject} from {found.name}"
    said = meaning.replace(" ", f" the {kind} ", 1) if action != "split" else meaning
    return Ruling(cast(Kind, kind), action, subject, value, tuple(papers), said, sides)  # type: ignore[arg-type]


def _find(graph: Graph, kind: str, term: str) -> Found:
    if not term.strip():
        raise NotFoundError(f"The {kind} is missing.")
    if kind == "theme":
        return find_theme(graph, term)
    return find_paper(graph, term) if kind == "paper" else find_named(graph, kind, term)


def _anchors(graph: Graph, kind: str, id: str) -> Side:
    if kind == "theme":
        return theme_anchors(graph, id)
    if kind == "paper":
        claims = (c for g in read_groups(graph, [id], []) if g.id == id for c in g.claims)
        return tuple(sorted({anchor(claim) for claim in claims}))
    [row] = graph.read("entities/anchors", id=id, kind=kind)
    if kind != "author":
        return tuple(row["anchors"] or [id])
    groups = {group.id: group for group in read_groups(graph, [p for p, _ in row["papers"]], [])}
    names = {
        paper: _printed_name(groups[paper].paper.authors, at, row["name"])
        for paper, at in row["papers"]
    }
    return tuple(sorted(mention_anchor(paper, name) for paper, name in names.items()))


def _printed_name(authors: Sequence[Author], position: int, name: str) -> str:
    """An author who is listed twice has one edge, which moves those after it up."""
    later = [author.name for author in authors[position - 1 :]]
    return next(
        (each for each in later if read_name(each).block == read_name(name).block), later[0]
    )


def _part(
    graph: Graph, kind: str, given: str, found: Found, whole: Side, papers: Sequence[str]
) -> Side:
    if kind == "author":
        part = tuple(each for each in whole if each.rpartition("|")[0] in papers)
        return part if len(part) == len({*papers}) else ()
    if kind == "paper":
        claims = (
            c for g in read_groups(graph, [found.id], []) if g.id == found.id for c in g.claims
        )
        return tuple(sorted({anchor(c) for c in claims if own_id(c.record) == canonical_id(given)}))
    spelling = institution_id(Institution(given))
    return tuple(each for each in whole if each.partition("|")[0] in (spelling, given))
