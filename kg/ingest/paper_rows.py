"""Turns the claims about a paper into the properties and edges of its node."""

from collections import defaultdict
from typing import Any

import msgspec

from kg.graph.connection import Row
from kg.importers.records import Author, Institution, Paper, Subject, Venue
from kg.ingest import keys
from kg.ingest.claims import distinct, origin
from kg.ingest.identity import Group
from kg.ingest.subjects import SubjectIndex

ORCID = "https://orcid.org/"


def paper_row(group: Group, index: SubjectIndex) -> Row:
    """Its `_digest` covers all but the origin, and tells whether an import changed anything."""
    paper = group.paper
    files_of: defaultdict[Subject, set[int]] = defaultdict(set)
    waiting = set()
    for claim in group.claims:
        for subject in claim.record.subjects:
            concepts = index.resolve(subject)
            for concept in concepts:
                files_of[concept].add(claim.file)
            if not concepts:
                waiting.add(subject.id or subject.name)
    aliases = sorted(group.ids - {group.id})
    properties = _properties(paper) | {
        "aliases": aliases or None,
        "waiting_subjects": sorted(waiting) or None,
        "_title_key": group.title_key,
    }
    subjects = sorted(files_of, key=lambda subject: (subject.id, subject.name))
    authors = list({row["id"]: row for row in map(_author_row, paper.authors)}.values())
    venue = _venue_row(paper.venue) if paper.venue else None
    content = msgspec.json.encode((properties, authors, venue, subjects))
    files_by_id: defaultdict[str, set[int]] = defaultdict(set)
    for subject in subjects:
        files_by_id[subject.id] |= files_of[subject]
    return {
        "id": group.id,
        "properties": properties | origin(group.claims) | {"_digest": keys.digest(content)},
        "authors": authors,
        "venue": venue,
        "subjects": [[id, sorted(files)] for id, files in files_by_id.items()],
        "headings": [subject for subject in subjects if subject.name],
    }


def _properties(paper: Paper) -> dict[str, Any]:
    institutions = [*paper.institutions, *(i for a in paper.authors for i in a.institutions)]
    countries = {*paper.countries, *(institution.country for institution in institutions)}
    first_author = paper.authors[0].name if paper.authors else ""
    cited = paper.cited_works
    references = {*paper.references, *(_doi_id(work.doi) for work in cited if work.doi)}
    titles = {keys.title_key(title, w.year, w.author) for w in cited for title in w.titles}
    pages = {keys.page_key(w.author, w.year, w.volume, w.page) for w in cited}
    optional = {
        "title": paper.title,
        "abstract": paper.abstract,
        "year": paper.year,
        "doi": paper.ids.get("doi", "").removeprefix("doi:").partition(" ")[0],
        "type": paper.type,
        "volume": paper.volume,
        "page": paper.page,
        "keywords": distinct(paper.keywords),
        "institutions": sorted({institution.name for institution in institutions}),
        "countries": sorted(countries - {""}),
        "authors_truncated": paper.authors_truncated,
        "_references": sorted(references),
        "_cited_keys": sorted(filter(None, titles | pages)),
        "_page_key": keys.page_key(first_author, paper.year, paper.volume, paper.page),
    }
    return {name: value or None for name, value in optional.items()} | {"cited_by": paper.cited_by}


def _doi_id(doi: str) -> str:
    return "doi:" + doi.lower().removeprefix("doi:")


def _author_row(author: Author) -> Row:
    orcid = author.orcid and ORCID + author.orcid
    return {
        "id": author.id or orcid or f"name:{keys.person_key(author.name)}",
        "name": author.name,
        "orcid": author.orcid or None,
        "institutions": [_institution_row(institution) for institution in author.institutions],
    }


def _institution_row(institution: Institution) -> Row:
    return {
        "id": institution.id or f"name:{keys.name_key(institution.name)}",
        "name": institution.name,
        "country": institution.country or None,
    }


def _venue_row(venue: Venue) -> Row:
    key = keys.name_key(venue.name or venue.id)
    return {
        "id": venue.id or f"name:{key}",
        "name": venue.name,
        "key": key,
        "kind": venue.kind if venue.kind not in ("", "unknown") else None,
        "issns": list(venue.issns),
    }
