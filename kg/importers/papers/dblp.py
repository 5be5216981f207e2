"""The results of DBLP's search API."""

from kg.importers import values
from kg.importers.identifiers import paper_ids
from kg.importers.json_files import Json, dig, listed
from kg.importers.records import Author, Paper
from kg.importers.values import clean

_TYPES = {"Informal and Other Publications": "preprint", "Books and Theses": "book"}


def paper(hit: Json) -> Paper:
    record = hit["info"]
    if not (title := clean(record.get("title"))):
        raise ValueError("it has no title")
    kind = _TYPES.get(record.get("type")) or values.document_type(record.get("type"))
    return Paper(
        paper_ids(dblp=clean(record.get("key")), doi=clean(record.get("doi"))),
        title.removesuffix("."),  # DBLP ends every title with one
        year=values.year(record.get("year")),
        type=kind,
        volume=clean(record.get("volume")),
        issue=clean(record.get("number")),
        **values.pages(record.get("pages")),
        venue=values.venue(dig(listed(record.get("venue")), 0), kind),
        authors=values.authors(map(_author, listed(dig(record, "authors", "author")))),
    )


def _author(person: Json | str) -> Author | None:
    if isinstance(person, str):
        return values.author(person)
    return values.author(person.get("text"), f"dblp:{person['@pid']}" if "@pid" in person else "")
