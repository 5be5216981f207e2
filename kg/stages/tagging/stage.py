"""The stage behind `kg tag`."""

from collections.abc import Sequence

import numpy as np

from kg.graph.connection import Graph
from kg.graph.subgraph import read_concepts, read_papers
from kg.stages.encoders import corpus_encoder
from kg.stages.runner import Job
from kg.stages.tagging import store
from kg.stages.tagging.tagger import Settings, Tagger
from kg.support.sparse import Matrix, matrix, row_of, values_at, where
from kg.text.encoder import Encoder


class Options(Settings):
    """Those of `kg tag`."""

    concept_venues: list[tuple[str, str]] = []  # noqa: RUF012  (a Struct copies its defaults)
    exclude: list[str] = []  # noqa: RUF012


def run(job: Job, options: Options) -> str:
    corpus = store.read_corpus(job.graph, options.scheme, options.concept_venues, options.exclude)
    encoder = Encoder(options.encoder or corpus_encoder(job.graph), job.cache_dir)
    tagger, papers = Tagger.fit(corpus, options, encoder)
    tagger.save(job.model_dir)
    size = len(corpus.records)
    tags = _judged(
        tagger.tag_all(papers, np.arange(size), options, job.scheduler),
        corpus.verdicts,
        corpus.finished,
    )
    with job.writing() as graph:
        clear(graph)
        store.write_tags(graph, tags, corpus.records.ids, corpus.concepts)
    tagged = np.count_nonzero(np.diff(tags.indptr))
    summary = f"{tags.nnz:,} tags on {tagged:,} of {size:,} papers."
    for name, scheme in tagger.schemes.items():
        if scheme.examples:
            threshold = scheme.threshold if options.threshold is None else options.threshold
            summary += (
                f" Learned {name} from {len(scheme.examples.ids):,} papers; threshold {threshold}."
            )
    return summary


def update(job: Job, options: Options) -> str:
    """Tag the new and changed papers with the saved model."""
    papers = read_papers(job.graph, abstracts=False, since=job.since)
    if not papers:
        return "no paper is new."
    tagger, concepts = Tagger.load(job.model_dir), read_concepts(job.graph)
    known = {concept: column for column, concept in enumerate(tagger.concept_ids)}
    records = store.read_neighbourhood(job.graph, papers.ids, known)
    tags = tagger.tag_all(tagger.prepare(records), np.arange(len(papers)), options, job.scheduler)
    # Papers bring and take away headings, so the model's columns are not quite the graph's.
    kept = [concept for concept in known if concept in concepts.position]
    columns = [known[c] for c in kept], [concepts.position[c] for c in kept]
    tags = tags @ matrix(*columns, (len(known), len(concepts)))
    verdicts = store.read_verdicts(job.graph, papers.position, concepts.position, tags.shape)
    tags = _judged(tags, verdicts, store.read_finished(job.graph, papers.position))
    with job.writing() as graph:
        graph.write_rows("tagging/clear_papers", ({"id": paper} for paper in papers.ids))
        store.write_tags(graph, tags, papers.ids, concepts)
    return f"{tags.nnz:,} tags on the {len(papers):,} new or changed papers."


def clear(graph: Graph) -> None:
    graph.drain("tagging/clear_tags")
    graph.drain("tagging/clear_names")


def _judged(tags: Matrix, verdicts: Matrix, finished: Sequence[int]) -> Matrix:
    stays = (values_at(tags, verdicts) >= 0) & ~np.isin(row_of(tags), finished)
    return where(tags, stays).maximum(verdicts.maximum(0))
