"""Europe PMC's search results, lite or core."""

from kg.importers import values
from kg.importers.identifiers import paper_ids
from kg.importers.json_files import Json, dig, listed
from kg.importers.papers.addresses import institution
from kg.importers.papers.people import split_names
from kg.importers.records import Author, Paper
from kg.importers.values import clean, unique


def paper(record: Json) -> Paper:
    if not (title := clean(record.get("title"))):
        raise ValueError("it has no title")
    pmid, own = clean(record.get("pmid")), clean(record.get("id"))
    types = [*map(clean, listed(dig(record, "pubTypeList", "pubType") or record.get("pubType")))]
    is_preprint = record.get("source") == "PPR"
    journal = dig(record, "journalInfo", "journal") or {}
    people = [*map(_author, listed(dig(record, "authorList", "author")))]
    names = split_names(clean(record.get("authorString")).removesuffix("."))
    return Paper(
        paper_ids(pmid=pmid, doi=clean(record.get("doi")), europepmc="" if pmid else own),
        title,
        clean(record.get("abstractText")),
        year=values.year(record.get("pubYear"), record.get("firstPublicationDate")),
        type="preprint" if is_preprint else values.document_type(*types),
        cited_by=values.count(record.get("citedByCount")),
        volume=clean(record.get("journalVolume") or dig(record, "journalInfo", "volume")),
        issue=clean(record.get("issue") or dig(record, "journalInfo", "issue")),
        **values.pages(record.get("pageInfo")),
        venue=values.venue(
            journal.get("title") or record.get("journalTitle"),
            "journal",
            issn=[record.get("journalIssn"), journal.get("issn"), journal.get("essn")],
        ),
        authors=values.authors(people or map(values.author, names)),
        keywords=unique(map(clean, listed(dig(record, "keywordList", "keyword")))),
        subjects=unique(
            values.mesh_heading(clean(heading.get("descriptorName")))
            for heading in listed(dig(record, "meshHeadingList", "meshHeading"))
        ),
        retracted=values.is_retracted(*types),
    )


def _author(person: Json) -> Author | None:
    affiliations = listed(dig(person, "authorAffiliationDetailsList", "authorAffiliation"))
    return values.author(
        values.family_first(
            person.get("lastName"), person.get("firstName") or person.get("initials")
        )
        or person.get("collectiveName")
        or person.get("fullName"),
        orcid_text=dig(person, "authorId", "value"),
        institutions=(institution(clean(each.get("affiliation"))) for each in affiliations),
    )
