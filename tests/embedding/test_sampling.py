import numpy as np
import torch
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from kg.stages.embedding import objectives
from kg.stages.embedding.corpus import Corpus, subjects_else_tags
from kg.stages.embedding.encoders import PublishedGcn
from kg.stages.embedding.neighbours import Coauthored, Neighbours
from kg.stages.embedding.network import ControlVariateMean, LearnedTexts, Network, numpy
from kg.stages.embedding.words import learn_vocabulary
from tests.embedding import invented
from tests.embedding.invented import matrix

links = arrays(bool, st.tuples(st.integers(1, 7), st.integers(1, 7)))


@given(links)
def test_only_neighbours_are_sampled_and_all_of_them_can_be(cells):
    rows = np.flatnonzero(cells.any(axis=1))
    drawn = Neighbours(matrix(cells)).sample(rows, 300, np.random.default_rng(0))
    assert [set(row) for row in drawn] == [set(np.flatnonzero(cells[row])) for row in rows]


def test_neighbours_are_sampled_by_weight():
    drawn = Neighbours(matrix([[1, 0, 3]])).sample(np.array([0]), 4000, np.random.default_rng(0))
    assert abs((drawn == 2).mean() - 0.75) < 0.03


@given(links)
def test_a_clique_is_the_paper_and_those_that_share_an_author(authorship):
    papers = np.arange(len(authorship))
    cliques = Coauthored(matrix(authorship))
    weights = cliques.mean(papers, np.eye(len(papers), dtype=np.float32))
    expected = (authorship @ authorship.T) | np.eye(len(papers), dtype=bool)
    assert ((weights > 0) == expected).all()
    assert np.allclose(weights.sum(axis=1), 1)
    assert expected[papers[:, None], cliques.sample(papers, 20, np.random.default_rng(0))].all()


def test_the_control_variate_is_unbiased_and_exact_once_the_history_is_current():
    rng = np.random.default_rng(0)
    fresh, stale = rng.normal(size=(2, 6, 3)).astype(np.float32)
    mean, nodes = ControlVariateMean(stale.copy()), np.arange(6)
    each_alone = nodes[:, None]

    def estimates():
        history_mean = np.tile(mean.history.mean(axis=0), (6, 1))
        return numpy(mean(torch.from_numpy(fresh), nodes, each_alone, history_mean))

    first, second = estimates(), estimates()
    assert not np.allclose(first, fresh.mean(axis=0), atol=0.1)
    assert np.allclose(first.mean(axis=0), fresh.mean(axis=0), atol=1e-5)
    assert np.allclose(second, fresh.mean(axis=0), atol=1e-5)


def test_inference_without_torch_computes_the_network_that_was_trained():
    corpus, rng = invented.corpus(), np.random.default_rng(0)
    vocabulary, counts = learn_vocabulary(corpus, abstracts=False)
    texts = LearnedTexts(counts, Coauthored(corpus.authors), 2, rng)
    papers_of = Neighbours(corpus.concepts.T)
    network = Network(texts, papers_of, 2, 0.5, rng).eval()
    network.refresh_history()
    encoder = PublishedGcn(vocabulary, numpy(texts.words.weight), *network.layers())
    exact = papers_of.weights @ encoder.encode(corpus)
    assert np.allclose(numpy(network(np.arange(12))), exact, atol=1e-5)


def test_a_large_vocabulary_is_reconstructed_against_sampled_negatives():
    size = 3 * objectives.FULL_SOFTMAX_CONCEPTS
    objective = objectives.Reconstruction(size, np.random.default_rng(0))
    concepts = np.array([size - 1, 7])
    vectors = 1000 * objective.decoder.weight[concepts].detach()
    assert objective(vectors, concepts) < 0.01
    objective(torch.ones(2, 128), concepts).backward()
    touched = objective.decoder.weight.grad.any(dim=1)
    assert touched[concepts].all()
    assert touched.sum() < size / 10


def test_a_training_sample_keeps_rare_concepts():
    about = matrix([[1, 0]] * 999 + [[0, 1]] + [[0, 0]] * 50)
    corpus = Corpus([""] * 1050, [""] * 1050, matrix([[]] * 1050), about)
    sample = corpus.sample(20, np.random.default_rng(0))
    assert sample.concepts.sum(axis=0).tolist() == [19, 1]


def test_tags_serve_only_papers_and_concepts_that_have_no_subject():
    subjects = matrix([[1, 0, 0], [0, 1, 0], [0, 0, 0]])
    tags = matrix([[0.9, 0.8, 0.7], [0, 0, 0], [0.3, 0, 0]])
    assert subjects_else_tags(subjects, tags).toarray().tolist() == [
        [1, 0, 1],
        [0, 1, 0],
        [1, 0, 0],
    ]
