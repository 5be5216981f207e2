"""How likely a paper that uses a phrase is to be about it, as authors' keywords tell."""

from collections.abc import Set
from functools import partial

import numpy as np

from kg.stages.discovery.candidates import Candidate, Candidates
from kg.support.arrays import Array
from kg.support.shipped import shipped
from kg.support.trees import BoostedTrees

_RATE_OF_UNSEEN = 0.1  # for a keyword that is no recurring phrase of the texts
_PRIOR_KEYWORDS = 1.5  # how many uses as a keyword the model's opinion is worth

# `benchmarks/topical.py --refit` fits it.
shipped_model = partial(shipped, __package__, "termhood.json", BoostedTrees)


def expected_rates(corpus: Candidates) -> dict[str, float]:
    """Estimate, from the texts alone, how often each candidate would be chosen as a keyword."""
    rates: Array | list[float] = (
        np.exp(shipped_model().predict(corpus.features)).clip(max=0.95) if corpus.features else []
    )
    return {
        key: _RATE_OF_UNSEEN if each.column is None else float(rates[each.column])
        for key, each in corpus.by_key.items()
    }


def updated(rate: float, candidate: Candidate, indexed: Set[int]) -> float:
    """Return the posterior mean under a gamma prior, given the papers that have keywords."""
    chances = len(candidate.papers & indexed)
    return (_PRIOR_KEYWORDS + len(candidate.keyword_of)) / (_PRIOR_KEYWORDS / rate + chances)
