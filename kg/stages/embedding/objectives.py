"""What a concept's vector is trained to predict. The decoders are thrown away afterwards."""

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor, nn
from torch.nn import functional

from kg.stages.embedding.corpus import DIMENSIONS
from kg.stages.embedding.neighbours import Neighbours
from kg.stages.embedding.network import tensor
from kg.support.arrays import Rows

FULL_SOFTMAX_CONCEPTS = 10_000
_NEGATIVES = 2000
_CONTEXTS_PER_CONCEPT = 8
_TEMPERATURE = 0.07


class Reconstruction(nn.Module):
    """Galke et al.'s objective: a softmax with no bias names the concept itself."""

    def __init__(self, concepts: int, rng: np.random.Generator) -> None:
        super().__init__()
        self.rng = rng
        self.decoder = nn.Linear(DIMENSIONS, concepts, bias=False)

    def forward(self, vectors: Tensor, concepts: Rows) -> Tensor:
        candidates = np.arange(self.decoder.out_features)
        if len(candidates) > FULL_SOFTMAX_CONCEPTS:
            candidates = np.union1d(concepts, self.rng.choice(candidates, _NEGATIVES))
        logits = vectors @ self.decoder.weight[tensor(candidates, self)].T
        return functional.cross_entropy(logits, tensor(np.searchsorted(candidates, concepts), self))


class Context(nn.Module):
    """Tell the words and concepts around a concept from those around the rest of the batch.

    Naming itself pushes every concept away from all others; this draws alike ones together.
    """

    def __init__(self, contexts: csr_array, rng: np.random.Generator) -> None:
        super().__init__()
        self.contexts, self.rng = Neighbours(contexts), rng
        self.decoder = nn.Embedding(contexts.shape[1], DIMENSIONS)
        nn.init.normal_(self.decoder.weight, std=0.01)

    def forward(self, vectors: Tensor, concepts: Rows) -> Tensor:
        drawn = self.contexts.sample(concepts, _CONTEXTS_PER_CONCEPT, self.rng)
        candidates = self.decoder(tensor(drawn.ravel(), self))
        logits = functional.normalize(vectors) / _TEMPERATURE @ candidates.T
        own = torch.arange(drawn.size, device=vectors.device).view(drawn.shape)
        return -logits.log_softmax(dim=1).gather(1, own).mean()
