"""Reads the hierarchy's inputs from the graph."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from kg.graph.connection import Graph
from kg.graph.shards import is_large, label_shards
from kg.graph.subgraph import Concepts, read_labels, read_papers, without_english
from kg.stages.hierarchy.features import ConceptFeatures, Overlap
from kg.stages.hierarchy.statements import CUES
from kg.stages.hierarchy.topics import MIN_COVERAGE, MIN_PAPERS
from kg.support.dag import Pair
from kg.support.parallel import in_parallel
from kg.support.sparse import Matrix, with_values
from kg.support.spilling import Spill
from kg.text.encoder import Encoder
from kg.text.languages import ENGLISH
from kg.text.meanings import Meanings

_MOST_ABSTRACTS = 200_000
_LINKS_PER_QUERY = 50_000  # bounds what the server holds in its heap


def read_features(
    graph: Graph,
    concepts: Concepts,
    encoder: Encoder,
    min_papers: int = MIN_PAPERS,
    min_coverage: float = MIN_COVERAGE,
) -> ConceptFeatures:
    """Read the concepts with their English labels, which the rules are made for."""
    labels: Iterable[Matrix]
    if is_large(graph):
        weights = label_shards(graph, concepts)
        labels = Spill(with_values(shard, 1) for shard in weights)
        overlaps = overlaps_in_shards(weights, min_papers, min_coverage)
    else:
        labels = [Matrix(read_labels(graph, read_papers(graph, abstracts=False), concepts))]
        overlaps = read_overlaps(graph, concepts.ids, min_papers, min_coverage)
    foreign, concepts = without_english(graph, concepts), concepts.in_language(ENGLISH)
    abstracts = graph.read("hierarchy/abstracts", cues=list(CUES), limit=_MOST_ABSTRACTS)
    return ConceptFeatures(
        names=concepts.names,
        synonyms=concepts.synonyms,
        definitions=concepts.definitions,
        vocabularies=[
            scheme if source == "vocabulary" else ""
            for scheme, source in zip(concepts.schemes, concepts.sources, strict=True)
        ],
        seed_levels=concepts.seed_levels,
        labels=labels,
        encode=encoder.encode,
        meanings=Meanings(concepts.names, encoder.cache_dir),
        types=[kind or "topic" for kind in concepts.types],
        overlaps=overlaps,
        abstracts=[row["abstract"] for row in abstracts],
        foreign=foreign,
        page_parents={
            concepts.position[row["id"]]: row["parents"]
            for row in graph.read("hierarchy/page_parents")
        },
        termhood={
            concept: concepts.confidences[concept]
            for concept, scheme in enumerate(concepts.schemes)
            if scheme == "corpus"
        },
    )


def read_overlaps(
    graph: Graph, ids: Sequence[str], min_papers: int, min_coverage: float
) -> dict[Pair, Overlap]:
    """Compute equation 3 between the concepts, by their places in `ids`, for common children."""
    place = {id: index for index, id in enumerate(ids)}
    counts = graph.read("hierarchy/paper_counts", ids=list(ids))
    totals = {row["id"]: row["weight"] for row in counts if row["papers"]}
    batches: defaultdict[int, list[str]] = defaultdict(list)
    links = 0
    for row in counts:
        if row["papers"] >= min_papers:
            links += row["papers"]
            batches[links // _LINKS_PER_QUERY].append(row["id"])

    def read(children: list[str]) -> dict[Pair, Overlap]:
        asked = {"children": children, "totals": totals, "min_coverage": min_coverage}
        return {
            # The server adds in any order, and the last digits must not decide a tie.
            (place[row["child"]], place[parent]): Overlap(shared, round(own, 9), round(relative, 9))
            for row in graph.stream("hierarchy/relative_coverage", **asked)
            for parent, shared, own, relative in row["overlaps"]
        }

    # The server gives each query one core.
    return {
        pair: found for part in in_parallel(read, batches.values()) for pair, found in part.items()
    }


def overlaps_in_shards(
    weights: Iterable[Matrix], min_papers: int, min_coverage: float
) -> dict[Pair, Overlap]:
    """Compute the same from shards of papers by concepts, which is far quicker for millions."""
    shared: Any = 0
    covered: Any = 0
    for shard in weights:
        has = with_values(shard, 1).astype(np.int64)
        shared, covered = shared + has.T @ has, covered + shard.T @ has
    papers, totals, pairs = shared.diagonal(), covered.diagonal(), shared.tocoo()
    is_asked = (pairs.row != pairs.col) & (papers[pairs.row] >= min_papers)
    is_asked &= (totals[pairs.row] > 0) & (totals[pairs.col] > 0)
    if not is_asked.any():
        return {}
    child, parent, count = pairs.row[is_asked], pairs.col[is_asked], pairs.data[is_asked]
    covered.sort_indices()
    own, back = covered[child, parent] / totals[child], covered[parent, child] / totals[parent]
    kept = (each[own >= min_coverage].tolist() for each in (child, parent, count, own, own - back))
    return {
        (c, p): Overlap(n, round(coverage, 9), round(relative, 9))
        for c, p, n, coverage, relative in zip(*kept, strict=True)
    }
