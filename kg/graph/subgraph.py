"""Pulls parts of the graph into lists and sparse matrices, always in the same order."""

import sys
from array import array
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_matrix

from kg.filters import EVERY_PAPER, PaperFilter
from kg.graph.connection import Graph, Row
from kg.graph.lookup import filter_parameters
from kg.support.sparse import Matrix, count_words
from kg.text.languages import ENGLISH, main_language

# The scheme of the fields that stand over mined terms. They are headings, and never tags.
DISCIPLINES = "disciplines"


@dataclass(frozen=True)
class Papers:
    """Holds papers as parallel lists, sorted by id. Missing text is empty."""

    ids: list[str]
    titles: list[str]
    abstracts: list[str]
    keywords: list[list[str]]
    years: list[int | None]
    venues: list[str]  # ids
    venue_names: list[str]
    languages: list[str]
    # Neo4j's own numbers, by which edges are read: an id costs a look-up and a string an edge.
    nodes: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def position(self) -> dict[str, int]:
        return {paper: index for index, paper in enumerate(self.ids)}

    def take(self, rows: Iterable[int]) -> "Papers":
        chosen = list(rows)
        lists = (getattr(self, each.name) for each in fields(self)[:-1])
        columns: list[Any] = [[column[row] for row in chosen] for column in lists]
        return Papers(*columns, self.nodes[chosen])  # type: ignore[call-arg]


