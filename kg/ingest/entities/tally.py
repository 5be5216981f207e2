"""Counts the spellings of institutions and venues, which is all that joining them needs."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

import msgspec

from kg.importers.records import Institution, Paper, Venue
from kg.ingest.keys import person_key
from kg.ingest.paper_rows import institutions_of
from kg.ingest.source_records import distinct
from kg.text.institutions import COMMON, acronyms_in, institution_key, name_words, spells

_MOST_STAFF = 300
# Vendors name these beside their members.
_UMBRELLA = re.compile(r"\bSystem\b|\bDomain$|Knowledge Bank|^Helmholtz Association")

_Saved = tuple[list[tuple[Institution, int, list[int], dict[str, int]]], list[tuple[Venue, int]]]


class Tally:
    """The number of papers with each spelling, its vendor's names, and hashes of its people."""

    def __init__(self, papers: Iterable[Paper]) -> None:
        self.institutions: Counter[Institution] = Counter()
        self.venues: Counter[Venue] = Counter()
        self.staff: defaultdict[Institution, set[int]] = defaultdict(set)
        self._unified: defaultdict[Institution, Counter[str]] = defaultdict(Counter)
        for paper in papers:
            if paper.venue:
                self.venues[paper.venue] += 1
            if places := distinct(institutions_of(paper)):
                self.institutions.update(places)
                # Two addresses of one person on one paper are rarely one institution.
                for person in (each for each in paper.authors if len(each.institutions) == 1):
                    name = zlib.crc32(person_key(person.name).encode())
                    self._employ(person.institutions[0], [name])
                for place, unified, is_sure in _aligned(places, paper.unified_institutions):
                    self._unified[place][unified] += 1 + is_sure

    def unified_name(self, spelling: Institution) -> str:
        """Return the vendor's name for a spelling, if most of the papers that say agree on one."""
        votes = self._unified.get(spelling) or Counter({"": 1})
        name = min(votes, key=lambda name: (-votes[name], name))
        return name if 2 * votes[name] > max(votes.total(), 2) else ""

    def save(self, spellings: list[Institution | Venue]) -> str:
        """Return the counts of these spellings as text, which `load` adds to another tally."""
        places = [s for s in spellings if isinstance(s, Institution)]
        saved: _Saved = (
            [(p, self.institutions[p], sorted(self.staff[p]), self._unified[p]) for p in places],
            [(venue, self.venues[venue]) for venue in spellings if isinstance(venue, Venue)],
        )
        return msgspec.json.encode(saved).decode()

    def load(self, text: str) -> list[Institution | Venue]:
        """Add what `save` returned, and return its spellings."""
        places, venues = msgspec.json.decode(text, type=_Saved)
        for place, uses, staff, unified in places:
            self._unified[place].update(unified)
            self.institutions[place] += uses
            self._employ(place, staff)
        self.venues.update(dict(venues))
        return [*(entry[0] for entry in places), *dict(venues)]

    def _employ(self, place: Institution, people: list[int]) -> None:
        self.staff[place].update(people[: _MOST_STAFF - len(self.staff[place])])


def _aligned(
    places: list[Institution], unified: Sequence[str]
) -> Iterator[tuple[Institution, str, bool]]:
    """Yield each address with its vendor's name, and whether that is more than a guess.

    A paper's names come in no matching order: an address has none, or one, or several.
    """
    if names := [name for name in unified if not _UMBRELLA.search(name)]:
        best = [max((_likeness(place, name), name) for name in names) for place in places]
        found = [name if likeness > 0.5 else "" for likeness, name in best]
        # One that is left on each side may be a translation of the other.
        spare = [name for name in names if name not in found]
        guess = spare[0] if len(spare) == found.count("") == 1 else ""
        for place, name in zip(places, found, strict=True):
            yield place, name or guess, bool(name) or len(places) == 1


def _likeness(place: Institution, name: str) -> float:
    """Return the share of their words that an address and a name have in common."""
    ours = {word[:5] for word in institution_key(place.name)}
    theirs = {word[:5] for word in institution_key(re.sub(r", [A-Z]+$", "", name))}
    words = tuple(name_words(name))
    if len(ours) == 1 and any(a in words or spells(a, words) for a in acronyms_in(place.name)):
        return 1 - len(words) / 100
    ours |= theirs & {word[:5] for word in institution_key(place.city)}
    weight = {word: 0.5 if word in COMMON else 1 for word in ours | theirs}
    return sum(map(weight.__getitem__, ours & theirs)) / sum(weight.values())
