"""One spelling for each kind of identifier."""

import re
from urllib.parse import unquote

from kg.importers.records import MESH

OWN_PREFIXES = ("term:", "wiki:", "kg:")  # of kg's own ids, as its SKOS export writes them
OPENALEX = "https://openalex.org/"

_DOI = re.compile(
    r"(?P<url>(?:https?://)?[\w.-]*doi[.-]org[\w.:-]*/)?(?:(?:info:)?doi[:/]?\s*)*"
    r"(?P<doi>10\.\d[\d.]*(?:/|%2f)\S+)",
    re.I,
)
_PUBMED = re.compile(
    r"(?:(?:pmid|pubmed|medline)[:\s]\s*|(?:https?://)?"
    r"(?:pubmed\.ncbi\.nlm\.nih\.gov|(?:www\.)?ncbi\.nlm\.nih\.gov/pubmed)/)0*([1-9]\d*)/?",
    re.I,
)
_OPENALEX = re.compile(
    r"(?:(?:https?://)?(?:api\.)?openalex\.org/(?:[a-z]+/)?|openalex:|(?=(?-i:W)\d{4}))([a-z]\d+)",
    re.I,
)
_MESH = re.compile(
    r"(?:https?://id\.nlm\.nih\.gov/mesh/(?:\d{4}/)?|https?://purl\.bioontology\.org/ontology/MESH/)"
    r"(D\d+)(?:Q\d+)?"
)
_SCOPUS = re.compile(r"2-s2\.0-\d+", re.I)
_CONGRESS = re.compile(r"^https?://(id\.loc\.gov/\S*?)(?:\.html)?$")
_ARXIV = re.compile(
    r"(?:arxiv:\s*|(?:https?://)?arxiv\.org/(?:abs|pdf)/)?"
    r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})(?:v\d+)?(?:\.pdf)?",
    re.I,
)
_ORCID = re.compile(r"(?<!\d)(\d{4})-?(\d{4})-?(\d{4})-?(\d{3}[\dX])\b", re.I)
_ISSN = re.compile(r"(?<!\d)(?<!\d-)(\d{4})-?(\d{3}[\dX])(?![\d-])", re.I)


def doi_id(text: str) -> str:
    """Return "doi:10.1/x" for any spelling of a DOI, else ""."""
    found = _DOI.fullmatch(text.strip())
    if not found:
        return ""
    doi = unquote(found["doi"]) if found["url"] or "/" not in found["doi"] else found["doi"]
    return "doi:" + doi.lower().rstrip(".,;")


def pubmed_id(text: str) -> str:
    """Return "pmid:7" for text that is known to be a PubMed id, so a bare number will do."""
    found = _PUBMED.fullmatch(text.strip()) or _PUBMED.fullmatch("pmid:" + text.strip())
    return f"pmid:{found[1]}" if found else ""


def openalex_id(text: str) -> str:
    """Return the URL for text that is known to be an OpenAlex id, so "A5" will do."""
    found = _OPENALEX.fullmatch(text.strip()) or _OPENALEX.fullmatch("openalex:" + text.strip())
    return OPENALEX + found[1].upper() if found else ""


def recognise(text: str) -> tuple[str, str] | None:
    """Return the kind and spelling of a paper's id, if the text shows which kind it is."""
    text = text.strip()
    if "10." in text and (doi := doi_id(text)):
        return "doi", doi
    if found := _PUBMED.fullmatch(text):
        return "pmid", f"pmid:{found[1]}"
    if found := _OPENALEX.fullmatch(text):
        return "openalex", OPENALEX + found[1].upper()
    return None


def canonical_id(text: str) -> str:
    """Spell a DOI, PubMed or OpenAlex id as `Paper.ids` does, and leave anything else."""
    known = recognise(text)
    return known[1] if known else text


def id_spellings(text: str) -> list[str]:
    """Return the ids that a user may mean by this text, the likeliest first."""
    spellings = [text, canonical_id(text.strip())]
    if found := _ARXIV.fullmatch(text.strip()):
        number = found[1]
        spellings += [f"arxiv:{number}", number, f"arXiv:{number}", f"doi:10.48550/arxiv.{number}"]
    return spellings


def paper_ids(**ids: str) -> dict[str, str]:
    """Build `Paper.ids` from raw values in order of preference, leaving out the unusable."""
    found: dict[str, str] = {}
    for kind, value in ids.items():
        if not value:
            continue
        if kind == "wos" and _SCOPUS.fullmatch(value):  # bibliometrix has both in one column
            kind, value = "eid", value.lower()
        if kind in _SPELLERS:
            value = _SPELLERS[kind](value)
        elif kind in _PREFIXED:
            value = f"{kind}:{value}"
        if value:
            found[kind] = value
        if kind == "id" and (known := recognise(value)):
            found.setdefault(*known)
    return found


def concept_id(text: str) -> str:
    """Drop angle brackets, and give MeSH's and the Library of Congress's URIs their plain form."""
    text = text.strip().removeprefix("<").removesuffix(">")
    if text.startswith(OWN_PREFIXES):
        return unquote(text.removeprefix("kg:"))
    found = _MESH.fullmatch(text)
    if found:
        return MESH + found[1]
    return _CONGRESS.sub(r"http://\1", text) if "id.loc.gov" in text else text


def obo_id(text: str) -> str:
    """Return the URI that OWL has for an OBO id such as GO:0008150, and leave anything else."""
    return re.sub(r"^([A-Za-z]\w*):(\w+)$", r"http://purl.obolibrary.org/obo/\1_\2", text)


def orcid(text: str) -> str:
    found = _ORCID.search(text)
    return "-".join(found.groups()).upper() if found else ""


def issns(*texts: str) -> tuple[str, ...]:
    found = _ISSN.findall(" ".join(texts))
    return tuple(dict.fromkeys(map(str.upper, map("-".join, found))))


def _wos_id(text: str) -> str:
    """Spell an accession number with "WOS:", which was once "ISI:"."""
    return (
        "WOS:" + text.removeprefix("ISI:") if text.startswith("ISI:") or ":" not in text else text
    )


_SPELLERS = {"doi": doi_id, "pmid": pubmed_id, "openalex": openalex_id, "wos": _wos_id}
# Bare values of these kinds would not be unique across kinds.
_PREFIXED = {"s2", "corpusid", "arxiv", "lens", "marc", "eric", "dblp", "europepmc"}