@dataclass(frozen=True)
class Concepts:
    """Holds the concepts in use as parallel lists, sorted by id."""

    ids: list[str]
    names: list[str]
    synonyms: list[list[str]]
    definitions: list[str]  # its own, else its page's text
    types: list[str]  # one of `kg.filters.TYPES`, or empty until a stage has run
    schemes: list[str]
    sources: list[str]
    seed_levels: list[int | None]
    seed_parents: list[list[str]]
    confidences: list[float]  # discovery's
    merged: dict[str, str]  # the id that each merged id stands for
    # Only of the concepts that have any: the language of the name, and the labels in the others.
    languages: dict[int, str] = field(default_factory=dict)
    translations: dict[str, dict[int, list[str]]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def position(self) -> dict[str, int]:
        """Return the index of each id, and of the ids merged into it."""
        own = {concept: index for index, concept in enumerate(self.ids)}
        return own | {old: own[new] for old, new in self.merged.items() if new in own}

    def in_language(self, language: str | None) -> "Concepts":
        """Return them with names in that language where possible, and no definition in another."""
        if not (labels := self.translations.get(language or "")):
            return self
        names, synonyms, definitions = [*self.names], [*self.synonyms], [*self.definitions]
        translations = {
            code: {**own} for code, own in self.translations.items() if own is not labels
        }
        for concept, (name, *others) in labels.items():
            if before := self.languages.get(concept):
                translations.setdefault(before, {})[concept] = [names[concept], *synonyms[concept]]
            names[concept], synonyms[concept], definitions[concept] = name, others, ""
        return replace(
            self,
            names=names,
            synonyms=synonyms,
            definitions=definitions,
            languages=self.languages | dict.fromkeys(labels, language or ""),
            translations=translations,
        )


def read_papers(graph: Graph, only: PaperFilter = EVERY_PAPER, abstracts: bool = True) -> Papers:
    query = "subgraph/papers" if only else "subgraph/all_papers"
    rows = graph.stream(query, abstracts=abstracts, **filter_parameters(graph, only))
    return as_papers(_in_order(rows))


def as_papers(rows: Sequence[list[Any]]) -> Papers:
    """Build the papers from rows that begin with the query part `subgraph/fields`."""
    columns: list[Any] = [[row[column] for row in rows] for column in range(9)]
    for shared in (5, 6, 7):  # one string a venue or language, not one a paper
        columns[shared] = list(map(sys.intern, columns[shared]))
    columns[8] = np.array(columns[8], np.int64)
    return Papers(*columns)


def read_concepts(graph: Graph) -> Concepts:
    merged = graph.read("subgraph/merged_concepts")
    rows = _in_order(graph.stream("subgraph/concepts"))
    columns: list[Any] = [[row[column] for row in rows] for column in range(12)]
    translations, languages = columns.pop(), columns.pop()
    columns.append({row["id"]: row["target"] for row in merged})
    concepts = Concepts(*columns)
    concepts.languages.update((place, code) for place, code in enumerate(languages) if code)
    lent = [(concepts.position.get(row["id"]), row["translations"]) for row in merged]
    for place, labels in (*enumerate(translations), *lent):
        for label in labels:
            if place is not None and label[:2] != languages[place]:
                concepts.translations.setdefault(label[:2], {}).setdefault(place, []).append(
                    label[3:]
                )
    return concepts


def read_languages(graph: Graph) -> Counter[str]:
    return Counter({row["language"]: row["papers"] for row in graph.read("store/languages")})


def read_language(graph: Graph) -> str:
    return main_language(read_languages(graph))


def without_english(graph: Graph, concepts: Concepts) -> set[int]:
    """Return the imported concepts with no English label. The papers' language is the default."""
    stated, usual = concepts.in_language(ENGLISH).languages, read_language(graph)
    return {
        concept
        for concept, source in enumerate(concepts.sources)
        if source == "vocabulary" and stated.get(concept, usual) != ENGLISH
    }


def read_subjects(graph: Graph, papers: Papers, concepts: Concepts) -> csr_matrix:
    """Return papers by concepts, with 1 for HAS_SUBJECT."""
    rows = graph.stream("subgraph/subjects")
    return _by_papers(rows, papers, concepts.position, len(concepts))


def read_tags(graph: Graph, papers: Papers, concepts: Concepts) -> csr_matrix:
    """Return papers by concepts, with the score of TAGGED."""
    return _by_papers(graph.stream("subgraph/tags"), papers, concepts.position, len(concepts))


def read_labels(
    graph: Graph, papers: Papers | None, concepts: Concepts, ids: Sequence[str] | None = None
) -> csr_matrix:
    """Return papers by concepts, with 1 for a subject or a tag, of `ids` or of all.

    Without `papers` the rows are in no set order, which is enough for counting.
    """
    rows = graph.stream("subgraph/labels", ids=ids)
    return _by_papers(rows, papers, concepts.position, len(concepts))


def read_citations(graph: Graph, papers: Papers) -> csr_matrix:
    """Return citing papers by cited papers."""
    return _by_papers(graph.stream("subgraph/citations"), papers, papers.position, len(papers))


def read_references(graph: Graph, papers: Papers, itself: bool = False) -> Matrix:
    """Return papers by what they cite. With `itself`, a cited paper counts as citing itself."""
    rows = graph.stream("subgraph/references", ids=papers.ids, itself=itself)
    cited = {row["id"]: row["cited"] for row in rows}
    works = sorted({work for own in cited.values() for work in own})
    return count_words((cited.get(id, ()) for id in papers.ids), works)


def read_broader(graph: Graph, concepts: Concepts) -> csr_matrix:
    """Return children by parents, with 1 for BROADER."""
    place = concepts.position
    edges = [row["edge"] for row in graph.stream("subgraph/broader")]
    children, parents = ([place.get(edge[end], -1) for edge in edges] for end in (0, 1))
    return _matrix(children, parents, np.ones(len(edges)), (len(concepts), len(concepts)))


def read_given(graph: Graph, concepts: Concepts) -> list[tuple[int, int]]:
    """Return the BROADER edges as pairs of child and parent."""
    children, parents = read_broader(graph, concepts).nonzero()
    pairs = zip(children.tolist(), parents.tolist(), strict=True)
    return sorted((child, parent) for child, parent in pairs if child != parent)


def read_authorship(graph: Graph, papers: Papers) -> tuple[csr_matrix, list[str]]:
    """Return papers by authors, and the authors' ids."""
    rows = graph.read("subgraph/authorship")
    authors = sorted(row["target"] for row in rows)
    position = {author: index for index, author in enumerate(authors)}
    return _by_papers(rows, papers, position, len(authors)), authors


def _in_order(rows: Iterable[Row]) -> list[list[Any]]:
    # Sorted here: the server would have to hold every abstract in its heap.
    return sorted((row["fields"] for row in rows), key=itemgetter(0))


def _by_papers(
    rows: Iterable[Row], papers: Papers | None, targets: Mapping[str, int], width: int
) -> csr_matrix:
    """Make a matrix of rows with a `target`, the nodes of its `papers` and any `weights`."""
    nodes, columns, weights = array("q"), array("i"), array("f")
    for row in rows:
        count = len(row["papers"])
        nodes.extend(row["papers"])
        columns.extend([targets.get(row["target"], -1)] * count)
        weights.extend(row.get("weights") or [1.0] * count)
    known = np.unique(nodes) if papers is None else papers.nodes
    row_of_node = np.full(1 + max(known.max(initial=0), np.max(nodes, initial=0)), -1)
    row_of_node[known] = np.arange(len(known))
    return _matrix(row_of_node[np.asarray(nodes)], columns, weights, (len(known), width))


def _matrix(
    rows: ArrayLike, columns: ArrayLike, weights: ArrayLike, shape: tuple[int, int]
) -> csr_matrix:
    """Build a matrix without the cells whose row or column is -1."""
    i, j = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    known = (i >= 0) & (j >= 0)
    cells = np.asarray(weights)[known], (i[known], j[known])
    return csr_matrix(cells, shape=shape, dtype=np.float32)
