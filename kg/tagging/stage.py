"""The stage behind `kg tag`."""

import numpy as np

from kg.graph.connection import Graph
from kg.pipeline import Job
from kg.tagging import store
from kg.tagging.algebra import values_at, where
from kg.tagging.tagger import Settings, Tagger
from kg.text.encoder import Encoder


class Options(Settings):
    concept_venues: list[tuple[str, str]] = []  # noqa: RUF012  (a Struct copies its defaults)


def run(job: Job, options: Options) -> str:
    corpus = store.read_corpus(job.graph, options.scheme, options.concept_venues)
    tagger, papers = Tagger.fit(corpus, options, Encoder(options.encoder, job.cache_dir))
    tagger.save(job.model_dir)
    size = len(corpus.records)
    tags = tagger.tag_all(papers, np.arange(size), options)
    tags = where(tags, values_at(tags, corpus.verdicts) >= 0).maximum(corpus.verdicts.maximum(0))
    with job.writing() as graph:
        clear(graph)
        store.write_tags(graph, tags, corpus)
    tagged = np.count_nonzero(np.diff(tags.indptr))
    summary = f"{tags.nnz:,} tags on {tagged:,} of {size:,} papers."
    for name, scheme in tagger.schemes.items():
        if scheme.examples:
            threshold = scheme.threshold if options.threshold is None else options.threshold
            summary += (
                f" Learned {name} from {len(scheme.examples.ids):,} papers; threshold {threshold}."
            )
    return summary


def clear(graph: Graph) -> None:
    graph.drain("tagging/clear_tags")
    graph.drain("tagging/clear_names")
