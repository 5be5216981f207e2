"""Tells what a column holds when no layout lists its header: by its words, and by its values."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from kg.importers import values
from kg.importers.identifiers import doi_id
from kg.importers.papers.layouts import header_key
from kg.importers.records import Unused
from kg.importers.values import clean

SAMPLE = 200  # values that a column is judged by
_LONGEST_HEADER = 100


class Sign(NamedTuple):
    """A header with one of `words` and none of `unless`, over values that mostly pass `test`."""

    words: str
    unless: str
    test: Callable[[str], object]


def _is_text(value: str) -> bool:
    return bool(re.search(r"[^\W\d_]", value)) and not re.match(r"https?:|\S+@", value)


def _is_number(value: str) -> bool:
    return values.count(value) is not None


def _is_year(value: str) -> bool:
    return 1900 <= (values.count(value) or 0) <= date.today().year + 1


_OTHER_WORKS = "ref\\w*|cit\\w+|related|book|parent|series|correction|erratum|preprint|data\\w*"
_DETAILS = "ids?|count|number|no|num|n|length|language|type|url|link|has|is|e ?mails?"
_SIGNS = {
    "title": Sign(
        "titles?",
        f"{_DETAILS}|{_OTHER_WORKS}|source|journal|conference|periodical|container|proceedings|"
        "short|abbreviated|secondary|tertiary|job|sub|venue",
        _is_text,
    ),
    "abstract": Sign("abstracts?", f"{_DETAILS}|meeting|graphical", _is_text),
    "doi": Sign("dois?", _OTHER_WORKS, doi_id),
    "pmid": Sign("pmid|pub ?med", f"{_OTHER_WORKS}|central", _is_number),
    "year": Sign(
        "year|date|yr",
        "add\\w*|access\\w*|modif\\w+|updat\\w+|export\\w*|query|search\\w*|birth|per|entry|creat\\w+|"
        "available|receiv\\w+|accept\\w+|submi\\w+|cit\\w+|since|retriev\\w+",
        values.year,
    ),
    "keywords": Sign("key ?words?", f"{_DETAILS}|plus|index\\w*|ieee|inspec|machine", _is_text),
    "affiliations": Sign(
        "affiliations?|institutions?|address(?:es)?",
        f"{_DETAILS}|correspond\\w+|reprint|publisher|fund\\w+|countr\\w+",
        _is_text,
    ),
    "authors": Sign(
        "authors?|creators?",
        f"{_DETAILS}|key ?words?|affiliations?|institutions?|address(?:es)?|orcids?|countr\\w+|"
        "correspond\\w+|first|last|position|notes?|gender|secondary|tertiary|book|cit\\w+|terms",
        _is_text,
    ),
    "venue": Sign(
        "journal|periodical|venue|conference|source title",
        f"{_DETAILS}|volume|issue|issn|date|location|sponsor|host|country|impact|rank|pages?",
        _is_text,
    ),
    "references": Sign(
        "references|refs|cites|citations",
        "count|number|num|n|by|in|incoming",
        lambda value: not _is_number(value) and re.search(r"\d", value),
    ),
    "cited_by": Sign("citations?|cited", "ref\\w*|per|year|pubs|patents?|recent|rank", _is_number),
    "type": Sign("(?:paper|document|publication|doc|pub|work) type", "ids?", _is_text),
}
_DUBLIN_CORE = {
    "subject": "keywords",
    "descriptionabstract": "abstract",
    "identifierdoi": "doi",
    "identifieruri": "id",
    "identifierissn": "issn",
    "relationispartof": "venue",
    "publicationname": "venue",
}
# Web of Science's tags for a book's DOI and for thanks, and the publisher's address in BibTeX.
_NOT_OF_THE_PAPER = {"D2", "DL", "FX", "address"}
# These need no word in the header.
_TELLING_VALUES: dict[str, Callable[[str], object]] = {"doi": doi_id, "year": _is_year}


def plainer_keys(header: str) -> list[str]:
    """Return the keys of a header without its namespace, its language or its translation.

    "dc.title[en]", "Title-题名" and "Article Title - Chinese" are all titles.
    """
    if re.search(r"[,;|\t]", header):
        return []  # a line that was split at the wrong mark
    header = re.sub(r"\[[\w-]*\]$| - [A-Z]\w+$", "", header[:_LONGEST_HEADER].strip())
    if dublin_core := re.fullmatch(r"(?:dc|dcterms|prism)[.:](.+)", header):
        own = header_key(dublin_core[1])
        return [_DUBLIN_CORE.get(own, own)]
    return [*map(header_key, re.split(r"(?<=[A-Za-z])[-_ ]?(?=[\u3400-\u9fff])", header))]


def names_a(field: str, header: str, strictly: bool = True) -> bool:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", header.partition(": ")[0]).lower()
    sign = _SIGNS[field]
    return (
        len(header) <= _LONGEST_HEADER
        and bool(re.search(rf"\b(?:{sign.words})\b", spaced))
        and not (strictly and re.search(rf"\b(?:{sign.unless})\b", spaced))
    )


def recognise(header: str, sample: Sequence[str]) -> Iterator[str]:
    """Yield the fields that a column fits, the likeliest first. `sample` has no blanks."""
    for field, sign in _SIGNS.items():
        if names_a(field, header) and _mostly(sign.test, sample):
            yield field
    if not any(names_a(field, header, strictly=False) for field in _SIGNS):
        for field, test in _TELLING_VALUES.items():
            is_varied = len(set(sample)) > (len(sample) / 2 if field == "doi" else 1)
            if is_varied and all(map(test, sample)):
                yield field


def _mostly(test: Callable[[str], object], sample: Sequence[str]) -> bool:
    return bool(sample) and sum(bool(test(value)) for value in sample) >= 0.8 * len(sample)


class Leftovers:
    """Collects the columns or tags that have values and fill no field."""

    def __init__(self, kind: str, used: Collection[str] = ()) -> None:
        self._kind, self._used = kind, used
        self._samples: defaultdict[str, list[str]] = defaultdict(list)

    def see(self, name: str, value: str) -> None:
        if value and name not in self._used and len(sample := self._samples[name]) < 20:
            sample += filter(None, [values.present(value[:2000])])

    def notes(self) -> Iterator[Unused]:
        if fits := {clean(n)[:60]: _fit(n, s) for n, s in self._samples.items() if s and clean(n)}:
            yield Unused(self._kind, fits=fits)


def _fit(name: str, sample: list[str]) -> str:
    """Return the field that a column plainly fits. A wrong hint is worse than none."""
    if name in _NOT_OF_THE_PAPER:
        return ""
    if names_a("keywords", name, strictly=False) or re.search(r"(?i)\bterms\b", name):
        return "keywords"
    is_prose = _mostly(lambda value: value.count(" ") > 60 and ". " in value, sample)
    return next(
        recognise(name, sample), "abstract" if is_prose and "fund" not in name.lower() else ""
    )
