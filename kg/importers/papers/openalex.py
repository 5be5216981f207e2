"""OpenAlex works and concepts, from the API or the snapshot."""

import json
from collections.abc import Iterator
from typing import Any

from kg.importers import values
from kg.importers.identifiers import OPENALEX, openalex_id, paper_ids
from kg.importers.json_files import Json, dig, listed, read_objects
from kg.importers.papers.addresses import institution
from kg.importers.records import Author, Concept, Institution, Item, Paper
from kg.importers.source import Source
from kg.importers.values import clean, unique
from kg.text.languages import language_code

AUTHOR_CAP = 100
_NOBODY = {OPENALEX + "A9999999999", OPENALEX + "A5317838346"}  # unresolved; deleted


def read_concepts(source: Source) -> Iterator[Item]:
    return read_objects(source, lambda record: _concept(record, source.options.language))


def author_id(text: Any) -> str:
    id = openalex_id(clean(text))
    return "" if id in _NOBODY else id


def paper(work: Json) -> Paper:
    ids = paper_ids(
        openalex=clean(work.get("id") or dig(work, "ids", "openalex")),
        doi=clean(work.get("doi") or dig(work, "ids", "doi")),
        pmid=clean(dig(work, "ids", "pmid")),
    )
    title = clean(work.get("title") or work.get("display_name"))
    if not ids.get("openalex", OPENALEX + "W").startswith(OPENALEX + "W") or not (ids or title):
        raise ValueError("it is not an OpenAlex work")
    host = dig(work, "primary_location", "source") or work.get("host_venue") or {}
    kind = values.document_type(work.get("type"))
    if kind == "article" and (
        work.get("type_crossref") == "proceedings-article" or host.get("type") == "conference"
    ):
        kind = "conference-paper"
    authorships = listed(work.get("authorships"))
    return Paper(
        ids,
        title,
        clean(_uninvert(work.get("abstract_inverted_index")) or work.get("abstract")),
        year=values.year(work.get("publication_year"), work.get("publication_date")),
        type=kind,
        cited_by=values.count(work.get("cited_by_count")),
        volume=clean(dig(work, "biblio", "volume")),
        issue=clean(dig(work, "biblio", "issue")),
        page=clean(dig(work, "biblio", "first_page")),
        last_page=clean(dig(work, "biblio", "last_page")),
        venue=values.venue(
            host.get("display_name"),
            host.get("type") or kind,
            openalex_id(clean(host.get("id"))),
            [host.get("issn_l"), *listed(host.get("issn"))],
        ),
        authors=values.authors(map(_author, authorships)),
        authors_truncated=len(authorships) == AUTHOR_CAP
        or work.get("is_authors_truncated") is True,
        countries=unique(clean(code) for a in authorships for code in listed(a.get("countries"))),
        subjects=unique(
            values.mesh_heading(clean(m.get("descriptor_name")), clean(m.get("descriptor_ui")))
            for m in listed(work.get("mesh"))
        ),
        references=unique(openalex_id(clean(id)) for id in listed(work.get("referenced_works"))),
        language=language_code(clean(work.get("language"))),
        retracted=work.get("is_retracted") is True,
    )


def _author(authorship: Json) -> Author | None:
    person = authorship.get("author") or {}
    id, printed = author_id(person.get("id")), authorship.get("raw_author_name")
    # A placeholder's name and ORCID are the placeholder's, not this author's.
    placeholder = person.get("id") and not id
    # OpenAlex leaves an address as it was printed when it knows no institution for it.
    addresses = authorship.get("raw_affiliation_strings") or authorship.get(
        "raw_affiliation_string"
    )
    places = [
        Institution(name, openalex_id(clean(place.get("id"))), clean(place.get("country_code")))
        for place in listed(authorship.get("institutions"))
        if (name := clean(place.get("display_name")))
    ] or [
        place
        for place in map(institution, map(clean, listed(addresses)))
        if place and place.country
    ]
    if placeholder:
        return values.author(printed or person.get("display_name"), institutions=places)
    return values.author(person.get("display_name") or printed, id, person.get("orcid"), places)


def _uninvert(index: Any) -> str:
    if not index or index != index:
        return ""
    index = json.loads(index) if isinstance(index, str) else dict(index)  # as Parquet holds it
    index = index.get("InvertedIndex", index)
    placed = sorted((int(at), word) for word, places in index.items() for at in listed(places))
    return " ".join(word for _, word in placed)


def _concept(record: Json, language: str) -> Concept:
    id = openalex_id(clean(record.get("id")))
    name = clean(dig(record, "international", "display_name", language) if language != "en" else "")
    if not id or not (name := name or clean(record.get("display_name"))):
        raise ValueError("it has no id or no name")
    # `ancestors` lists every level above; the nearest level holds the parents.
    ancestors = listed(record.get("ancestors"))
    nearest = max((int(each.get("level") or 0) for each in ancestors), default=0)
    parents = (each for each in ancestors if int(each.get("level") or 0) == nearest)
    return Concept(
        id,
        name,
        scheme=OPENALEX,
        definition=clean(
            dig(record, "international", "description", language) or record.get("description")
        ),
        broader=unique(openalex_id(clean(each.get("id"))) for each in parents),
    )
