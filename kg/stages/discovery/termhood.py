"""How likely a paper that uses a phrase is to be about it, as authors' keywords tell."""

from collections.abc import Sequence, Set
from functools import cache
from importlib.resources import files

import msgspec
import numpy as np

from kg.stages.discovery.candidates import Candidate, Candidates
from kg.support.arrays import Array
from kg.support.trees import BoostedTrees

# A phrase of more papers says no more about what makes a term, and would drown the rest.
_MOST_WEIGHT = 30
_RATE_OF_UNSEEN = 0.1  # for a keyword that is no recurring phrase of the texts
_PRIOR_KEYWORDS = 1.5  # how many uses as a keyword the model's opinion is worth


@cache
def shipped_model() -> BoostedTrees:
    """`benchmarks/topical.py --refit` fits it."""
    saved = files(__package__).joinpath("termhood.json").read_bytes()
    return msgspec.json.decode(saved, type=BoostedTrees)


def fit(corpora: Sequence[Candidates]) -> BoostedTrees:
    """A Poisson regression of the keywords that a phrase gets for each paper that mentions it."""
    uses, papers = [], []
    for corpus in corpora:
        indexed = set().union(*(each.keyword_of for each in corpus.by_key.values()))
        phrases = [each for each in corpus.by_key.values() if each.column is not None]
        uses += [len(each.keyword_of) for each in phrases]
        papers += [len(each.papers & indexed) for each in phrases]
    return BoostedTrees.fit(
        {name: np.concatenate([c.features[name] for c in corpora]) for name in corpora[0].features},
        np.divide(uses, np.maximum(papers, 1)),
        np.minimum(papers, _MOST_WEIGHT),
        loss="poisson",
        max_iter=300,
        learning_rate=0.07,
        max_leaf_nodes=20,
        min_samples_leaf=60,
        max_features=0.3,
        l2_regularization=5,
    )


def expected_rates(corpus: Candidates) -> dict[str, float]:
    """By key, from the texts alone."""
    rates: Array | list[float] = (
        np.exp(shipped_model().predict(corpus.features)).clip(max=0.95) if corpus.features else []
    )
    return {
        key: _RATE_OF_UNSEEN if each.column is None else float(rates[each.column])
        for key, each in corpus.by_key.items()
    }


def updated(rate: float, candidate: Candidate, indexed: Set[int]) -> float:
    """The posterior mean under a gamma prior, given the `indexed` papers: those with keywords."""
    chances = len(candidate.papers & indexed)
    return (_PRIOR_KEYWORDS + len(candidate.keyword_of)) / (_PRIOR_KEYWORDS / rate + chances)
