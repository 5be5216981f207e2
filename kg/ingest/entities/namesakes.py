"""How likely two mentions of a like name are to be one person."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import combinations
from math import log10, sqrt

import msgspec
import numpy as np

from kg.ingest.entities.mentions import Mention, Name, can_be_one
from kg.support.arrays import Array

# Pairs grow with the square of a block, so in a larger one each meets only this many others.
MOST_COMPARED = 300
# A few hundred such family names serve a billion people.
_ONE_SYLLABLE = re.compile(
    r"(?:[bcdfghjklmnpqrstwxyz]|[zcs]h|hs|ts|kw|hw)?(?!oe)[aeiou]{1,3}(?:ng?)?|kim|lim|lam|park|"
    r"oh|yoon|jeong|nguyen|tran|pham|singh|kumar|khan|[^\x00-\u2e7f]+"
)
FEATURES = (
    *("spelled_out", "same_spelling", "second_name", "length_differs", "family_frequency"),
    *("given_frequency", "one_syllable", "coauthors", "employer", "other_country", "venue"),
    *("words", "references"),
)
# On the Zipf scale, plus the logarithm of the corpus's mentions: below it, namesakes are unlikely.
_COMMON_NAME = 7.5
_CAREER_YEARS = 25


class Weights(msgspec.Struct):
    """A logistic regression on FEATURES."""

    bias: float
    weights: dict[str, float]

    def chances(self, features: Array) -> Array:
        logits = features @ np.array([self.weights[name] for name in FEATURES]) + self.bias
        return 1 / (1 + np.exp(-logits))


@cache
def shipped_weights() -> Weights:
    """`benchmarks/authors.py --refit` fits them."""
    saved = files(__package__).joinpath("namesakes.json").read_bytes()
    return msgspec.json.decode(saved, type=Weights)


def blocks_of(mentions: Sequence[Mention]) -> list[list[int]]:
    blocks = defaultdict(list)
    for item, mention in enumerate(mentions):
        blocks[mention.name.block].append(item)
    return [block for block in blocks.values() if len(block) > 1]


def pairs_of(
    mentions: Sequence[Mention], block: list[int]
) -> Iterator[tuple[int, int, list[float]]]:
    """Those that may be one person, with their FEATURES."""
    for first, second in _compared(sorted(block, key=lambda item: mentions[item].name)):
        one, other = mentions[first], mentions[second]
        if one.paper != other.paper and can_be_one(one.name, other.name):
            yield (
                first,
                second,
                [*_name_features(one.name, other.name), *_paper_features(one, other)],
            )


def name_suffices(one: Mention, other: Mention, mentions: int) -> bool:
    """Whether two mentions have one name, too rare for a corpus of this size to hold it twice."""
    is_spelled_out, is_same, _, _, frequency, _, is_short = _name_features(one.name, other.name)
    ours, theirs = one.context.year, other.context.year
    is_at_odds = bool(
        one.workplaces and other.workplaces and one.workplaces.isdisjoint(other.workplaces)
    )
    is_at_odds |= bool(ours and theirs and abs(ours - theirs) > _CAREER_YEARS)
    commonness = 4 * frequency + log10(mentions) + (not is_spelled_out) + is_at_odds + 2 * is_short
    return bool(is_same) and not (is_short and is_at_odds) and commonness < _COMMON_NAME


def _compared(block: list[int]) -> Iterator[tuple[int, int]]:
    if len(block) <= MOST_COMPARED:
        return combinations(block, 2)
    reach = MOST_COMPARED // 2
    return ((one, other) for at, one in enumerate(block, 1) for other in block[at : at + reach])


@lru_cache(maxsize=100_000)
def _name_features(one: Name, other: Name) -> tuple[float, ...]:
    from wordfreq import zipf_frequency

    is_spelled_out = (one.is_spelled_out and other.is_spelled_out) or not one.given
    is_same = "".join(one.given) == "".join(other.given)
    is_short = bool(_ONE_SYLLABLE.fullmatch(one.family))
    return (
        is_spelled_out,
        is_same,
        min(len(one.given), len(other.given)) > 1,
        len(one.given) != len(other.given) and not is_same,
        zipf_frequency(one.family, "en") / 4,
        zipf_frequency(one.given[0], "en") / 4 if is_spelled_out and one.given else 0,
        is_short,
    )


def _paper_features(one: Mention, other: Mention) -> tuple[float, ...]:
    ours, theirs = one.context, other.context
    return (
        sqrt(min(4, len(ours.blocks & theirs.blocks) - 1)),
        not one.workplaces.isdisjoint(other.workplaces),
        bool(ours.countries and theirs.countries) and ours.countries.isdisjoint(theirs.countries),
        bool(ours.venue) and ours.venue == theirs.venue,
        sqrt(min(9, len(ours.words & theirs.words))),
        sqrt(min(9, len(ours.references & theirs.references))),
    )
