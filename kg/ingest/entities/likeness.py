"""Describes how two names of institutions are alike, for the weights in `likeness.json`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from rapidfuzz.distance import OSA

from kg.ingest.entities.weights import Features
from kg.text.institutions import COMMON, FUNCTION_WORDS, UNITS, spells

_MOST_COMPARED = 25


@dataclass
class Profile:
    """What is known of the spellings that have one key in one country."""

    item: int  # the commonest of them
    key: tuple[str, ...]
    country: str
    words: tuple[str, ...]  # as written, for their initials
    uses: int = 0
    acronyms: set[str] = field(default_factory=set)
    cities: Counter[tuple[str, ...]] = field(default_factory=Counter)
    staff: set[int] = field(default_factory=set)


class Likeness(NamedTuple):
    """How two names differ.

    `dependent` can belong to only one other: it is a bare acronym, or a name that holds the other,
    as "Univ London Kings Coll" holds two.
    """

    kind: str
    features: Features
    dependent: Profile | None

    @property
    def may_be_sisters(self) -> bool:
        """Tell whether they differ as "Univ Lyon" and "Free Univ Lyon" or "Univ Lyon 2" do."""
        adds_name = self.features.get("adds behind a university, adds rare")
        return bool(adds_name) or self.kind.startswith(("adds in", "other"))

    @property
    def is_remote(self) -> bool:
        """Tell whether too little is alike for any chance to be trusted."""
        if self.kind == "other words":
            return self.features["words"] < 3 and not self.features["same acronym"]
        return self.kind == "reordered" and bool(self.features["other city"])


def candidates(profiles: Sequence[Profile]) -> Iterator[tuple[int, int]]:
    """Yield the pairs that share a rare word, an acronym or a person. Give the commonest first."""
    marks = [{word[:5] for word in p.key} | p.acronyms for p in profiles]
    holders: defaultdict[object, list[int]] = defaultdict(list)
    for number, (profile, own) in enumerate(zip(profiles, marks, strict=True)):
        starts = (profile.words, [word for word in profile.words if word not in FUNCTION_WORDS])
        for mark in {*own, *profile.staff, *("".join(w[0] for w in words) for words in starts)}:
            holders[mark].append(number)
    for number, (profile, own) in enumerate(zip(profiles, marks, strict=True)):
        rarest = sorted((len(holders[mark]), mark) for mark in own if len(holders[mark]) > 1)
        chosen = {*(mark for _, mark in rarest[:2]), *profile.acronyms, *profile.staff}
        for other in sorted({n for mark in chosen for n in holders[mark][:_MOST_COMPARED]}):
            theirs = profiles[other]
            is_near = 2 * len(own & marks[other]) > min(len(own), len(marks[other]))
            is_near = is_near or bool(
                profile.acronyms | theirs.acronyms or profile.staff & theirs.staff
            )
            if is_near and other != number and len({profile.country, theirs.country} - {""}) < 2:
                yield min(number, other), max(number, other)


def compare(one: Profile, other: Profile) -> Likeness:
    ours = [word for word in one.key if word not in other.key]
    theirs = [word for word in other.key if word not in one.key]
    near = {a: b for a in ours for b in theirs if _is_near(a, b)}
    shared = [word for word in other.key if word in one.key or word in near.values()]
    ours, theirs = [w for w in ours if w not in near], [w for w in theirs if w not in near.values()]
    if len(ours) < len(theirs):
        one, other, ours, theirs = other, one, theirs, ours
    kind, features = _difference(one, other, ours, theirs)
    rare = {word for word in shared if word not in COMMON}
    cities = one.cities.keys() & other.cities.keys()
    context = {
        "rare words": min(len(rare), 3),
        "words": min(len(shared), 6),
        "only a place": rare <= {word for city in (*one.cities, *other.cities) for word in city},
        "same city": bool(cities),
        "other city": bool(one.cities and other.cities and not cities),
    }
    # Each counts for all kinds of difference, and more or less for each.
    features |= {kind: 1} | context | {f"{kind}, {name}": x for name, x in context.items()}
    features["near words"] = len(near)
    features["same acronym"] = not one.acronyms.isdisjoint(other.acronyms)
    # An institute and its sister share people too, and one person may just have moved.
    least = 1 + (kind == "other words" and context["only a place"])
    features["shared staff"] = len(one.staff & other.staff) >= least and not kind.startswith(
        "adds in"
    )
    is_part = bool(ours and not theirs) or kind == "stated acronym"
    return Likeness(kind, features, other if kind == "acronym" else one if is_part else None)


def _difference(
    longer: Profile, shorter: Profile, extra: list[str], other: list[str]
) -> tuple[str, dict[str, float]]:
    """Name the way in which two names differ, given the words that only one of them has."""
    if not extra:
        order = [[w for w in a.key if w in b.key] for a, b in permutations((longer, shorter))]
        return "same words" if order[0] == order[1] else "reordered", {}
    if len(shorter.key) == 1 and shorter.key[0] in shorter.acronyms:
        acronym = shorter.key[0]
        if acronym in longer.acronyms or spells(acronym, longer.words):
            features: dict[str, float] = {"letters": min(len(acronym), 5)}
            return "stated acronym" if acronym in longer.acronyms else "acronym", features
    if other:
        if len(other) == 1 and other[0] in shorter.acronyms and spells(other[0], tuple(extra)):
            return "initials", {}
        rare = sum(word not in COMMON for word in extra + other)
        return "other words", {"differences": min(len(extra + other), 6), "rare ones": min(rare, 3)}
    in_city = [
        sum(n for city, n in p.cities.items() if {*extra} <= {*city}) for p in (longer, shorter)
    ]
    if any(in_city):
        return "adds a city", {"their city": in_city[1] / shorter.uses}
    is_university = "univ" in shorter.key and "univ" not in extra
    if longer.acronyms.issuperset(extra) and not (is_university and len(longer.key[0]) < 3):
        return "adds an acronym", {}
    size, own = len(shorter.key), {*shorter.key}
    starts = [at for at in range(len(longer.key)) if {*longer.key[at : at + size]} == own]
    side = "inside" if not starts else "in front" if starts[0] else "behind"
    if is_university and starts and not UNITS.isdisjoint(extra) and "hosp" not in extra:
        return "adds a unit", {}
    rare = sum(word not in COMMON for word in extra)
    if starts and starts[0] > 1 and "univ" in extra and size > 2:
        return "adds a parent", {}
    features = {f"adds {word}": 1 for word in extra if word in COMMON}
    kind = f"adds {side}" + " a university" * is_university
    return kind, features | {
        f"{kind}, adds rare": min(rare, 2),
        f"{kind}, adds one": len(extra) == 1,
    }


@lru_cache(maxsize=100_000)
def _is_near(one: str, other: str) -> bool:
    """Tell whether one word may be the other cut short, mistyped or with another ending."""
    short, long = sorted((one, other), key=len)
    if len(short) < 4 or short[0] != long[0] or short in COMMON or long in COMMON:
        return False
    is_cut = long.startswith(short) and (len(short) > 5 or len(long) < len(short) + 2)
    return is_cut or (len(long) > 5 and OSA.distance(short, long) == 1)
