"""arXiv's metadata snapshot."""

from kg.importers import values
from kg.importers.identifiers import paper_ids
from kg.importers.json_files import Json, dig, listed
from kg.importers.papers import citations
from kg.importers.papers.people import split_names
from kg.importers.records import Paper
from kg.importers.values import clean
from kg.text.tex import without_tex


def paper(record: Json) -> Paper:
    if not (title := clean(without_tex(record.get("title") or ""))):
        raise ValueError("it has no title")
    names = [values.family_first(*name[:2]) for name in listed(record.get("authors_parsed"))]
    names = names or split_names(clean(record.get("authors")))
    published = citations.source_parts(clean(record.get("journal-ref")))
    return Paper(
        paper_ids(arxiv=clean(record.get("id")), doi=citations.find_doi(clean(record.get("doi")))),
        title,
        clean(without_tex(record.get("abstract") or "")),
        year=values.year(dig(record, "versions", 0, "created"), record.get("update_date")),
        type="article" if record.get("journal-ref") else "preprint",
        volume=published.get("volume", ""),
        page=published.get("page", ""),
        venue=values.venue(published.get("venue"), "journal"),
        authors=values.authors(values.author(without_tex(name)) for name in names),
    )
