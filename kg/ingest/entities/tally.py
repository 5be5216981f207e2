"""Counts the spellings of institutions and venues, which is all that joining them needs."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable

import msgspec

from kg.importers.records import Institution, Paper, Venue
from kg.ingest.keys import person_key
from kg.ingest.paper_rows import institutions_of

_MOST_STAFF = 300

_Saved = tuple[list[tuple[Institution, int, list[int]]], list[tuple[Venue, int]]]


class Tally:
    """The number of papers with each spelling, and hashes of some names of the people under it."""

    def __init__(self, papers: Iterable[Paper]) -> None:
        self.institutions: Counter[Institution] = Counter()
        self.venues: Counter[Venue] = Counter()
        self.staff: defaultdict[Institution, set[int]] = defaultdict(set)
        for paper in papers:
            if paper.venue:
                self.venues[paper.venue] += 1
            if places := institutions_of(paper):
                self.institutions.update({*places})
                for person in paper.authors:
                    for place in person.institutions:
                        self._employ(place, [zlib.crc32(person_key(person.name).encode())])

    def save(self, spellings: list[Institution | Venue]) -> str:
        """Return the counts of these spellings as text, which `load` adds to another tally."""
        places = [s for s in spellings if isinstance(s, Institution)]
        saved: _Saved = (
            [(place, self.institutions[place], sorted(self.staff[place])) for place in places],
            [(venue, self.venues[venue]) for venue in spellings if isinstance(venue, Venue)],
        )
        return msgspec.json.encode(saved).decode()

    def load(self, text: str) -> list[Institution | Venue]:
        """Add what `save` returned, and return its spellings."""
        places, venues = msgspec.json.decode(text, type=_Saved)
        for place, uses, staff in places:
            self.institutions[place] += uses
            self._employ(place, staff)
        self.venues.update(dict(venues))
        return [*(place for place, _, _ in places), *dict(venues)]

    def _employ(self, place: Institution, people: list[int]) -> None:
        self.staff[place].update(people[: _MOST_STAFF - len(self.staff[place])])
