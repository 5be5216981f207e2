"""Search as you type, over names held in memory.

A full-text index in Neo4j would slow every import, and the explorer may not write one.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kg.analysis.models import Link, Results
from kg.analysis.view import GraphView
from kg.errors import SUGGESTIONS
from kg.graph.lookup import paper_with_id
from kg.graph.subgraph import Concepts
from kg.support.wording import counted
from kg.text.people import latin_words
from kg.text.tokens import has_rare_word

KINDS = ("concept", "theme", "paper", "author", "institution", "venue")
_SCHEMA = pa.schema(
    dict.fromkeys(("id", "name", "label", "weight", "detail", "is_synonym", "key"), pa.large_utf8())
    | {"weight": pa.int64(), "is_synonym": pa.bool_()}
)
_AT_ONCE = 50_000
_MOST_WORDS = 30
_SHORTEST_GUESSED, _LONGEST_GUESSED = 3, 200
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})  # as they are typed without the keys


class Hit(NamedTuple):
    """An entry of the search index."""

    id: str
    name: str
    label: str  # the name, or the synonym that matched
    weight: int  # papers; for a paper, citations
    detail: str | None = None  # a paper's year, or an author's institution


class Index:
    """Finds the labels in which each word of a query begins a word."""

    def __init__(self, entries: Iterable[Hit]) -> None:
        rows = (
            (*hit, hit.label != hit.name, _folded(key))
            for hit in entries
            for key in {hit.label.lower(), hit.label.lower().translate(_UMLAUTS)}
        )
        # In parts, since millions of names as Python's objects would take gigabytes.
        parts = iter(lambda: [*map(list, zip(*islice(rows, _AT_ONCE), strict=True))], [])
        table = pa.Table.from_batches(
            (pa.record_batch(each, schema=_SCHEMA) for each in parts), _SCHEMA
        )
        order = [("weight", "descending"), ("id", "ascending"), ("is_synonym", "ascending")]
        self._table = table.sort_by(order)
        self._things = np.asarray(self._table["id"].combine_chunks().dictionary_encode().indices)
        self._keys = self._table["key"].combine_chunks()

    def find(self, query: str, limit: int, offset: int = 0) -> tuple[list[Hit], int]:
        """Return the whole matches, then the most used ones, and how many there are in all."""
        whole = _folded(query)
        words = sorted(set(whole.split()), key=len, reverse=True)[:_MOST_WORDS]
        rows, keys = np.arange(len(self._keys) if words else 0), self._keys
        for word in words if len(rows) else ():
            # Chinese, Japanese and Thai put no spaces between words.
            found = pc.match_substring(keys, word if word[0] >= "\u0e00" else f" {word}")
            rows, keys = rows[np.asarray(found)], keys.filter(found)
        if not len(rows):
            return [], 0
        rows = rows[np.argsort(np.asarray(pc.not_equal(keys, whole)), kind="stable")]
        rows = rows[np.sort(np.unique(self._things[rows], return_index=True)[1])]
        shown = self._table.take(rows[offset : offset + limit]).select(Hit._fields).to_pylist()
        return [Hit(**row) for row in shown], len(rows)


def search(view: GraphView, query: str, limit: int, offset: int = 0, only: str = "") -> Results:
    """Search every kind, or `only` one. Whatever a page would find by this text comes first."""
    indexes = view.keep("indexes", lambda: _indexes(view))
    found: dict[str, list[Link]] = {kind: [] for kind in KINDS}
    totals = dict.fromkeys(KINDS, 0)
    for kind in [only] if only else KINDS:
        meant = _meant(view, kind, query)
        hits, totals[kind] = indexes[kind].find(query, offset + limit)
        links = {hit.id: _described(kind, hit) for hit in hits}
        if kind == "concept" and hits:
            meant = [link for link in meant if link.score]  # no need to guess at a typing error
        totals[kind] += sum(link.id not in links for link in meant)
        listed = [*(links.pop(link.id, link) for link in meant), *links.values()]
        found[kind] = listed[offset : offset + limit]
    if not any(totals.values()) and len(query) <= _LONGEST_GUESSED and has_rare_word(query):
        for kind in {"author", "institution", "venue"} & {*([only] if only else KINDS)}:
            near = [*dict(view.spellings(kind).word_for_word(query)).items()][:SUGGESTIONS]
            found[kind] = [Link(id=id, name=name, score=0) for id, name in near[offset:]][:limit]
            totals[kind] = len(near)
    return Results.model_validate({"query": query, "offset": offset, "totals": totals, **found})


def _meant(view: GraphView, kind: str, query: str) -> list[Link]:
    """Find a paper by any of its ids, or concepts by other spellings. A guess is scored 0."""
    if kind == "paper" and query.strip() and (paper := paper_with_id(view.graph, query)):
        return [Link(id=paper.id, name=paper.name or "[no title]", detail=paper.id)]
    if kind != "concept" or not _SHORTEST_GUESSED <= len(query.strip()) <= _LONGEST_GUESSED:
        return []
    tree = view.tree
    near = [((query, tree.names[query]), True)] if query in tree.names else []
    near += view.spellings("concept").near(query)
    links: dict[str, Link] = {}
    for (id, name), is_same in near:
        links.setdefault(
            id, Link(id=id, name=name, detail=counted(tree.papers[id], "paper"), score=is_same)
        )
    return list(links.values())[:SUGGESTIONS]


def concept_hits(concepts: Concepts, weights: Mapping[str, int]) -> list[Hit]:
    """Return an entry for each label, in any language."""
    labels = [[name, *more] for name, more in zip(concepts.names, concepts.synonyms, strict=True)]
    for translations in concepts.translations.values():
        for concept, more in translations.items():
            labels[concept] += more
    return [
        Hit(id, own[0], label, weights[id])
        for id, own in zip(concepts.ids, labels, strict=True)
        for label in own
    ]


def _indexes(view: GraphView) -> dict[str, Index]:
    indexes = dict.fromkeys(KINDS, Index([]))
    indexes["concept"] = Index(concept_hits(view.tree.concepts, view.tree.papers))
    rows = (row["fields"] for row in view.graph.stream("analysis/names"))
    for kind, own in groupby(rows, itemgetter(0)):
        indexes[kind] = Index(Hit(id, name, name, n or 0, detail) for _, id, name, n, detail in own)
    return indexes


def _described(kind: str, hit: Hit) -> Link:
    details: list[object]
    if kind == "paper":
        details = [hit.detail, hit.weight and f"cited by {hit.weight:,}"]
    else:
        details = [
            hit.label != hit.name and f"“{hit.label}”",
            counted(hit.weight, "paper"),
            hit.detail,
        ]
    return Link(id=hit.id, name=hit.name, detail=", ".join(map(str, filter(None, details))))


def _folded(text: str) -> str:
    """Return the words in lower case and in plain letters, with a space on either side of each."""
    words = latin_words(re.sub("['’]", " ", unicodedata.normalize("NFKC", text)))
    return f" {' '.join(words)} "
