"""Reads what stays the same in a venue's name, from year to year and from vendor to vendor."""

import re
from typing import NamedTuple

from kg.importers.records import Venue
from kg.support.shipped import shipped
from kg.text.countries import country_code
from kg.text.people import latin_words

_PATTERNS = shipped(__package__, "series.toml")
_PART = {name: re.compile(pattern, re.I | re.X) for name, pattern in _PATTERNS.items()}


class Series(NamedTuple):
    """`qualifier` is a conference's acronym, or the country after a journal's title."""

    name: str
    words: tuple[str, ...]
    qualifier: str
    is_conference: bool = False
    is_edition: bool = False


def read_series(venue: Venue) -> Series:
    name = venue.name
    is_meeting = _PART["meeting"].search(name)
    is_edition = bool(_PART["edition"].search(name))
    is_dated = is_edition and (
        _PART["proceedings"].search(name) or _PART["short_meeting"].match(name)
    )
    if not (
        is_dated or venue.kind == "conference" or (is_meeting and (is_edition or not venue.issns))
    ):
        place = _PART["place"].search(name)
        title = _PART["subtitle"].sub("", _PART["place"].sub("", name))
        return Series(name, _words(title), country_code(place[1] or "") if place else "")
    rest = _PART["edition"].sub("", name)
    rest = _PART["proceedings"].sub("", rest) if is_meeting or is_edition else rest
    rest = _PART["litter"].sub("", " ".join(rest.split())) or name
    found = _PART["acronym"].search(rest)
    words = [
        w
        for w in _words(_PART["acronym"].sub("", rest))
        if not _PART["idle_in_meetings"].fullmatch(w)
    ]
    is_bare = len(words) == 1 and words[0].upper() in rest
    acronym = "".join(latin_words("".join(found.groups(""))) if found else words * is_bare)
    return Series(rest, tuple(words or filter(None, [acronym])), acronym, True, is_edition)


def _words(name: str) -> tuple[str, ...]:
    return tuple(word for word in latin_words(name) if not _PART["idle"].fullmatch(word))
