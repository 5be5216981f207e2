"""Search as you type, over names held in memory.

A full-text index in Neo4j would slow every import, and the explorer may not write one.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kg.analysis.models import Link, Results, counted
from kg.analysis.view import GraphView

KINDS = ("concept", "paper", "author", "venue")
_SCHEMA = ("id", "name", "label", "weight", "year")
_MOST_WORDS = 30


class Hit(NamedTuple):
    """An entry of the search index."""

    id: str
    name: str
    label: str  # the name, or the synonym that matched
    weight: int  # papers; for a paper, citations
    year: int | None = None


class Index:
    """Finds the labels in which each word of a query begins a word."""

    def __init__(self, entries: Sequence[Hit]) -> None:
        entries = sorted(entries, key=lambda hit: (-hit.weight, hit.id, hit.label != hit.name))
        self._table = pa.table(
            {name: [hit[i] for hit in entries] for i, name in enumerate(_SCHEMA)}
        )
        self._keys = _folded([hit.label for hit in entries])

    def find(self, query: str, limit: int) -> list[Hit]:
        """Whole matches first, then the most used."""
        whole = _folded_query(query)
        words = sorted(set(whole.split()), key=len, reverse=True)[:_MOST_WORDS]
        rows, keys = np.arange(len(self._keys) if words else 0), self._keys
        if not len(rows):
            return []
        for word in words:
            # Chinese, Japanese and Thai put no spaces between words.
            found = pc.match_substring(keys, word if word[0] >= "\u0e00" else f" {word}")
            rows, keys = rows[np.asarray(found)], keys.filter(found)
        rows = rows[np.argsort(np.asarray(pc.not_equal(keys, whole)), kind="stable")]
        hits: dict[str, Hit] = {}
        for hit in self._hits(rows, limit):
            hits.setdefault(hit.id, hit)
            if len(hits) == limit:
                break
        return list(hits.values())

    def _hits(self, rows: Sequence[int] | np.ndarray, batch: int) -> Iterator[Hit]:
        for start in range(0, len(rows), batch):
            yield from (Hit(**row) for row in self._table.take(rows[start:][:batch]).to_pylist())


def search(view: GraphView, query: str, limit: int) -> Results:
    found = {
        kind: [_described(kind, hit) for hit in index.find(query, limit)]
        for kind, index in view.keep("indexes", lambda: _indexes(view)).items()
    }
    return Results(query=query, **found)


def _indexes(view: GraphView) -> dict[str, Index]:
    entries: dict[str, list[Hit]] = {kind: [] for kind in KINDS}
    concepts, papers = view.tree.concepts, view.tree.papers
    for id, name, synonyms in zip(concepts.ids, concepts.names, concepts.synonyms, strict=True):
        entries["concept"] += [Hit(id, name, own, papers[id]) for own in (name, *synonyms)]
    for row in view.graph.stream("analysis/names"):
        kind, id, name, weight, year = row["fields"]
        entries[kind].append(Hit(id, name, name, weight, year))
    return {kind: Index(hits) for kind, hits in entries.items()}


def _described(kind: str, hit: Hit) -> Link:
    if kind == "paper":
        details = [hit.year, f"cited by {hit.weight:,}"]
    else:
        details = [hit.label != hit.name and f"“{hit.label}”", counted(hit.weight, "paper")]
    return Link(id=hit.id, name=hit.name, detail=", ".join(map(str, filter(None, details))))


@lru_cache(maxsize=8)
def _folded_query(query: str) -> str:
    """Compiling the patterns takes milliseconds, and each kind's index gets the same query."""
    return _folded([query])[0].as_py()


def _folded(texts: Sequence[str]) -> pa.Array:
    """Lower case, with no accents, and with one space on either side of every word."""
    text = pc.utf8_normalize(pa.array([f" {text} " for text in texts], pa.large_string()), "NFKD")
    text = pc.replace_substring_regex(pc.utf8_lower(text), r"\p{M}+", "")
    return pc.replace_substring_regex(text, r"[^\p{L}\p{N}]+", " ")
