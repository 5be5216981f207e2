"""Trains the GCN: the default, and the one that Galke et al. published."""

import math
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from scipy.sparse import csr_array, hstack
from sklearn.utils.extmath import randomized_svd
from torch.optim.adam import adam

from kg.stages.embedding.corpus import TRAINING_PAPERS, Corpus
from kg.stages.embedding.encoders import Gcn, PublishedGcn, Relations
from kg.stages.embedding.neighbours import Coauthored, Neighbours
from kg.stages.embedding.network import WORD_DIMENSIONS, FixedTexts, LearnedTexts, Network, numpy
from kg.stages.embedding.objectives import Context, Reconstruction
from kg.stages.embedding.words import learn_vocabulary
from kg.support.arrays import Rows, Vectors, centre_of, unit, widened
from kg.support.device import best_device
from kg.support.progress import track
from kg.support.sparse import ppmi, shares, unit_rows

# A small corpus is learned in fewer steps, and does worse after more.
_FEWEST_STEPS, STEPS, _TEACHERS_A_STEP = 60, 400, 5
PUBLISHED_EPOCHS = 400
_BATCH = 256
_PUBLISHED_BATCH = 1024
_ADAM: dict[str, Any] = {"beta1": 0.9, "beta2": 0.999, "eps": 1e-8, "weight_decay": 0}
_ADAM |= {"amsgrad": False, "maximize": False}


def train_gcn(corpus: Corpus, seed: int, epochs: int | None = None) -> Gcn:
    rng = np.random.default_rng(seed)
    corpus = corpus.sample(TRAINING_PAPERS, rng)
    vocabulary, counts = learn_vocabulary(corpus, abstracts=True)
    papers_of = Neighbours(csr_array(corpus.concepts.T))
    word_contexts = ppmi(csr_array(corpus.concepts.T @ counts.sign()))
    words = _word_vectors(word_contexts, seed)
    text_centre = centre_of(unit(counts.sign() @ words))
    inputs = Relations(corpus, counts, words, text_centre).of_all()

    together = csr_array(corpus.concepts.T @ corpus.concepts)
    together.setdiag(0)
    together.eliminate_zeros()
    contexts = csr_array(hstack([shares(ppmi(together)), shares(word_contexts)]))
    # A concept on many papers has a surer context, and so teaches more.
    weights = np.minimum(papers_of.counts, 30) ** 0.5 * (np.diff(contexts.indptr) > 0)
    teachers = int(np.count_nonzero(weights))
    usual = min(STEPS, max(_FEWEST_STEPS, teachers // _TEACHERS_A_STEP))
    steps = epochs * math.ceil(teachers / _BATCH) if epochs else min(teachers, usual)
    batches = (
        rng.choice(len(weights), min(_BATCH, teachers), replace=False, p=weights / weights.sum())
        for _ in range(steps)
    )
    with _seeded(seed):
        network = Network(FixedTexts(inputs), papers_of, fan_out=4, dropout=0.3, rng=rng)
        _optimise(network, Context(contexts, rng), batches, steps, rate=0.003)
    model = Gcn(vocabulary, words, *network.layers(), text_centre)
    # What all concepts share would make every pair look alike.
    shared = centre_of(papers_of.weights @ model.convolve(inputs))
    return replace(model, second_bias=model.second_bias - shared)


def train_published_gcn(corpus: Corpus, seed: int, epochs: int | None = None) -> PublishedGcn:
    rng = np.random.default_rng(seed)
    corpus = corpus.about(corpus.concepts_in_use())
    vocabulary, counts = learn_vocabulary(corpus, abstracts=False)
    concepts = corpus.concepts.shape[1]
    epochs, per_epoch = epochs or PUBLISHED_EPOCHS, math.ceil(concepts / _PUBLISHED_BATCH)
    batches = (
        batch
        for _ in range(epochs)
        for batch in np.array_split(rng.permutation(concepts), per_epoch)
    )
    with _seeded(seed):
        texts = LearnedTexts(counts, Coauthored(corpus.authors), fan_out=10, rng=rng)
        papers_of = Neighbours(csr_array(corpus.concepts.T))
        network = Network(texts, papers_of, fan_out=10, dropout=0.5, rng=rng)
        _optimise(network, Reconstruction(concepts, rng), batches, epochs * per_epoch, rate=0.001)
    return PublishedGcn(vocabulary, numpy(texts.words.weight), *network.layers())


def _word_vectors(contexts: csr_array, seed: int) -> Vectors:
    """Return word vectors that lie close when their words are typical of the same concepts."""
    rank = min(WORD_DIMENSIONS, *contexts.shape)
    _, values, axes = randomized_svd(unit_rows(contexts), rank, n_iter=3, random_state=seed)
    words = widened(axes.T * values**0.5, WORD_DIMENSIONS)
    return words.astype(np.float16).astype(np.float32)  # so that they are saved in half the space


def _optimise(
    network: Network,
    objective: Context | Reconstruction,
    batches: Iterable[Rows],
    steps: int,
    rate: float,
) -> None:
    both = torch.nn.ModuleList([network, objective]).to(best_device())
    # The class `Adam` would load torch's compiler, which takes longer than the training.
    weights: list[torch.Tensor] = list(both.parameters())
    means, squares = ([torch.zeros_like(each) for each in weights] for _ in range(2))
    counts = [each.new_zeros(()) for each in weights]
    network.refresh_history()
    for concepts in track(batches, "Training the GCN", total=steps):
        gradients = torch.autograd.grad(objective(network(concepts), concepts), weights)
        laid_out = [each.contiguous() for each in gradients]  # as the fused kernel assumes
        with torch.no_grad():
            adam(weights, laid_out, means, squares, [], counts, fused=True, lr=rate, **_ADAM)


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """Make the block repeatable, on a GPU too, and leave the caller's torch as it was."""
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
    mode = torch.get_deterministic_debug_mode()
    torch.set_deterministic_debug_mode("warn")
    try:
        with torch.random.fork_rng(devices=[0] if best_device() == "cuda" else []):
            torch.manual_seed(seed)
            yield
    finally:
        torch.set_deterministic_debug_mode(mode)
