"""Semantic Scholar's papers, from the Graph API or the datasets."""

from kg.importers import values
from kg.importers.identifiers import paper_ids
from kg.importers.json_files import Json, dig, listed
from kg.importers.papers.addresses import institution
from kg.importers.records import Author, Paper
from kg.importers.values import clean, unique


def paper(item: Json) -> Paper:
    item = item.get("citedPaper") or item.get("citingPaper") or item
    record = {key.lower(): value for key, value in item.items()}  # the datasets' spelling
    external = record.get("externalids") or {}
    ids = paper_ids(
        s2=clean(record.get("paperid")),
        doi=clean(external.get("DOI") or record.get("doi")),
        pmid=clean(external.get("PubMed")),
        corpusid=clean(record.get("corpusid") or external.get("CorpusId")),
    )
    title = clean(record.get("title"))
    if not (title or ids):
        raise ValueError("it has no title and no id")
    names = [clean(name) for name in listed(record.get("publicationtypes"))]
    # "Review" is a classifier's guess, which it makes of many ordinary articles.
    kind = values.document_type(*(name for name in names if name != "Review" or len(names) == 1))
    venue = record.get("publicationvenue") or {}
    return Paper(
        ids,
        title,
        clean(record.get("abstract")),
        year=values.year(record.get("year"), record.get("publicationdate")),
        type=kind,
        cited_by=values.count(record.get("citationcount")),
        volume=clean(dig(record, "journal", "volume")),
        **values.pages(dig(record, "journal", "pages")),
        venue=values.venue(
            venue.get("name") or record.get("venue") or dig(record, "journal", "name"),
            venue.get("type") or kind,
            _id(venue.get("id")),
            [venue.get("issn"), *listed(venue.get("alternate_issns"))],
        ),
        authors=values.authors(map(_author, listed(record.get("authors")))),
        references=unique(_id(each.get("paperId")) for each in listed(record.get("references"))),
        partial=not title,  # a reply holds only the fields that were asked for
    )


def _id(value: object) -> str:
    return f"s2:{clean(value)}" if value else ""


def _author(person: Json) -> Author | None:
    return values.author(
        person.get("name"),
        _id(person.get("authorId")),
        dig(person, "externalIds", "ORCID"),
        (institution(clean(address)) for address in listed(person.get("affiliations"))),
    )
