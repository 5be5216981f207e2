"""Crossref's works, and CSL JSON (Zotero's), which has the same shape."""

import re
from typing import Any

from kg.importers import values
from kg.importers.cleaning import prose
from kg.importers.identifiers import doi_id, paper_ids
from kg.importers.json_files import Json, dig, listed
from kg.importers.papers.addresses import institution
from kg.importers.papers.citations import free_reference
from kg.importers.records import Author, CitedWork, Paper
from kg.importers.values import clean, unique

_DATES = ("issued", "published", "published-print", "published-online", "posted", "approved")
_HEADING = re.compile(r"^\s*<(jats:)?title>[^<]*</(jats:)?title>")


def paper(work: Json) -> Paper:
    noted = re.search(r"PMID: *(\d+)", clean(work.get("note")))
    ids = paper_ids(doi=clean(work.get("DOI")), pmid=clean(work.get("PMID") or dig(noted, 1)))
    title, subtitle = (clean(_first(work.get(name))) for name in ("title", "subtitle"))
    if not (title or ids):
        raise ValueError("it has no title and no DOI")
    kind = values.document_type(work.get("type"))
    references = listed(work.get("reference"))
    dates = (
        dig(work, name, *path)
        for name in _DATES
        for path in (("date-parts", 0, 0), ("raw",), ("literal",))
    )
    return Paper(
        ids,
        f"{title.rstrip(':')}: {subtitle}" if title and subtitle not in title else title,
        clean(_HEADING.sub("", clean(work.get("abstract")))),
        year=values.year(*dates),
        type=kind,
        cited_by=values.count(work.get("is-referenced-by-count")),
        volume=clean(work.get("volume")),
        issue=clean(work.get("issue")),
        **values.pages(work.get("page") or work.get("article-number")),
        venue=values.venue(
            _first(work.get("container-title")), kind, issn=listed(work.get("ISSN"))
        ),
        authors=values.authors(map(_author, listed(work.get("author")))),
        keywords=values.keywords(clean(work.get("keyword"))),
        references=unique(doi_id(clean(each.get("DOI"))) for each in references),
        cited_works=unique(_cited(each) for each in references if not each.get("DOI")),
        retracted=any(dig(each, "type") == "retraction" for each in listed(work.get("updated-by"))),
    )


def _first(value: Any) -> Any:
    return dig(listed(value), 0)


def _author(person: Json) -> Author | None:
    family = " ".join(clean(person.get(part)) for part in ("non-dropping-particle", "family"))
    return values.author(
        values.family_first(family, person.get("given"))
        or person.get("name")
        or person.get("literal"),
        orcid_text=person.get("ORCID"),
        institutions=(institution(clean(a.get("name"))) for a in listed(person.get("affiliation"))),
    )


def _cited(reference: Json) -> CitedWork | None:
    if not (reference.get("author") and reference.get("year")):
        return free_reference(clean(reference.get("unstructured")))
    return CitedWork(
        author=clean(reference["author"]),
        year=values.year(reference["year"]),
        titles=unique(
            prose(clean(reference.get(name))) for name in ("article-title", "volume-title")
        ),
        source=clean(reference.get("journal-title")),
        volume=clean(reference.get("volume")),
        page=clean(reference.get("first-page")),
    )
