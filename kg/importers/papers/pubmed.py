"""PubMed's XML and its MEDLINE text (.nbib)."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from kg.importers import values
from kg.importers.identifiers import doi_id, paper_ids, pubmed_id
from kg.importers.papers.addresses import institution
from kg.importers.papers.citations import find_doi
from kg.importers.papers.tagged import Tags, first_of, read_tagged
from kg.importers.records import Author, Institution, Item, Paper, Skipped
from kg.importers.source import Source
from kg.importers.values import clean, present, unique
from kg.importers.xml_files import elements, text_at, text_of

_LINE = r"(?=.{4}-|ISSN -)([A-Z]{2,4}) *-(?: ?(.*))?"
_RECORDS = {"PubmedArticle", "PubmedBookArticle", "MedlineCitation"}


def read_xml(source: Source) -> Iterator[Item]:
    for place, record in elements(source, _RECORDS):
        paper = _xml_paper(record)
        yield paper if paper.ids or paper.title else Skipped(place, "it has no PMID and no title")


def read_medline(source: Source) -> Iterator[Item]:
    return read_tagged(source, _LINE, "PMID", None, _medline_paper)


def read_eric(source: Source) -> Iterator[Item]:
    return read_tagged(source, _LINE, "OWN", None, _eric_paper)


def _xml_paper(record: Element) -> Paper:
    citation = next(
        (e for name in ("MedlineCitation", "BookDocument") for e in record.iter(name)), record
    )
    is_book = citation.tag == "BookDocument"
    article = next(citation.iter("Article"), citation)
    own_title = present(text_at(article, "ArticleTitle")) or text_at(article, "VernacularTitle")
    types = [*map(text_of, article.iter("PublicationType"))]
    kind = values.document_type(*types)
    is_automated = citation.get("IndexingMethod") == "Automated"  # "Curated" is reviewed by people
    people = [
        person
        for group in article.findall("AuthorList") or article.findall("Book/AuthorList")
        if group.get("Type") != "editors"
        for person in group
        if person.get("ValidYN") != "N"
    ]
    abstract = article.findall("Abstract/AbstractText")
    abstract = abstract or citation.findall("OtherAbstract[1]/AbstractText")
    dates = ("Journal/JournalIssue/PubDate", "Book/PubDate", "ArticleDate")
    return Paper(
        paper_ids(
            pmid=text_at(citation, "PMID"),
            doi=text_at(record, "*/ArticleIdList/ArticleId[@IdType='doi']")
            or text_at(article, "ELocationID[@EIdType='doi']"),
        ),
        own_title or text_at(article, "Book/BookTitle"),
        clean(" ".join(map(text_of, abstract))),
        year=values.year(*(text_at(article, f"{d}/Year", f"{d}/MedlineDate") for d in dates)),
        type=("chapter" if own_title else "book") if is_book else kind,
        volume=text_at(article, "Journal/JournalIssue/Volume"),
        issue=text_at(article, "Journal/JournalIssue/Issue"),
        **values.pages(
            text_at(article, "Pagination/StartPage", "Pagination/MedlinePgn"),
            text_at(article, "Pagination/EndPage"),
        ),
        venue=values.venue(
            text_at(article, "Journal/Title", "Book/BookTitle" if own_title else "Journal/Title")
            or text_at(citation, "MedlineJournalInfo/MedlineTA"),
            "book" if is_book else "journal",
            issn=[text_at(article, "Journal/ISSN"), text_at(citation, "*/ISSNLinking")],
        ),
        authors=values.authors(map(_xml_author, people)),
        keywords=unique(
            text_of(keyword)
            for group in citation.findall("KeywordList")
            if group.get("Owner", "NOTNLM") == "NOTNLM"  # other owners are indexing agencies
            for keyword in group
        ),
        subjects=unique(
            values.mesh_heading(
                text_of(heading),
                heading.get("UI", ""),
                by_machine=is_automated,
                is_place=heading.get("Type") == "Geographic",
            )
            for heading in citation.findall("MeshHeadingList/MeshHeading/DescriptorName")
        ),
        references=unique(
            spell(text_of(id))
            for kind, spell in (("pubmed", pubmed_id), ("doi", doi_id))
            for id in record.findall(f".//Reference/ArticleIdList/ArticleId[@IdType='{kind}']")
        )
        or unique(
            pubmed_id(text_of(id))
            for id in citation.findall(".//CommentsCorrections[@RefType='Cites']/PMID")
        ),
        retracted=values.is_retracted(*types)
        or citation.find(".//CommentsCorrections[@RefType='RetractionIn']") is not None,
    )


def _xml_author(person: Element) -> Author | None:
    given = text_at(person, "ForeName", "FirstName", "Initials")
    return values.author(
        text_at(person, "CollectiveName")
        or values.family_first(text_at(person, "LastName"), given),
        orcid_text=text_at(person, "Identifier[@Source='ORCID']"),
        institutions=_institutions([*map(text_of, person.iter("Affiliation"))]),
    )


def _institutions(affiliations: list[str]) -> list[Institution | None]:
    return [institution(clean(address)) for text in affiliations for address in text.split(";")]


def _medline_paper(tags: Tags) -> Paper:
    book = first_of(tags, "BTI")
    title = present(first_of(tags, "TI")) or clean(first_of(tags, "TT"))
    dois = (
        doi_id(id.removesuffix("[doi]").replace("\n", ""))
        for id in tags["AID"] + tags["LID"]
        if id.endswith("[doi]")
    )
    return Paper(
        paper_ids(pmid=first_of(tags, "PMID"), doi=next(filter(None, dois), "")),
        title or clean(book),
        clean(first_of(tags, "AB", "OAB")),
        year=values.year(first_of(tags, "DP")),
        type=("chapter" if title else "book") if book else values.document_type(*tags["PT"]),
        volume=clean(first_of(tags, "VI")),
        issue=clean(first_of(tags, "IP")),
        **values.pages(first_of(tags, "PG")),
        venue=values.venue(
            first_of(tags, "JT", "TA") or (title and book),
            "book" if book else "journal",
            issn=tags["IS"] + tags["ISSN"],
        ),
        authors=_medline_authors(tags),
        keywords=unique(map(clean, tags["OT"])),
        subjects=unique(map(values.mesh_heading, tags["MH"])),
        retracted=values.is_retracted(*tags["PT"]) or bool(tags["RIN"]),
    )


def _eric_paper(tags: Tags) -> Paper:
    """Read ERIC's form of MEDLINE, which has its own number, and links for DOIs."""
    paper = _medline_paper(tags)
    if not paper.title:
        raise ValueError("it has no title")
    ids = paper_ids(eric=clean(first_of(tags, "OID")), doi=find_doi(*tags["AID"], *tags["LID"]))
    date = re.sub(r"Article \S+", "", first_of(tags, "DP"))
    return replace(paper, ids=ids, year=values.year(date))


def _medline_authors(tags: Tags) -> tuple[Author, ...]:
    """Read the people in FAU or else AU, each with the AD and AUID lines that follow."""
    name_tag = "FAU" if tags["FAU"] else "AU"
    people: list[tuple[str, list[str], list[str]]] = []
    theirs = False
    for tag, value in tags.in_order:
        if tag in (name_tag, "CN"):
            people.append((value, [], []))
        if tag in (name_tag, "CN", "FIR", "IR", "FED", "ED"):
            theirs = tag in (name_tag, "CN")
        elif theirs and tag in ("AD", "AUID"):
            _, addresses, ids = people[-1]
            (addresses if tag == "AD" else ids).append(value)
    return values.authors(
        values.author(name, "", " ".join(i for i in ids if "ORCID" in i), _institutions(addresses))
        for name, addresses, ids in people
    )
