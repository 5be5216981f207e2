"""Reads what a tagger needs from the graph, and writes its tags."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from kg.corrections.log import in_force, read_log
from kg.corrections.records import read_corrections
from kg.errors import NothingToDoError
from kg.graph import shards, subgraph
from kg.graph.connection import Graph
from kg.graph.shards import Lists
from kg.graph.subgraph import Concepts, Papers
from kg.stages.tagging.corpus import Records, TrainingData
from kg.stages.tagging.exclusion import excluded_concepts
from kg.stages.tagging.features import Text
from kg.support.progress import track
from kg.support.sparse import Matrix, matrix, number_words, row_of, where


def read_corpus(
    graph: Graph,
    scheme: str | None,
    concept_venues: Sequence[tuple[str, str]] = (),
    exclude: Sequence[str] = (),
) -> TrainingData:
    concepts = _as_without_wikipedia(subgraph.read_concepts(graph))
    if not concepts:
        raise NothingToDoError("There are no concepts. Import a vocabulary, or run `kg discover`.")
    if scheme and scheme not in concepts.schemes:
        schemes = ", ".join(sorted(set(concepts.schemes)))
        raise NothingToDoError(f"There is no scheme {scheme!r}. The graph has: {schemes}.")
    is_sample = shards.is_large(graph)
    if is_sample:
        judged = {record.paper for record in read_corrections(graph).standing}
        ids = sorted(shards.draw_ids(graph, shards.MOST_IN_MEMORY, first=judged))
        records = read_records(graph, ids, concepts.position, with_links=False)
    else:
        records = _read_all(graph, concepts)
    finished = read_corrections(graph).finished
    headings = (c for c, own in enumerate(concepts.schemes) if own == subgraph.DISCIPLINES)
    return TrainingData(
        records,
        concepts,
        Matrix(subgraph.read_broader(graph, concepts)),
        read_corrected(graph, records, concepts.position),
        {row["id"]: row["name"] or "" for row in graph.read("tagging/venues")},
        [(concepts.position[c], venue) for c, venue in concept_venues if c in concepts.position],
        [row for row, paper in enumerate(records.ids) if paper in finished],
        sorted({*excluded_concepts(graph, concepts, exclude), *headings}),
        is_sample,
    )


def _as_without_wikipedia(concepts: Concepts) -> Concepts:
    """Leave out the pages of mined terms, and the disciplines over them, so that no tag changes.

    A term means what the papers mean by it, and their one discipline would be a tag of them all.
    """
    pairs = zip(concepts.schemes, concepts.definitions, strict=True)
    concepts = replace(concepts, definitions=[text * (own != "corpus") for own, text in pairs])
    is_headed = subgraph.DISCIPLINES in concepts.schemes
    return replace(concepts, seed_levels=[None] * len(concepts)) if is_headed else concepts


def _read_all(graph: Graph, concepts: Concepts) -> Records:
    """Read all papers edge by edge, which is quicker than paper by paper."""
    papers = subgraph.read_papers(graph)
    if not papers:
        raise NothingToDoError("There are no papers to tag. Import some.")
    subjects = Matrix(subgraph.read_subjects(graph, papers, concepts))
    citations = Matrix(subgraph.read_citations(graph, papers))
    links = (citations + citations.T).minimum(1).tocsr()
    authors: list[list[str]] = [[] for _ in papers.ids]
    if subjects.nnz:  # authors only help to learn from subjects
        authorship, ids = subgraph.read_authorship(graph, papers)
        for paper, author in zip(*authorship.nonzero(), strict=True):
            authors[paper].append(ids[author])
    links = where(links, links.indices != row_of(links))
    return Records(papers.ids, _texts(papers), papers.venues, authors, links, subjects)


def read_records(
    graph: Graph, ids: Sequence[str], concepts: Mapping[str, int], with_links: bool
) -> Records:
    """Read some papers and then, `with_links`, those that they cite or are cited by."""
    lists: list[Lists] = ["authors", "subjects", "linked"]
    width = len({*concepts.values()})
    parts = [shards.read_shard(graph, ids, *lists[: 2 + with_links])]
    if others := sorted({*chain(*parts[0].linked)}.difference(ids)):
        parts.append(shards.read_shard(graph, others, "subjects"))
    found = [id for part in parts for id in part.papers.ids]
    position = {paper: row for row, paper in enumerate(found)} if with_links else {}
    rows, columns, _ = number_words(parts[0].linked, position)
    subjects = number_words(chain.from_iterable(part.subjects for part in parts), concepts)
    return Records(
        found,
        [text for part in parts for text in _texts(part.papers)],
        [venue for part in parts for venue in part.papers.venues],
        [authors for part in parts for authors in part.authors],
        matrix(rows, columns, (len(found), len(found))).minimum(1),
        matrix(*subjects[:2], (len(found), width)).minimum(1),
        are_stored=True,
    )


def _texts(papers: Papers) -> list[Text]:
    return list(map(Text.of, papers.titles, papers.abstracts, papers.keywords, papers.languages))


def read_corrected(graph: Graph, records: Records, concepts: Mapping[str, int]) -> Matrix:
    """Return papers by concepts, with 1 for an accepted tag and -1 for a rejected one."""
    corrections, papers = read_corrections(graph), {id: n for n, id in enumerate(records.ids)}

    def table(tags: Iterable[tuple[str, str]]) -> Matrix:
        known = [(papers[p], concepts[c]) for p, c in tags if p in papers and c in concepts]
        rows, columns = np.reshape(known, (-1, 2)).T
        return matrix(rows, columns, records.subjects.shape)

    return table(corrections.accepted_tags) - table(corrections.rejected_tags)


def log_size(graph: Graph) -> int:
    """The log only grows, so its size tells one state of it from another."""
    return graph.count("Correction")


def corrected_since(graph: Graph, size: int) -> list[str]:
    """Return the papers whose corrections have changed since the log had this many entries."""
    log = read_log(graph)
    changed = {*in_force(log[:size])} ^ {*in_force(log)}
    return sorted({each.paper for each in changed if each.kind == "concept"} - {""})


def write_tags(graph: Graph, tags: Matrix, paper_ids: list[str], concepts: Concepts) -> None:
    # Finding a node by its element id is twice as fast as by its key.
    elements = {row["id"]: row["element"] for row in graph.stream("tagging/concept_elements")}
    order = np.lexsort((tags.indices, -tags.data, row_of(tags)))
    columns, scores = tags.indices[order], tags.data[order].astype(float).round(4)
    targets = np.array([elements[concept] for concept in concepts.ids], object)[columns]
    names = np.array(concepts.names, object)[columns]

    def rows() -> Iterator[dict[str, Any]]:
        for row, paper in enumerate(track(paper_ids, "Writing tags")):
            span = slice(tags.indptr[row], tags.indptr[row + 1])
            if span.start < span.stop:
                lists = {"concepts": targets, "scores": scores, "names": names}
                yield {"id": paper} | {key: values[span].tolist() for key, values in lists.items()}

    graph.write_rows("tagging/write", rows())
