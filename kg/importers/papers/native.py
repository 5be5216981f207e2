"""kg's own JSON Lines: papers and Wikipedia pages."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from kg.importers import values
from kg.importers.identifiers import canonical_id, concept_id, paper_ids
from kg.importers.json_files import Json, listed, read_objects
from kg.importers.papers.columns import Leftovers
from kg.importers.records import Author, Institution, Item, Page, Paper, Subject, Venue
from kg.importers.source import Source
from kg.importers.values import clean, unique, web_site
from kg.text.languages import language_code

_PAPER_FIELDS = frozenset(
    ("id", "abstract", "year", "doi", "venue", "authors", "references", "keywords", "subjects")
)
_IDS = ("id", "doi", "pmid")
_OTHER_NAMES = {"text": "abstract", "publication_year": "year", "journal": "venue"}


def read_papers(source: Source) -> Iterator[Item]:
    return _read(source, pages=False)


def read_pages(source: Source) -> Iterator[Item]:
    return _read(source, pages=True)


def is_page(record: Json) -> bool:
    """Tell whether a record is surely a page. For a bare title, the rest of the file decides."""
    if "links" in record or "types" in record or "redirect" in record or "text" in record:
        return (record.keys() & _PAPER_FIELDS) <= ({"id"} if _is_wiki(record) else set())
    return False


def renamed(record: Json, columns: dict[str, str]) -> Json:
    if "title" not in record:
        record = {key.strip().lower(): value for key, value in record.items()} | record
    if columns:
        record = record | {field: record.get(header) for field, header in columns.items()}
    return record


def _is_wiki(record: Json) -> bool:
    return "links" in record or "wiki" in str(record.get("url"))


def _read(source: Source, pages: bool) -> Iterator[Item]:
    used = {*_PARSERS, *_OTHER_NAMES, *_IDS, "title", *source.options.columns.values()}
    leftovers = Leftovers("Fields")

    def convert(record: Json) -> Item:
        record = renamed(record, source.options.columns)
        if not (title := clean(record.get("title"))):
            raise ValueError("it has no title")
        if is_page(record) or (pages and _PAPER_FIELDS.isdisjoint(record)):
            return _page(title, record)
        if not used.issuperset(record):
            for name in record:
                if name not in used and name.strip().lower() not in used:
                    leftovers.see(name, str(record[name] or ""))
        return _paper(title, record)

    yield from read_objects(source, convert)
    yield from leftovers.notes()


def _page(title: str, record: Json) -> Page:
    return Page(
        title,
        text=clean(record.get("text")),
        types=unique(map(clean, listed(record.get("types")))),
        links=unique(map(clean, listed(record.get("links")))),
        redirect=clean(record.get("redirect")),
        disambiguation=record.get("disambiguation") is True,
        parents=unique(map(clean, listed(record.get("parents")))),
        site=web_site(clean(record.get("site"))),
    )


def _paper(title: str, record: Json) -> Paper:
    # Absent fields cost nothing, which matters for millions of bare titles.
    fields = {
        field: parse(value)
        for field, value in record.items()
        if value is not None and (parse := _PARSERS.get(field))
    }
    for other in _OTHER_NAMES.keys() & record.keys():
        if (field := _OTHER_NAMES[other]) not in fields and isinstance(record[other], str | int):
            fields[field] = _PARSERS[field](record[other])
    ids = {kind: clean(record[kind]) for kind in _IDS if kind in record}
    return Paper(paper_ids(**ids), title, **fields)


def _named(value: Any) -> Json:
    return value if isinstance(value, dict) else {"name": value}


def _venue(value: Any) -> Venue | None:
    venue = _named(value)
    id = clean(venue.get("id"))
    return values.venue(venue.get("name") or id, venue.get("kind"), id, listed(venue.get("issns")))


def _author(value: Any) -> Author | None:
    person = _named(value)
    id = clean(person.get("id"))
    places = (
        Institution(name, clean(place.get("id")), clean(place.get("country")))
        for place in map(_named, listed(person.get("institutions")))
        if (name := clean(place.get("name")))
    )
    return values.author(person.get("name") or id, id, person.get("orcid"), places)


def _subject(value: Any) -> Subject | None:
    return _subject_of(clean(value.get("id") or value.get("uri") if type(value) is dict else value))


@lru_cache(maxsize=100_000)
def _subject_of(text: str) -> Subject | None:
    id = concept_id(text)
    return Subject(id) if id else None


def _items(value: Any) -> list[Any]:
    return value.split("; ") if isinstance(value, str) else listed(value)


_PARSERS: dict[str, Any] = {
    "abstract": clean,
    "year": values.year,
    "type": values.document_type,
    "cited_by": values.count,
    "retracted": lambda value: value is True,
    "language": lambda value: language_code(clean(value)),
    "venue": _venue,
    "authors": lambda value: values.authors(map(_author, _items(value))),
    "keywords": lambda value: unique(map(clean, _items(value))),
    "subjects": lambda value: unique(map(_subject, _items(value))),
    "references": lambda value: unique(canonical_id(clean(id)) for id in _items(value)),
}
