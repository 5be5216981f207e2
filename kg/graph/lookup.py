"""Finds the concept or paper that a user means."""

import logging
from collections.abc import Iterable
from typing import NamedTuple

from kg.errors import NotFoundError
from kg.graph.connection import Graph

SUGGESTIONS = 5

log = logging.getLogger(__name__)


class Found(NamedTuple):
    """The concept or paper that a user meant."""

    id: str
    name: str


def find_concept(graph: Graph, term: str) -> Found:
    """By id, else name, else synonym, in any letter case. Of namesakes, the most used one."""
    rows = graph.read("lookup/concept", term=" ".join(term.split()))
    if not rows:
        return _by_spelling(graph, term)
    if not rows[0]["id"]:
        raise NotFoundError(f"{term!r} has been rejected. `kg correct accept` brings it back.")
    best, *others = [row for row in rows if row["id"] and row["rank"] == rows[0]["rank"]]
    if others:
        ids = ", ".join(row["id"] for row in others[:SUGGESTIONS])
        log.info("Taking %r as %s. It also names %s.", term, best["id"], ids)
    return Found(best["id"], best["name"])


def current_concepts(graph: Graph, ids: Iterable[str]) -> dict[str, Found]:
    """What the ids in a saved model stand for now. Those gone or rejected are absent."""
    rows = graph.read("lookup/current", ids=sorted(set(ids)))
    return {row["asked"]: Found(row["id"], row["name"]) for row in rows}


def find_paper(graph: Graph, text: str) -> Found:
    """By any of its ids, else by its exact title."""
    from kg.importers.identifiers import canonical_id

    rows = graph.read("lookup/paper", ids=[text, canonical_id(text)])
    rows = rows[:1] or graph.read("lookup/paper_by_title", title=text.strip())
    if not rows:
        raise NotFoundError(f"No paper has the id or title {text!r}.")
    if len(rows) > 1:
        ids = ", ".join(row["id"] for row in rows)
        raise NotFoundError(f"Several papers have that title. Give an id: {ids}.")
    return Found(rows[0]["id"], rows[0]["title"] or "")


def find_paper_or_concept(graph: Graph, text: str) -> tuple[Found, bool]:
    """What the text names, and whether that is a paper. A concept's name beats a paper's title."""
    if not graph.read("lookup/paper", ids=[text]):
        try:
            return find_concept(graph, text), False
        except NotFoundError as no_concept:
            try:
                return find_paper(graph, text), True
            except NotFoundError as no_paper:
                raise NotFoundError(f"{no_paper} {no_concept}") from None
    return find_paper(graph, text), True


def _by_spelling(graph: Graph, term: str) -> Found:
    """Accept another plural, accent or word order of a name; otherwise suggest near ones."""
    from rapidfuzz import fuzz, process, utils

    from kg.text.tokens import normalise

    labels: dict[str, Found] = {}
    for row in graph.read("lookup/labels"):
        for label in (row["name"], *row["synonyms"]):
            labels.setdefault(label, Found(row["id"], row["name"]))
    near = process.extract(
        term,
        list(labels),
        scorer=fuzz.token_sort_ratio,
        processor=utils.default_process,
        limit=20,
        score_cutoff=60,
    )
    for label, _, _ in near:
        if normalise(label) == normalise(term):
            return labels[label]
    containing = [label for label in labels if term.casefold() in label.casefold()]
    close = [label for label, score, _ in near if score >= 80]
    candidates = [*close, *sorted(containing, key=len), *(label for label, _, _ in near)]
    names = list(dict.fromkeys(labels[label].name for label in candidates))[:SUGGESTIONS]
    hint = f" Did you mean: {'; '.join(names)}?" if names else ""
    raise NotFoundError(f"No concept is called {term!r}.{hint}")
