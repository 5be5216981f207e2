"""Places papers by their meaning, their words and tags, and what they cite."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from kg.support.arrays import Vectors, unit
from kg.support.sparse import Matrix, count_words, unit_rows, with_values
from kg.text.tokens import tokenize

_DIMENSIONS = 64
# Beside the encoder's vector, which has the weight 1.
_WORDS_WEIGHT, _REFERENCES_WEIGHT = 0.8, 0.6
_TAG_WEIGHT = 0.5


def paper_space(
    meanings: Vectors, texts: Sequence[str], tags: Matrix, references: Matrix
) -> Vectors:
    """Return a vector for each paper. `references` is papers by the works that they cite or are."""
    documents = list(map(tokenize, texts))
    papers_with = Counter(word for words in documents for word in set(words))
    vocabulary = sorted(word for word, n in papers_with.items() if 1 < n <= len(texts) / 2)
    counts = count_words(documents, vocabulary)
    bags = sparse.hstack([with_values(counts, 1 + np.log(counts.data)), _TAG_WEIGHT * tags])
    parts = (
        _sharpened(meanings),
        _WORDS_WEIGHT * _latent(Matrix(bags)),
        _REFERENCES_WEIGHT * _latent(references),
    )
    return unit(np.hstack(parts).astype(np.float32))


def _sharpened(meanings: Vectors) -> Vectors:
    """Stretch the directions in which the papers differ most, since themes lie along those."""
    centred = unit(meanings - meanings.mean(axis=0))
    variances, axes = np.linalg.eigh(centred.T @ centred)
    return unit(centred @ axes * variances.clip(0) ** 0.25)


def _latent(counts: Matrix) -> Vectors:
    """Reduce the counts by latent semantic analysis. A paper without any stays at the origin."""
    from sklearn.utils.extmath import randomized_svd

    papers_with = np.bincount(counts.indices, minlength=counts.shape[1])
    rarity = np.log(counts.shape[0] / papers_with.clip(1)) * (papers_with > 1)
    weighted = unit_rows(with_values(counts, counts.data * rarity[counts.indices]))
    dimensions = min(_DIMENSIONS, counts.shape[0] // 4, counts.shape[1])
    if not (dimensions and weighted.data.any()):
        return np.zeros((counts.shape[0], 0), np.float32)
    left, sizes, _ = randomized_svd(weighted, dimensions, n_iter=4, random_state=0)
    vectors = unit(left * sizes, least=0.05)
    has_any = weighted.sum(axis=1) > 0
    return (vectors - vectors[has_any].mean(axis=0)) * has_any[:, None]
