"""The route that a large corpus takes, with the limits lowered so that the demo takes it."""

import numpy as np
import pytest

from kg.api import export
from kg.api.embedding import embed, similar
from kg.api.hierarchy import build_hierarchy
from kg.api.tagging import explain_tag, tag
from kg.api.themes import build_themes
from kg.graph import shards
from kg.stages.embedding import catalogue
from kg.stages.embedding import stage as embedding
from kg.stages.themes import stage as themes


@pytest.fixture
def lower_limits(monkeypatch):
    def lower():
        monkeypatch.setattr(shards, "MOST_IN_MEMORY", 250)
        monkeypatch.setattr(shards, "PAPERS_PER_SHARD", 200)
        monkeypatch.setattr(embedding, "TRAINING_PAPERS", 300)
        monkeypatch.setattr(themes, "MOST_GROUPED", 300)

    return lower


def test_the_hierarchy_is_the_same_from_shards(demo, lower_limits):
    whole = export.export_hierarchy(demo)
    lower_limits()
    build_hierarchy(demo)
    parted = export.export_hierarchy(demo)
    assert len(whole) > 10 and parted[["child", "parent"]].equals(whole[["child", "parent"]])
    assert np.allclose(parted["score"], whole["score"], atol=1e-3)


def test_every_paper_author_and_concept_gets_a_vector(demo, lower_limits):
    def saved():
        return {kind: catalogue.read(demo.model_dir("embed"), kind) for kind in catalogue.KINDS}

    whole, concepts = saved(), export.export_vectors(demo)["concept"]
    near = {*similar(demo, concepts[0], kind="authors", limit=20).iloc[:, 0]}
    lower_limits()
    embed(demo)
    for kind, (ids, vectors) in saved().items():
        assert sorted(ids) == sorted(whole[kind][0]) and vectors.shape == whole[kind][1].shape
    assert export.export_vectors(demo)["concept"].equals(concepts)
    assert len(near & {*similar(demo, concepts[0], kind="authors", limit=20).iloc[:, 0]}) >= 10


def test_the_papers_outside_the_sample_join_themes_and_get_tags(demo, lower_limits):
    def tags():
        return {*export.export_tags(demo)[["paper", "concept"]].itertuples(index=False)}

    whole = tags()
    lower_limits()
    assert "of 600 papers" in tag(demo) and "of 600 papers" in build_themes(demo)
    assert len(whole & tags()) > 0.75 * max(len(whole), len(tags()))
    assert export.export_themes(demo)["paper"].nunique() == 600
    scores = explain_tag(demo, *max(tags())).set_index("evidence")["value"]
    assert scores["score"] == pytest.approx(scores.get("text") + scores.get("venue", 0), abs=0.003)
