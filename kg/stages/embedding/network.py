"""The two-layer graph convolution, with control-variate sampling (Chen, Zhu and Song 2018)."""

import warnings
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.sparse import csr_array
from torch import Tensor, nn

from kg.stages.embedding.corpus import DIMENSIONS
from kg.stages.embedding.neighbours import Coauthored, Neighbours
from kg.support.arrays import Rows, Vectors
from kg.support.sparse import shares

HIDDEN = 128
WORD_DIMENSIONS = 256


def tensor(values: NDArray[Any], like: nn.Module) -> Tensor:
    return torch.from_numpy(values).to(next(like.parameters()).device)


def numpy(values: Tensor) -> Vectors:
    return values.detach().cpu().numpy()


def message_passing() -> nn.Module:
    """Return PyTorch Geometric's mean, which loads for longer than the default GCN trains."""
    # On import, it calls a part of torch that announces its own deprecation.
    with warnings.catch_warnings(action="ignore", category=FutureWarning):
        from torch_geometric.nn import SimpleConv
    return SimpleConv(aggr="mean")


class ControlVariateMean(nn.Module):
    """Estimates a mean over all neighbours from a few of them.

    It is the exact mean of every neighbour's last known activation, plus the sampled mean of
    how far they have moved since. The sampling noise fades as training settles.
    """

    def __init__(self, history: Vectors, convolution: nn.Module | None = None) -> None:
        super().__init__()
        self.history = history  # stays in main memory, whatever the device
        self.convolution = convolution

    def forward(self, fresh: Tensor, nodes: Rows, sampled: Rows, history_mean: Vectors) -> Tensor:
        """Estimate the means. `fresh` holds the activations of `nodes`, which `sampled` indexes."""
        targets, fan_out = sampled.shape
        edges = np.stack([sampled.ravel(), np.arange(targets).repeat(fan_out)])
        edge_index, known, exact = (
            torch.from_numpy(values).to(fresh.device)
            for values in (edges, self.history[nodes], history_mean)
        )
        self.history[nodes] = numpy(fresh)
        moved = fresh - known
        if self.convolution is None:
            return exact + moved.index_select(0, edge_index[0]).view(targets, fan_out, -1).mean(1)
        return exact + self.convolution((moved, None), edge_index, size=(len(nodes), targets))


class FixedTexts(nn.Module):
    """The first hop when word vectors are fixed: exact, and computed once."""

    def __init__(self, neighbourhoods: Vectors) -> None:
        super().__init__()
        self.values = nn.Buffer(torch.from_numpy(neighbourhoods))
        self.width = neighbourhoods.shape[1]

    def forward(self, papers: Rows) -> Tensor:
        return self.values[torch.from_numpy(papers).to(self.values.device)]


class LearnedTexts(nn.Module):
    """The first hop when word vectors are trained: sampled from each paper's clique."""

    def __init__(
        self, counts: csr_array, cliques: Coauthored, fan_out: int, rng: np.random.Generator
    ) -> None:
        super().__init__()
        self.bags, self.cliques, self.fan_out, self.rng = shares(counts), cliques, fan_out, rng
        self.width = WORD_DIMENSIONS
        self.words = nn.EmbeddingBag(counts.shape[1], self.width, mode="sum")
        self.mean = ControlVariateMean(self.bags @ numpy(self.words.weight), message_passing())

    def forward(self, papers: Rows) -> Tensor:
        drawn = self.cliques.sample(papers, self.fan_out, self.rng)
        nodes, sampled = np.unique(drawn, return_inverse=True)
        bags = self.bags[nodes]
        words, offsets = (
            tensor(v.astype(np.int64), self) for v in (bags.indices, bags.indptr[:-1])
        )
        texts = self.words(words, offsets, tensor(bags.data, self))
        return self.mean(texts, nodes, sampled, self.cliques.mean(papers, self.mean.history))


class Network(nn.Module):
    """Concepts have no features and no self-loop: all that they get comes from their papers."""

    def __init__(
        self,
        texts: FixedTexts | LearnedTexts,
        papers_of: Neighbours,
        fan_out: int,
        dropout: float,
        rng: np.random.Generator,
    ) -> None:
        super().__init__()
        self.texts, self.papers_of, self.fan_out, self.rng = texts, papers_of, fan_out, rng
        self.first = nn.Linear(texts.width, HIDDEN)
        self.second = nn.Linear(2 * HIDDEN, DIMENSIONS)
        self.dropout = nn.Dropout(dropout)
        self.mean = ControlVariateMean(
            np.zeros((papers_of.weights.shape[1], 2 * HIDDEN), np.float32),
            message_passing() if isinstance(texts, LearnedTexts) else None,
        )

    def forward(self, concepts: Rows) -> Tensor:
        drawn = self.papers_of.sample(concepts, self.fan_out, self.rng)
        papers, sampled = np.unique(drawn, return_inverse=True)
        history_mean = self.papers_of.weights[concepts] @ self.mean.history
        mean = self.mean(self._hidden(papers), papers, sampled, history_mean)
        return self.second(self.dropout(mean))

    @torch.no_grad()
    def refresh_history(self) -> None:
        """Give every paper its present activation, so that the next estimate is exact."""
        count = len(self.mean.history)
        for papers in np.array_split(np.arange(count), 1 + count // 10_000):
            self.mean.history[papers] = numpy(self._hidden(papers))

    def layers(self) -> tuple[Vectors, Vectors, Vectors, Vectors]:
        first, second = self.first, self.second
        return numpy(first.weight), numpy(first.bias), numpy(second.weight), numpy(second.bias)

    def _hidden(self, papers: Rows) -> Tensor:
        texts = self.texts(papers)
        hidden = self.first(self.dropout(texts) if isinstance(self.texts, LearnedTexts) else texts)
        return torch.cat([hidden, hidden.relu()], dim=1)  # the skip connection
