"""Describes how two mentions of a like name are alike, for the weights in `namesakes.json`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import log10, sqrt

from kg.ingest.entities.mentions import Mention, Name, can_be_one
from kg.ingest.entities.weights import Features

# Pairs grow with the square of a block, so each mention meets only this many that follow it.
_REACH = 40
# On the Zipf scale, plus the logarithm of the corpus's mentions: below it, namesakes are unlikely.
_COMMON_NAME = 7.5
_CAREER_YEARS = 25


def blocks_of(mentions: Sequence[Mention]) -> list[list[int]]:
    blocks = defaultdict(list)
    for item, mention in enumerate(mentions):
        blocks[mention.name.block].append(item)
    return [block for block in blocks.values() if len(block) > 1]


def pairs_of(mentions: Sequence[Mention], block: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Yield the pairs whose names fit, of those that are near in name or in workplace."""
    entries = [(mentions[i].name, sorted(mentions[i].workplaces), i) for i in block]
    orders = [sorted(entries)]
    if len(block) > _REACH:
        orders.append(sorted(entries, key=lambda entry: entry[1]))
    for order in orders:
        for at, (name, _, one) in enumerate(order, 1):
            for other_name, _, other in order[at : at + _REACH]:
                if mentions[one].paper != mentions[other].paper and can_be_one(name, other_name):
                    yield one, other


def features_of(one: Mention, other: Mention) -> Features:
    ours, theirs = one.context, other.context
    has_countries = bool(ours.countries and theirs.countries)
    return _name_features(one.name, other.name) | {
        "coauthors": sqrt(min(4, shared_coauthors(one, other))),
        "employer": not one.workplaces.isdisjoint(other.workplaces),
        "other_country": has_countries and ours.countries.isdisjoint(theirs.countries),
        "venue": not ours.venues.isdisjoint(theirs.venues),
        "words": sqrt(min(9, len(ours.words & theirs.words))),
        "references": sqrt(min(9, len(ours.references & theirs.references))),
    }


def shared_coauthors(one: Mention, other: Mention) -> int:
    return len((one.context.blocks & other.context.blocks) - {one.name.block, other.name.block})


def name_suffices(one: Mention, other: Mention, mentions: int) -> bool:
    """Tell whether two mentions have one name, too rare for a corpus of this size to hold twice."""
    name = _name_features(one.name, other.name)
    ours, theirs = one.context.year, other.context.year
    is_at_odds = bool(
        one.workplaces and other.workplaces and one.workplaces.isdisjoint(other.workplaces)
    )
    is_at_odds |= bool(ours and theirs and abs(ours - theirs) > _CAREER_YEARS)
    is_short = name["one_syllable"]
    commonness = 4 * name["family_frequency"] + log10(mentions) + 1 - name["spelled_out"]
    is_rare = commonness + is_at_odds + 2 * is_short < _COMMON_NAME
    return bool(name["same_spelling"]) and not (is_short and is_at_odds) and is_rare


@lru_cache(maxsize=50_000)
def _name_features(one: Name, other: Name) -> dict[str, float]:
    from wordfreq import zipf_frequency

    is_spelled_out = (one.is_spelled_out and other.is_spelled_out) or not one.given
    is_same = "".join(one.given) == "".join(other.given)
    given = one.given[0] if is_spelled_out and one.given else ""
    return {
        "spelled_out": is_spelled_out,
        "same_spelling": is_same,
        "second_name": min(len(one.given), len(other.given)) > 1,
        "length_differs": len(one.given) != len(other.given) and not is_same,
        "family_frequency": zipf_frequency(one.family, "en") / 4,
        "given_frequency": zipf_frequency(given, "en") / 4,
        "one_syllable": one.is_one_syllable,
    }
