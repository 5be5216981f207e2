"""Turns the claims about a paper into the properties and edges of its node."""

from collections import defaultdict
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import astuple

from kg.graph.connection import Row
from kg.importers.records import Author, Institution, Paper, Subject, Venue
from kg.ingest import keys
from kg.ingest.claims import distinct, origin
from kg.ingest.identity import Group
from kg.ingest.subjects import SubjectIndex

ORCID = "https://orcid.org/"


class PaperRow(NamedTuple):
    id: str
    digest: str  # of all but the origin: it tells whether an import changed anything
    properties: Row
    authors: list[Author]
    venue: Venue | None
    subjects: dict[str, set[int]]  # the files that gave each
    headings: list[Subject]  # the subjects that no vocabulary defines

    @property
    def cited_as(self) -> list[str]:
        made = filter(None, (self.properties["_title_key"], self.properties["_page_key"]))
        return [self.id, *(self.properties["aliases"] or ()), *made]


def paper_row(group: Group, index: SubjectIndex) -> PaperRow:
    paper = group.paper
    files_of: defaultdict[str, set[int]] = defaultdict(set)
    headings, waiting = set(), set()
    for claim in group.claims:
        for subject in claim.record.subjects:
            concepts = index.resolve(subject)
            for concept in concepts:
                files_of[concept.id].add(claim.file)
                if concept.name:
                    headings.add(concept)
            if not concepts:
                waiting.add(subject.id or subject.name)
    properties = _properties(paper) | {
        "id": group.id,
        "aliases": sorted(group.ids - {group.id}) or None,
        "waiting_subjects": sorted(waiting) or None,
        "_title_key": group.title_key,
    }
    authors = list({_author_id(author): author for author in paper.authors}.values())
    subjects, named = dict(sorted(files_of.items())), sorted(headings, key=astuple)
    content = (properties, authors, paper.venue, list(subjects), named)
    digest = keys.digest(msgspec.json.encode(content))
    properties |= origin(group.claims) | {"_digest": digest}
    return PaperRow(group.id, digest, properties, authors, paper.venue, subjects, named)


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


def _author_id(author: Author) -> str:
    orcid = author.orcid and ORCID + author.orcid
    return author.id or orcid or f"name:{keys.person_key(author.name)}"


def author_row(author: Author) -> Row:
    row: Row = {"id": _author_id(author), "name": author.name}
    if author.orcid:
        row["orcid"] = author.orcid
    if author.institutions:
        row["institutions"] = list(map(_institution_row, author.institutions))
    return row


def _institution_row(institution: Institution) -> Row:
    return {
        "id": institution.id or f"name:{keys.name_key(institution.name)}",
        "name": institution.name,
        "country": institution.country or None,
    }


def venue_row(venue: Venue) -> Row:
    key = keys.name_key(venue.name or venue.id)
    return {
        "id": venue.id or f"name:{key}",
        "name": venue.name,
        "key": key,
        "kind": venue.kind if venue.kind not in ("", "unknown") else None,
        "issns": list(venue.issns),
    }
