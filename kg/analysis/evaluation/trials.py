"""Tags papers whose subjects the tagger was not shown: held-out ones, or those of a file."""

import logging
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from msgspec import structs

from kg.analysis.evaluation.tagging import Trial
from kg.errors import InputError
from kg.graph.connection import Graph
from kg.graph.subgraph import Concepts, read_broader, read_concepts
from kg.importers.loose import read_loose
from kg.ingest.papers import find_papers
from kg.ingest.subjects import SubjectIndex
from kg.stages.tagging.corpus import Records, TrainingData
from kg.stages.tagging.features import Text
from kg.stages.tagging.tagger import Featurised, Settings, TagFilter, Tagger
from kg.support.arrays import Array, sample
from kg.support.sparse import Matrix, count_words, only_columns, row_of, where
from kg.text.encoder import Encoder

_MOST_HELD_OUT = 20_000
_RANKED = 50

log = logging.getLogger(__name__)


def held_out(
    corpus: TrainingData,
    settings: Settings,
    encoder: Encoder,
    share: float,
    k: int,
    by_machine: Collection[str] = (),
) -> Iterator[Trial]:
    """Hide the subjects of a share of the labelled papers, and train anew, for each scheme.

    The papers in `by_machine` are never held out: their subjects are no answers.
    """
    subjects, schemes = corpus.records.subjects, np.array(corpus.concepts.schemes, object)
    by_people = np.array([id not in by_machine for id in corpus.records.ids])
    is_answer = by_people[row_of(subjects)] & ~np.isin(subjects.indices, corpus.excluded)
    subjects = where(subjects, is_answer)
    names = sorted(set(schemes[subjects.indices]) & ({settings.scheme} - {None} or set(schemes)))
    if not names:
        raise InputError(
            "No paper has a subject from a person to compare its tags with. Import some that do."
        )
    # Indexers leave the broad fields out on purpose.
    concepts = replace(corpus.concepts, seed_levels=[None] * len(schemes))
    corpus = replace(corpus, concepts=concepts, concept_venues=())
    named = list(zip(concepts.ids, concepts.names, strict=True))
    for name in names:
        truth = only_columns(subjects, np.flatnonzero(schemes == name))
        labelled = np.flatnonzero(np.diff(truth.indptr))
        rows = sample(labelled, int(np.clip(share * len(labelled), 1, _MOST_HELD_OUT)))
        corrections = where(corpus.corrections, ~np.isin(row_of(corpus.corrections), rows))
        shown = replace(
            corpus, records=corpus.records.without_subjects(rows), corrections=corrections
        )
        tagger, papers = Tagger.fit(shown, structs.replace(settings, scheme=name), encoder)
        yield _trial(tagger, papers, rows, name, k, truth, corpus.broader, named)


def on_file(
    graph: Graph, tagger: Tagger, path: str | Path, scheme: str | None, k: int
) -> Iterator[Trial]:
    """Test on a file's records, but not on those that the tagger learned from."""
    papers = [paper for _, paper in read_loose([path])]
    learned = {id for s in tagger.schemes.values() if s.examples for id in s.examples.ids}
    new = [p for p, id in zip(papers, find_papers(graph, papers), strict=True) if id not in learned]
    if known := len(papers) - len(new):
        log.warning("Left out %s records of %s that the tagger learned from.", f"{known:,}", path)
    concepts, index = read_concepts(graph), SubjectIndex(graph.read("ingest/vocabulary"))
    subjects = [
        {
            concepts.merged.get(c.id, c.id)
            for s in p.subjects
            if not s.by_machine
            for c in index.resolve(s)
        }
        for p in new
    ]
    truth = count_words(subjects, tagger.concept_ids)
    truths = {name: only_columns(truth, own) for name, own in tagger.members.items()}
    if not (names := [name for name in truths if truths[name].nnz and scheme in (name, None)]):
        raise InputError(f"No new record of {path} has a subject that the tagger could give.")
    read = tagger.prepare(Records.of_texts(list(map(Text.of_record, new))))
    named = [
        (id, labels[0])
        for id, labels in zip(tagger.concept_ids, tagger.space.lexicon.labels, strict=True)
    ]
    broader = _broader(graph, concepts, tagger.concept_ids)
    for name in names:
        rows = np.flatnonzero(np.diff(truths[name].indptr))
        yield _trial(tagger, read, rows, name, k, truths[name], broader, named)


def _broader(graph: Graph, concepts: Concepts, ids: list[str]) -> Matrix:
    columns = count_words([[id] for id in ids], concepts.ids)
    return Matrix(columns @ read_broader(graph, concepts) @ columns.T)


def _trial(
    tagger: Tagger,
    papers: Featurised,
    rows: Array,
    scheme: str,
    k: int,
    truth: Matrix,
    broader: Matrix,
    concepts: list[tuple[str, str]],
) -> Trial:
    ranked = tagger.tag_all(papers, rows, TagFilter(max(k, _RANKED), 0, scheme))
    default = tagger.tag_all(papers, rows, TagFilter(scheme=scheme))
    languages = np.array([papers.records.texts[row].language for row in rows])
    return Trial(scheme, ranked, default, truth[rows], broader, languages, concepts)
