"""Tells from their content whether two records describe one work."""

import re
from enum import IntEnum
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from kg.importers.records import Paper
from kg.ingest import keys
from kg.ingest.shared_ids import MADE_UP, bare, is_local

_NUMBER = re.compile(r".*\d.*|[ivx]+")
_MOST_TITLE_WORDS = 60


class Titles(IntEnum):
    """How alike two titles are."""

    UNLIKE = 0
    SIMILAR = 1  # most words are shared
    AMENDED = 2  # by a mended typing error, a subtitle or a few more words
    SAME = 3


class Agreement(NamedTuple):
    """Whether two records agree on each field. None where one of them is silent."""

    author: bool | None
    year: bool | None
    page: bool | None
    abstract: bool | None
    ids: bool | None  # those that hold beyond one file

    @property
    def conflicts(self) -> int:
        return self.count(False)


def compare_titles(one: str, other: str) -> Titles:
    if one == other:
        return Titles.SAME
    short, long = sorted((keys.words(t)[:_MOST_TITLE_WORDS] for t in (one, other)), key=len)
    if "".join(short) == "".join(long):
        return Titles.SAME
    if all(any(map(_NUMBER.fullmatch, {*a} - {*b})) for a, b in ((short, long), (long, short))):
        return Titles.UNLIKE  # parts I and II
    shared = sum(any(_is_same_word(word, other) for other in long) for word in short)
    is_most = shared >= 0.6 * len(long)
    if shared == len(short) > 0 and (is_most or all(map(_is_same_word, short, long))):
        return Titles.AMENDED
    return Titles.SIMILAR if is_most else Titles.UNLIKE


def are_different_works(one: Paper, other: Paper, kind: str, in_one_file: bool) -> bool:
    """Whether two records that share an id of this kind are two works all the same."""
    if kind == MADE_UP or not (one.title and other.title) or one == other:
        return False
    titles, fields = compare_titles(one.title, other.title), _agreement(one, other)
    has_global_id = any(not is_local(k, id) and id == other.ids.get(k) for k, id in one.ids.items())
    if is_global := has_global_id or not is_local(kind, one.ids[kind]):
        # Databases date a paper by its first or its printed version, and translate abstracts.
        is_near = abs((one.year or 0) - (other.year or 0)) == 1
        fields = fields._replace(year=is_near or fields.year, abstract=fields.abstract or None)
    if titles is Titles.SAME:
        if keys.is_generic_title(one.title):
            return fields.conflicts > 0
        return fields.conflicts > 1 and not (is_global and fields.author)
    if titles is Titles.AMENDED:
        return fields.conflicts > (is_global and not in_one_file and fields.page is not False)
    if fields.conflicts:
        return True
    # Nothing but the titles differs: a translation, or the next chapter or row.
    if in_one_file:
        return not (fields.author and fields.page)
    if is_global:
        return "chapter" in one.type + other.type and not fields.page
    # A citation key is made of the author and the year, so those prove nothing.
    is_key = bool(one.authors) and _surname(one) in one.ids[kind].casefold()
    venues = {keys.name_key(paper.venue.name) for paper in (one, other) if paper.venue}
    is_confirmed = fields.author and fields.year and not is_key and len(venues) < 2
    return not (is_confirmed or fields.abstract or fields.page)


def is_revision(old: Paper, new: Paper, file_is_edited: bool) -> bool:
    """Whether a file that was saved over now has `new` for its `old`, though no id says so.

    In a file that has kept most of its records, one field more may have changed.
    """
    titles, fields = compare_titles(old.title, new.title), _agreement(old, new)
    if fields.ids is False:
        return False
    if keys.is_generic_title(old.title):
        return titles is Titles.SAME and file_is_edited and not fields.conflicts
    if titles is Titles.SAME:
        return fields.conflicts <= file_is_edited
    if titles is Titles.AMENDED:
        return not fields.conflicts and (file_is_edited or any(fields))
    is_confirmed = fields.abstract or (titles is Titles.SIMILAR and fields.author)
    return file_is_edited and bool(is_confirmed) and not fields.conflicts


def _agreement(one: Paper, other: Paper) -> Agreement:
    pages = keys.number(one.page), keys.number(other.page)
    same_ids = [
        bare(id) == bare(other.ids[kind])
        for kind, id in one.ids.items()
        if kind in other.ids and not is_local(kind, id)
    ]
    return Agreement(
        _have_one_first_author(one, other),
        one.year == other.year if one.year and other.year else None,
        pages[0] == pages[1] if all(pages) else None,
        _have_one_abstract(one, other),
        all(same_ids) if same_ids else None,
    )


def _have_one_first_author(one: Paper, other: Paper) -> bool | None:
    if not (one.authors and other.authors):
        return None
    mine, theirs = (keys.without_suffix(paper.authors[0].name) for paper in (one, other))
    if {*mine.given, *mine.family} == {*theirs.given, *theirs.family}:
        return True
    surname, other_surname = _surname(one), _surname(other)
    if surname.isascii() != other_surname.isascii():
        return None  # two scripts
    is_shared = fuzz.ratio(surname, other_surname) >= 80 or {*mine.family} & {*theirs.family}
    short, long = sorted(("".join(name.given[:1]) for name in (mine, theirs)), key=len)
    return bool(is_shared) and (long.startswith(short) or _is_same_word(short, long))


def _surname(paper: Paper) -> str:
    return "".join(keys.without_suffix(paper.authors[0].name).family[-1:])


def _have_one_abstract(one: Paper, other: Paper) -> bool | None:
    mine, theirs = set(keys.words(one.abstract)), set(keys.words(other.abstract))
    if not (mine and theirs):
        return None
    overlap = len(mine & theirs) / min(len(mine), len(theirs))
    return True if overlap >= 0.9 and len(mine) > 2 else False if overlap < 0.7 else None


def _is_same_word(one: str, other: str) -> bool:
    """But for one slip of the keys. In a short word, another letter makes another word."""
    if one == other or OSA.distance(one, other, score_cutoff=1) > 1 or _NUMBER.fullmatch(one):
        return one == other
    return max(len(one), len(other)) > 4 or sorted(one) == sorted(other)
