"""Decides whether two papers that share no id are one work, and lists the doubtful pairs.

Only papers with a key in common are compared. The keys are stored and indexed, so that an import
finds the candidates for each batch without reading the other papers.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, islice
from typing import NamedTuple

from msgspec.structs import replace
from rapidfuzz import fuzz

from kg.graph.connection import Graph
from kg.importers.records import Paper
from kg.ingest import keys, likeness
from kg.ingest.likeness import Titles, agree, agreement, compare_titles, is_one_person
from kg.ingest.merging import merged
from kg.ingest.shared_ids import MADE_UP
from kg.ingest.source_records import decode

KEY_PROPERTIES = ("_title_key", "_opening_key", "_place_key")
MOST_COMPARED = 50  # of the papers with one key
_MOST_VERSIONS = 6
# A title with this many letters is seldom used twice, even by one author.
_RARE_TITLE, _UNIQUE_TITLE = 24, 40


class DoubtfulPair(NamedTuple):
    """The ids of two papers that may be one work, and what kept them apart."""

    one: str
    other: str
    reason: str


def keys_of(paper: Paper) -> dict[str, str]:
    """Return the keys by property. Each still holds when databases disagree on another field.

    A key's first letter tells a query which property to look in.
    """
    page = keys.number(paper.page)
    if paper.partial or not paper.title or not (paper.authors or page):
        return {}
    if page == "1":  # too many papers of a year begin there
        page = f"1|{keys.number(paper.volume)}"
    return _keys(paper.title, keys.surname(paper)[:4], paper.year, page)


@lru_cache(maxsize=20_000)
def _keys(title: str, surname: str, year: int | None, page: str) -> dict[str, str]:
    found = {"_place_key": f"p{surname}|{year}|{page}"} if surname and year and page else {}
    if not keys.is_generic_title(title):
        letters = "".join(keys.plain_titles(title)[0])
        if (is_rare := len(letters) >= _RARE_TITLE) or page:
            found["_title_key"] = "t" + keys.digest(
                (letters if is_rare else letters + page).encode()
            )
        if surname and year:
            found["_opening_key"] = f"o{surname}|{year}|{keys.opening(title)}"
    return found


def versions_of(paper: Paper, records: list[Paper]) -> list[Paper]:
    """Return a merged paper under the title, authors and venue of each of its records."""
    if len(records) == 1:
        return [paper]
    wordings = {
        (r.title, r.authors or paper.authors, r.venue or paper.venue): None
        for r in records
        if r.title
    }
    return [
        replace(paper, title=t, authors=a, venue=v) for t, a, v in islice(wordings, _MOST_VERSIONS)
    ]


def why_apart(one: Paper, other: Paper) -> str | None:
    """Return "" for one work, the reason for a doubtful pair, and None for two unrelated works."""
    years = abs(one.year - other.year) if one.year and other.year else None
    if years and years > 1:
        return None
    titles, fields = compare_titles(one.title, other.title), agreement(one, other)
    volume = agree(_volume(one), _volume(other))
    issue = agree(keys.number(one.issue), keys.number(other.issue))
    page, venue = fields.page, _have_one_venue(one, other)
    # Where every paper starts at page 1, or a database makes it up, that page shows nothing.
    has_page_one = "1" in (one.page, other.page)
    in_proceedings = volume is None and venue is not False and years == 0 and not has_page_one
    is_in_place = page and (volume or in_proceedings)
    is_certain = titles is Titles.SAME and page and volume
    authors = fields.author or ((venue is not False or is_in_place) and _share_authors(one, other))
    is_generic = keys.is_generic_title(one.title) or keys.is_generic_title(other.title)
    if authors is False or ((authors is None or is_generic) and not is_certain):
        return None
    if titles < Titles.SPELLED and not is_in_place:
        is_open = titles is Titles.AMENDED and page is not False and volume is not False
        return "the titles differ slightly" if is_open else None
    # One author may have several meeting abstracts on a page.
    if titles < Titles.AMENDED and not likeness.is_translation(one, other):
        return "the titles differ, on one page" if titles is Titles.SIMILAR else None

    is_long = (
        min(len("".join(keys.plain_titles(p.title)[0])) for p in (one, other)) >= _UNIQUE_TITLE
    )
    # An issue does not print one paper twice, so one of the two page numbers is a slip.
    is_slip = (
        titles is Titles.SAME and is_long and issue and len(one.authors) == len(other.authors) > 1
    )
    kinds = one.ids.keys() & other.ids.keys() - {MADE_UP}
    if volume is False:
        return "the volumes differ"
    if page is False and not (volume and (is_slip or has_page_one)):
        return "the pages differ"
    if issue is False and not (page and (is_long or not has_page_one)):
        return "the issues differ"
    # A yearly report keeps its title and its venue, and has a new abstract.
    venue = venue and (fields.abstract is not False or None)
    if years != 0 and not (volume or (is_long and (venue or fields.abstract))):
        return "the years differ"
    if venue is False and not (page or volume) and _differ_in_type(one, other):
        return "the venues differ"
    # A database has one id for a work, but a table may just number its rows.
    if kinds - {"id"} or (kinds and not (page or volume or venue)):
        return "they have different ids"
    return ""


def doubtful_pairs(graph: Graph) -> Iterator[DoubtfulPair]:
    """Yield the pairs of papers that look like one work, and that the import did not merge."""
    seen = set()
    for row in graph.stream("ingest/lookalikes", keys=KEY_PROPERTIES, most=MOST_COMPARED):
        papers = {id: merged(decode(sources, Paper)) for id, sources in sorted(row["papers"])}
        for pair in combinations(papers, 2):
            if pair not in seen and (reason := why_apart(*map(papers.__getitem__, pair))):
                seen.add(pair)
                yield DoubtfulPair(*pair, reason)


def _differ_in_type(one: Paper, other: Paper) -> bool:
    kinds = {paper.type.replace("review", "article") for paper in (one, other)}
    return len(kinds - {"", "other"}) == 2


def _volume(paper: Paper) -> str:
    """Return the volume's number. Scopus gives the year where it knows no volume."""
    return "" if (number := keys.number(paper.volume)) == str(paper.year) else number


def _share_authors(one: Paper, other: Paper) -> bool | None:
    """Tell whether the first author of each is among the other's: databases reorder them."""
    if not (one.authors and other.authors):
        return None
    return all(
        any(is_one_person(mine.authors[0].name, author.name) for author in theirs.authors[:20])
        for mine, theirs in ((one, other), (other, one))
    )


def _have_one_venue(one: Paper, other: Paper) -> bool | None:
    """Tell whether one name is the other, or a part, an abbreviation or the acronym of it."""
    if not (one.venue and other.venue):
        return None
    if {*one.venue.issns} & {*other.venue.issns}:
        return True
    names = ([w for w in keys.plain_words(v.name) if w.isalpha()] for v in (one.venue, other.venue))
    short, long = sorted(names, key=lambda name: (len("".join(name)), name))
    rest = iter(long)
    return bool(short) and (
        all(any(word.startswith(start) for word in rest) for start in short)
        or any(
            "".join(w[0] for w in a) in b for a, b in ((short, long), (long, short)) if len(a) > 2
        )
        or fuzz.ratio(" ".join(short), " ".join(long)) >= 90
    )
