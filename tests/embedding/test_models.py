import json
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from kg.analysis.evaluation.embedding import top_classes
from kg.errors import InputError, NotReadyError
from kg.stages.embedding import encoders, training
from kg.stages.embedding.corpus import Corpus
from kg.stages.embedding.model import Embeddings, Model, along_thesaurus, train
from kg.stages.embedding.names import Blend
from kg.support.arrays import unit
from tests.embedding import invented
from tests.embedding.invented import matrix, separates_fields
from tests.marks import needs_gensim

CORPUS = invented.corpus()
INDUCTIVE = [("gcn", False), ("gcn", True), ("lsa", False)]
METHODS = [*INDUCTIVE, pytest.param("deepwalk", False, marks=needs_gensim)]


def trained(corpus=CORPUS, method="gcn", published=False, seed=0):
    return train(corpus, method, published, seed, epochs=20 if published else None)


def test_deepwalk_says_what_to_do_without_gensim(monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    with pytest.raises(InputError, match=r"Install kg with Python 3\.13"):
        trained(method="deepwalk")


@pytest.mark.parametrize(("method", "published"), METHODS)
def test_every_method_finds_the_fields_and_repeats_for_a_seed(method, published):
    first, again, other = (trained(CORPUS, method, published, seed)[1] for seed in (0, 0, 1))
    assert first.concepts.shape == (12, 128)
    assert separates_fields(first.concepts)
    assert np.array_equal(first.concepts, again.concepts)
    assert not np.array_equal(first.concepts, other.concepts)


@pytest.mark.parametrize(("method", "published"), INDUCTIVE)
def test_new_papers_and_unseen_concepts_need_no_training(method, published):
    encoder, _ = trained(CORPUS.about(np.flatnonzero(np.arange(12) % 4)), method, published)
    assert separates_fields(Embeddings.induce(encoder, invented.corpus(seed=1)).concepts)


def margin(vectors):
    """How much nearer a concept is to its own field than to its counterparts in the others."""
    cosines, concept = unit(vectors[:12]) @ unit(vectors[:12]).T, np.arange(12)
    same_field, same_place = (np.equal.outer(each, each) for each in divmod(concept, 4))
    return cosines[same_field & ~same_place].mean() - cosines[same_place & ~same_field].mean()


@pytest.mark.parametrize(
    ("published", "corpus"), [(False, invented.misleading_authors()), (True, CORPUS)]
)
def test_training_is_what_makes_the_vectors_good(monkeypatch, published, corpus):
    learned = margin(train(corpus, "gcn", published, epochs=40)[1].concepts)
    monkeypatch.setattr(training, "_optimise", lambda *_, **__: None)
    assert learned > margin(train(corpus, "gcn", published, epochs=40)[1].concepts) + 0.07


def test_the_gcn_knows_no_concept_by_its_position():
    encoder, usage = trained()
    order = np.random.default_rng(0).permutation(12)
    shuffled = Embeddings.induce(encoder, CORPUS.about(order))
    assert np.allclose(shuffled.concepts, usage.concepts[order], atol=1e-4)


def test_encoding_in_chunks_changes_nothing(monkeypatch):
    encoder, usage = trained()
    monkeypatch.setattr(encoders, "PAPERS_AT_ONCE", 7)
    assert np.allclose(encoder.encode(CORPUS), usage.papers, atol=1e-4)


@settings(max_examples=25)
@needs_gensim
@given(st.data(), st.sampled_from([*INDUCTIVE, ("deepwalk", False)]), st.integers(1, 4))
def test_any_tiny_corpus_gives_finite_vectors(data, method, size):
    texts = st.sampled_from(["", "the", "tax law", "税", "law of comets"])
    titles = data.draw(st.lists(texts, min_size=size, max_size=size))
    about = data.draw(arrays(bool, (size, 3)).filter(lambda cells: cells.any(axis=0).all()))
    authors = data.draw(arrays(bool, (size, data.draw(st.integers(0, 2)))))
    corpus = Corpus(titles, [""] * size, matrix(authors), matrix(about))
    vectors = train(corpus, *method, epochs=1)[1].concepts
    assert vectors.shape == (3, 128)
    assert np.isfinite(vectors).all()


@pytest.mark.parametrize(("method", "published"), INDUCTIVE)
def test_a_saved_model_gives_the_same_vectors(tmp_path, method, published):
    encoder, usage = trained(CORPUS, method, published)
    names = unit(np.random.default_rng(0).standard_normal((12, 20), np.float32))
    blend = Blend.fit("some/encoder", usage.concepts, names, CORPUS.concepts.sum(axis=0))
    Model(method, encoder, blend).save(tmp_path)
    loaded = Model.load(tmp_path)
    vectors = loaded.blend.apply(Embeddings.induce(loaded.encoder, CORPUS).concepts, names)
    assert np.allclose(vectors, blend.apply(usage.concepts, names), atol=1e-5)
    assert loaded.blend.encoder_name == "some/encoder"


def test_a_newer_or_damaged_model_is_refused(tmp_path):
    Model("deepwalk", None, None).save(tmp_path)
    (tmp_path / "weights.safetensors").write_bytes(b"torn")
    with pytest.raises(NotReadyError, match="Run `kg embed`"):
        Model.load(tmp_path)
    (tmp_path / "model.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(NotReadyError, match="Upgrade kg"):
        Model.load(tmp_path)


def test_abstracts_count_when_titles_say_nothing():
    corpus = replace(CORPUS, titles=[""] * 240, abstracts=CORPUS.titles, authors=matrix([[]] * 240))
    assert separates_fields(trained(corpus)[1].concepts)


def test_a_thesaurus_draws_child_and_parent_together_and_leaves_others():
    moved = along_thesaurus(np.eye(3, dtype=np.float32), matrix([[0, 1, 0], [0] * 3, [0] * 3]))
    assert moved.tolist() == [[1, 0.5, 0], [0.5, 1, 0], [0, 0, 1]]


def test_classes_lie_under_a_single_root_and_exclude_concepts_in_two():
    edges = [(1, 0), (2, 0), (3, 1), (4, 3), (3, 4), (5, 2), (6, 2), (7, 3), (7, 5)]
    broader = matrix([[(child, parent) in edges for parent in range(9)] for child in range(9)])
    classes, branches = top_classes(broader, np.arange(9))
    assert classes.tolist() == [-1, 1, 2, 1, 1, 2, 2, -1, -1]
    assert branches == 3
