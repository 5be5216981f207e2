"""RIS, as reference managers and databases write it."""

import re
from collections import defaultdict
from collections.abc import Iterator

from kg.importers import values
from kg.importers.papers import vendors
from kg.importers.papers.citations import find_doi
from kg.importers.papers.tagged import Tags, first_of, read_tagged
from kg.importers.records import Item, Paper
from kg.importers.source import Source
from kg.importers.values import clean

_TAGS = {
    "title": ("TI", "T1", "CT", "BT", "ST"),
    "abstract": ("AB", "N2"),
    "venue": ("JF", "T2", "JO", "JA", "J2", "J1", "BT", "C3"),
    "volume": ("VL",),
    "page": ("SP", "C7"),
}


def read(source: Source) -> Iterator[Item]:
    return read_tagged(source, r" ?([A-Z][A-Z\d]) {1,2}-(?:\s(.*))?", "TY", "ER", _paper)


def _paper(tags: Tags) -> Paper:
    fields = defaultdict(str, {field: first_of(tags, *names) for field, names in _TAGS.items()})
    notes = "\n".join(tags["N1"])
    links = " ".join(tags["UR"] + tags["L2"] + tags["LK"])
    if fields["venue"] == fields["title"]:
        fields["venue"] = ""
    fields.update(
        abstract=" ".join(tags["AB"] or tags["N2"]),
        year=str(values.year(*tags["PY"], *tags["Y1"], *tags["DA"]) or ""),
        doi=find_doi(
            *tags["DO"], *tags["DI"], *tags["M3"], *tags["L3"], _find(r"(doi\.org/\S+)", links)
        ),
        pmid=_pubmed_id(tags, notes, links),
        type=_type(tags),
        venue_kind="journal" if first_of(tags, "TY") in ("JOUR", "EJOUR") else "",
        issn=" ".join(tags["SN"]),
        authors=";".join(map(clean, "\n".join(tags["AU"] or tags["A1"]).splitlines())) + "; ",
        affiliations=";".join(tags["AD"]),
        keywords=_keywords(tags["KW"]),
        cited_by=_find(r"(?:Cited By ?|Times Cited[\w ]*): *(\d+)", notes),
    )
    if id := _find(r"^((?:WOS|ISI):\w+)", first_of(tags, "AN")):
        fields["id"] = id
        return vendors.make_paper(fields, vendors.PLAIN._replace(id_kind="wos"))
    fields["id"] = scopus_id(links)
    fields["references"] = next((n[11:] for n in tags["N1"] if n.startswith("References:")), "")
    return vendors.make_paper(fields, vendors.SCOPUS)


def scopus_id(links: str) -> str:
    number = _find(r"(?:eid=2-s2\.0-|scopus\.com/pages/publications/)(\d+)", links)
    return number and f"2-s2.0-{number}"


def _find(pattern: str, text: str) -> str:
    found = re.search(pattern, text, re.I)
    return found[1] if found else ""


def _type(tags: Tags) -> str:
    """Scopus says in M3 that a journal item is a review; others put a DOI or a remark there."""
    finer = values.document_type(first_of(tags, "M3"))
    return finer if finer not in ("", "other") else first_of(tags, "TY")


def _pubmed_id(tags: Tags, notes: str, links: str) -> str:
    """An accession number is a PubMed id only if the record came from there."""
    origin = " ".join(tags["DB"] + tags["DP"]).lower()
    number = ""
    if "embase" in origin or "scopus" in origin:
        number = first_of(tags, "C5", "C2")
    elif re.search(r"pubmed(?! central)|medline|\bnlm\b", origin):
        number = first_of(tags, "AN", "ID" if "ovid" in origin else "AN")
    if re.fullmatch(r"\d{1,8}", number):
        return number
    said = f"{notes} {links} {first_of(tags, 'AN')}"
    return _find(r"(?:\bPMID:? *|pubmed\.ncbi\.nlm\.nih\.gov/|/pubmed/)(\d+)", said)


def _keywords(found: list[str]) -> str:
    """Exports of MEDLINE and Embase mark main headings with "*" and add "/qualifiers"."""
    lines = "\n".join(found).splitlines()
    marked = any("*" in line for line in lines)
    return "\n".join(line.split("/")[0].strip("* ") if marked else line for line in lines)
