"""The statistics against equation 3 of Shen et al., worked out by brute force."""

from itertools import permutations
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.corrections.log import Correction, Snapshot
from kg.corrections.records import Corrections
from kg.corrections.tags import amend_tags
from kg.graph import shards
from kg.graph.retiring import retire_concepts
from kg.graph.subgraph import read_concepts
from kg.stages.hierarchy import store

CONCEPTS = "abcde"
links = st.tuples(st.integers(0, 5), st.sampled_from(CONCEPTS))


def equation_3(weights, min_coverage):
    expected = {}
    for i, j in permutations(weights, 2):
        both = weights[i].keys() & weights[j].keys()
        if both:
            of_i = sum(weights[i][k] for k in both) / sum(weights[i].values())
            of_j = sum(weights[j][k] for k in both) / sum(weights[j].values())
            if of_i >= min_coverage:
                expected[i, j] = pytest.approx((len(both), of_i, of_i - of_j), abs=1e-8)
    return expected


@settings(max_examples=40)
@given(
    subjects=st.sets(links, max_size=12),
    tags=st.dictionaries(links, st.integers(1, 64).map(lambda n: n / 64), min_size=4, max_size=20),
    merged=st.dictionaries(st.sampled_from("de"), st.sampled_from("abc")),
    min_coverage=st.sampled_from([0, 0.35]),
    batch=st.sampled_from([4, 1000]),
)
def test_cypher_and_shards_equal_brute_force(
    module_workspace, cypher, subjects, tags, merged, min_coverage, batch
):
    cypher("MATCH (n:Paper|Concept|RetiredConcept) DETACH DELETE n")
    cypher(
        """FOREACH (c IN $concepts | CREATE (:Concept {id: c, name: c, merged_into: $merged[c]}))
        FOREACH (id IN range(0, 5) | CREATE (:Paper {id: toString(id)}))
        WITH 1 AS once UNWIND $links AS link
        MATCH (p:Paper {id: toString(link[0])}), (c:Concept {id: link[1]})
        FOREACH (score IN link[2..] | CREATE (p)-[:TAGGED {score: score}]->(c))
        FOREACH (_ IN range(size(link), 2) | CREATE (p)-[:HAS_SUBJECT]->(c))""",
        concepts=list(CONCEPTS),
        merged=merged,
        links=[*map(list, subjects), *([*link, score] for link, score in tags.items())],
    )
    merges = (
        Correction("merge", ids=pair, things=(Snapshot("", ""),) * 2) for pair in merged.items()
    )
    amend_tags(module_workspace.graph, Corrections((*merges,)), map(str, range(6)))
    module_workspace.graph.atomically(retire_concepts)
    weights = {}
    for (paper, concept), weight in [*tags.items(), *((link, 1) for link in subjects)]:
        papers = weights.setdefault(merged.get(concept, concept), {})
        papers[paper] = max(weight, papers.get(paper, 0))

    ids = [concept for concept in CONCEPTS if concept not in merged]
    with patch.object(store, "_LINKS_PER_QUERY", batch):
        overlaps = store.read_overlaps(module_workspace.graph, ids, 1, min_coverage)

    with patch.object(shards, "MOST_IN_MEMORY", batch):
        parts = shards.label_shards(module_workspace.graph, read_concepts(module_workspace.graph))

    for each in (overlaps, store.overlaps_in_shards(parts, 1, min_coverage)):
        found = {(ids[i], ids[j]): tuple(overlap) for (i, j), overlap in each.items()}
        assert found == equation_3(weights, min_coverage)
