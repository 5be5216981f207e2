"""Compares two records field by field, and tells whether those with one id are one work."""

import re
from enum import IntEnum
from itertools import product
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from kg.importers.records import Paper
from kg.ingest import keys
from kg.ingest.shared_ids import MADE_UP, bare, is_local
from kg.text.languages import detect

_NUMBER = re.compile(r".*\d.*|[ivx]+")
_MOST_TITLE_WORDS = 60


class Titles(IntEnum):
    """How alike two titles are."""

    UNLIKE = 0
    SIMILAR = 1  # most words are shared
    AMENDED = 2  # by a subtitle or a few more words
    SPELLED = 3  # a long title with a typing error
    SAME = 4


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
    pairs = product(keys.plain_titles(one), keys.plain_titles(other))
    return max(_compare_words(*sorted(pair, key=lambda t: (len(t), t))) for pair in pairs)


def _compare_words(short: list[str], long: list[str]) -> Titles:
    letters, more_letters = "".join(short), "".join(long)
    if letters == more_letters:
        return Titles.SAME
    short, long = short[:_MOST_TITLE_WORDS], long[:_MOST_TITLE_WORDS]
    if all(any(map(_NUMBER.fullmatch, {*a} - {*b})) for a, b in ((short, long), (long, short))):
        return Titles.UNLIKE  # parts I and II
    shared = sum(any(_is_same_word(word, other) for other in long) for word in short)
    is_most = shared >= 0.6 * len(long)
    is_start = bool(short) and all(map(_is_same_word, short, long))
    if is_start and len(short) == len(long) > 4 and OSA.distance(letters, more_letters) == 1:
        return Titles.SPELLED
    if (
        is_start
        or (shared == len(short) and is_most)
        or (len(short) > 4 and letters in more_letters)
    ):
        return Titles.AMENDED
    return Titles.SIMILAR if is_most else Titles.UNLIKE


def is_translation(one: Paper, other: Paper) -> bool:
    """Tell whether the titles are in two languages, and the same people wrote both."""
    languages = {detect(paper.title.lower()) for paper in (one, other)}
    return len(languages - {""}) == 2 and len(one.authors) == len(other.authors) > 0


def are_different_works(one: Paper, other: Paper, kind: str, in_one_file: bool) -> bool:
    """Tell whether two records that share an id of this kind are two works all the same."""
    if kind == MADE_UP or not (one.title and other.title) or one == other:
        return False
    titles, fields = compare_titles(one.title, other.title), agreement(one, other)
    has_global_id = any(not is_local(k, id) and id == other.ids.get(k) for k, id in one.ids.items())
    if is_global := has_global_id or not is_local(kind, one.ids[kind]):
        # Databases date a paper by its first or its printed version, and translate abstracts.
        is_near = abs((one.year or 0) - (other.year or 0)) == 1
        fields = fields._replace(year=is_near or fields.year, abstract=fields.abstract or None)
    if titles is Titles.SAME:
        if keys.is_generic_title(one.title):
            return fields.conflicts > 0
        return fields.conflicts > 1 and not (is_global and fields.author)
    if titles >= Titles.AMENDED:
        return fields.conflicts > (is_global and not in_one_file and fields.page is not False)
    if is_global and fields.author and fields.page is False and is_translation(one, other):
        fields = fields._replace(page=None)  # each edition of the journal has its own pages
    if fields.conflicts:
        return True
    # Nothing but the titles differs: a translation, or the next chapter or row.
    if in_one_file:
        return not (fields.author and fields.page)
    if is_global:
        return "chapter" in one.type + other.type and not fields.page
    # A citation key is made of the author and the year, so those prove nothing.
    is_key = keys.surname(one) in one.ids[kind].casefold()
    venues = {keys.name_key(paper.venue.name) for paper in (one, other) if paper.venue}
    is_confirmed = fields.author and fields.year and not is_key and len(venues) < 2
    return not (is_confirmed or fields.abstract or fields.page)


def is_revision(old: Paper, new: Paper, file_is_edited: bool) -> bool:
    """Tell whether a file that was saved over has `new` for its `old`, though no id says so.

    In a file that has kept most of its records, one field more may have changed.
    """
    titles, fields = compare_titles(old.title, new.title), agreement(old, new)
    if fields.ids is False:
        return False
    if keys.is_generic_title(old.title):
        return titles is Titles.SAME and file_is_edited and not fields.conflicts
    if titles is Titles.SAME:
        return fields.conflicts <= file_is_edited
    if titles >= Titles.AMENDED:
        return not fields.conflicts and (file_is_edited or any(fields))
    is_confirmed = fields.abstract or (titles is Titles.SIMILAR and fields.author)
    return file_is_edited and bool(is_confirmed) and not fields.conflicts


def agree(one: object, other: object) -> bool | None:
    """Tell whether two values are equal, or return None if either is missing."""
    return one == other if one and other else None


def agreement(one: Paper, other: Paper) -> Agreement:
    same_ids = [
        bare(id) == bare(other.ids[kind])
        for kind, id in one.ids.items()
        if kind in other.ids and not is_local(kind, id)
    ]
    return Agreement(
        is_one_person(one.authors[0].name, other.authors[0].name)
        if one.authors and other.authors
        else None,
        agree(one.year, other.year),
        agree(keys.number(one.page), keys.number(other.page)),
        _have_one_abstract(one, other),
        all(same_ids) if same_ids else None,
    )


def is_one_person(name: str, other_name: str) -> bool | None:
    """Tell whether two names fit one author, even with parts swapped. None for two scripts."""
    one, other = keys.without_suffix(name), keys.without_suffix(other_name)
    surnames = "".join(one.family[-1:]), "".join(other.family[-1:])
    if surnames[0].isascii() != surnames[1].isascii():
        return None
    mine, theirs = ({*name.given, *name.family} for name in (one, other))
    shared = {word for word in mine & theirs & {*one.family, *other.family} if len(word) > 1}
    if (
        {*one.family} & {*other.family}
        or fuzz.ratio(*surnames) >= 80
        or fuzz.ratio("".join(one.family), "".join(other.family)) >= 80
    ):
        short, long = sorted(("".join(name.given[:1]) for name in (one, other)), key=len)
        if long.startswith(short) or _is_same_word(short, long):
            return True
    if one.family == other.family or not shared:
        return mine == theirs
    # One database took a part of the surname for a given name. The rest must fit as initials do.
    rests = product(mine - shared, theirs - shared)
    return (
        mine <= theirs
        or theirs <= mine
        or any(a.startswith(b) or b.startswith(a) for a, b in rests)
    )


def _have_one_abstract(one: Paper, other: Paper) -> bool | None:
    mine, theirs = set(keys.words(one.abstract)), set(keys.words(other.abstract))
    if not (mine and theirs):
        return None
    overlap = len(mine & theirs) / min(len(mine), len(theirs))
    return True if overlap >= 0.9 and len(mine) > 2 else False if overlap < 0.7 else None


def _is_same_word(one: str, other: str) -> bool:
    """Allow one typing error, except in a short word, where it makes another word."""
    if one == other or OSA.distance(one, other, score_cutoff=1) > 1 or _NUMBER.fullmatch(one):
        return one == other
    return max(len(one), len(other)) > 4 or sorted(one) == sorted(other)
