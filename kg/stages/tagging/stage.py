"""The stage behind `kg tag`."""

from itertools import starmap

import numpy as np

from kg.corrections.records import read_corrections
from kg.corrections.tags import amend_tags
from kg.graph.connection import Graph
from kg.graph.shards import id_shards
from kg.graph.subgraph import Concepts, read_concepts
from kg.stages.encoders import corpus_encoder
from kg.stages.runner import Job
from kg.stages.tagging import store
from kg.stages.tagging.corpus import Records
from kg.stages.tagging.tagger import Settings, Tagger
from kg.support.parallel import Cluster, ahead, cluster_at
from kg.support.sparse import Matrix, matrix
from kg.support.spilling import release_memory
from kg.text.encoder import Encoder


class Options(Settings):
    """The options of `kg tag`."""

    concept_venues: list[tuple[str, str]] = []  # noqa: RUF012  (a Struct copies its defaults)
    exclude: list[str] = []  # noqa: RUF012


def run(job: Job, options: Options) -> str:
    corpus = store.read_corpus(job.graph, options.scheme, options.concept_venues, options.exclude)
    encoder = Encoder(options.encoder or corpus_encoder(job.graph), job.cache_dir)
    tagger, papers = Tagger.fit(corpus, options, encoder)
    tagger.log_size = store.log_size(job.graph)
    release_memory()
    tagger.save(job.model_dir)
    del tagger
    tagger = Tagger.load(job.model_dir)  # rounded, so that these tags are those of `kg suggest`
    with cluster_at(job.scheduler) as cluster:
        if corpus.is_sample:
            del corpus, papers
            release_memory()
            with job.writing() as graph:
                clear(graph)
            _apply(job, tagger, options, None, cluster)
        else:
            tags = tagger.tag_all(papers, np.arange(len(corpus.records)), options, cluster)
            with job.writing() as graph:
                clear(graph)
                _write(graph, tags, corpus.records.ids, corpus.concepts)
    summary = "{tags:,} tags on {tagged:,} of {papers:,} papers.".format_map(
        graph.read("tagging/count")[0]
    )
    for name, scheme in tagger.schemes.items():
        if scheme.examples:
            threshold = scheme.threshold if options.threshold is None else options.threshold
            summary += (
                f" Learned {name} from {len(scheme.examples.ids):,} papers; threshold {threshold}."
            )
    return summary


def update(job: Job, options: Options) -> str:
    """Tag the new and changed papers with the saved model."""
    if not next(id_shards(job.graph, job.since), None):
        return "no paper is new."
    with cluster_at(job.scheduler) as cluster:
        given, size = _apply(job, Tagger.load(job.model_dir), options, job.since, cluster)
    return f"{given:,} tags on the {size:,} new or changed papers."


def _apply(
    job: Job, tagger: Tagger, options: Options, since: int | None, cluster: Cluster | None
) -> tuple[int, int]:
    """Read, score and write a shard at a time. Return the numbers of tags and papers."""
    graph, concepts = job.graph, read_concepts(job.graph)
    known = {concept: column for column, concept in enumerate(tagger.concept_ids)}
    # Papers bring and take away headings, so the model's columns are not quite the graph's.
    kept = [concept for concept in known if concept in concepts.position]
    columns = [known[c] for c in kept], [concepts.position[c] for c in kept]
    to_graph = matrix(*columns, (len(known), len(concepts)))

    def scored(ids: list[str], records: Records) -> tuple[list[str], Matrix]:
        tags = tagger.tag_all(tagger.prepare(records), np.arange(len(ids)), options, cluster)
        return ids, tags @ to_graph

    read = ahead(
        (ids, store.read_records(graph, ids, known, tagger.uses_links))
        for ids in id_shards(graph, since)
    )
    given = size = 0
    for ids, tags in ahead(starmap(scored, read)):
        with job.writing():
            if since is not None:
                graph.write_rows("tagging/clear_papers", ({"id": paper} for paper in ids))
            _write(graph, tags, ids, concepts)
        given, size = given + tags.nnz, size + len(ids)
    return given, size


def clear(graph: Graph) -> None:
    if graph.holds("TAGGED", "HAD_TAG"):
        graph.drain("tagging/clear_tags")
    graph.drain("tagging/clear_names")


def _write(graph: Graph, tags: Matrix, ids: list[str], concepts: Concepts) -> None:
    store.write_tags(graph, tags, ids, concepts)
    corrections = read_corrections(graph)
    amend_tags(graph, corrections, {each.paper for each in corrections.standing}.intersection(ids))
