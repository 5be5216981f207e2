"""Tell a file's format from its content."""

import re
from collections import Counter
from itertools import islice

from kg.errors import InputError
from kg.importers import json_files
from kg.importers.formats import FORMATS
from kg.importers.json_files import Json, dig
from kg.importers.papers import annif, native
from kg.importers.source import NothingToImportError, Source
from kg.importers.unread import why_unread_bytes, why_unread_text

_MARC_LEADER = re.compile(rb"\s*\d{5}[a-z ][a-z].{5}\d{5}.{7}\d{12}", re.S)
_XML = re.compile(r"<[?!]|<[\w:.-]+(?:\s|>\s*<(?!\w+://))")
_XML_TAGS = {
    "skos": r"<(?:\w+:)?RDF\b",
    "mediawiki-xml": r"<mediawiki\b",
    "pubmed-xml": r"<(?:Pubmed(?:Book)?Article(?:Set)?|MedlineCitation)\b",
    "marcxml": r"<(?:\w+:)?(?:leader|controlfield|datafield)\b|MARC21/slim",
    "endnote-xml": r"<(?:ref-type|rec-number|source-app)\b|<record>\s*<(?:contributors|titles)>",
    "dublin-core": r"<(?:\w+:)?dc\b(?!:)",
    "mesh-xml": r"<DescriptorRecord\b",
}
# The earliest match wins, since an abstract or a note may quote another format.
_LINES = {
    "ris": r"^TY {1,2}- ",
    "medline": r"^PMID- *\d",
    "eric": r"^OWN - ERIC",
    "endnote": r"^%0 \w|^%[AT] .*\n%[ADJT] ",
    "refworks": r"^RT [A-Z].*\n[A-Z][A-Z\d] ",
    "obo": r"^(?:format-version: |\[Term\]\s*$)",
    "wos": r"^(?:FN .*\n\s*VR |PT [A-Z]\w*\s*\n[A-Z][A-Z\d] )",
    "bibtex": r"^[ \t]*@(?!prefix|base)[A-Za-z]+\s*[{(]",
    "skos": r"^[ \t]*(?:@(?:prefix|base)\s|(?i:prefix)\s+[\w-]*:\s*<|"
    r"(?:<\S+>|_:\S+) +<\S+> +[<\"_])",
    "mediawiki-sql": r"^(?:CREATE TABLE|INSERT INTO) ",
}


class UnknownFormatError(InputError):
    """No format fits."""

    def __init__(self, source: Source, cause: str, is_named: bool = False) -> None:
        super().__init__(
            f"Cannot read {source.name}: {cause}."
            if is_named
            else f"Cannot tell the format of {source.name}: {cause}. Tried {', '.join(FORMATS)}; "
            "--format names one."
        )


def detect(source: Source) -> str:
    start = source.head_bytes()
    if _MARC_LEADER.match(start):
        return "marc"
    if cause := why_unread_bytes(start):
        raise UnknownFormatError(source, cause, is_named=True)
    if (
        start.startswith(b"PAR1")
        and "authorships" in next(json_files.objects(source), (0, 0, ()))[2]
    ):
        return "openalex"
    if start.startswith((b"PK\x03\x04", b"PAR1", b"\xd0\xcf\x11\xe0")):
        return _table_format(source)
    head = source.head().lstrip()
    if not head:
        raise NothingToImportError(f"{source.name} is empty.")
    if head.count("\0") > len(head) / 10:
        raise UnknownFormatError(source, "it is binary, or UTF-16 that needs --encoding utf-16-le")
    if cause := why_unread_text(head):
        raise UnknownFormatError(source, cause, is_named=True)
    if head.startswith("```"):
        raise UnknownFormatError(source, "it starts with a Markdown code fence (```); remove that")
    if re.match(r'(?://.*\n\s*)*(?:\{\s*["}]|\[\s*[\[\]{])', head):
        return _json_format(source)
    if _XML.match(head) and "\t<http" not in head.partition("\n")[0]:
        return _xml_format(source, head)
    return _text_format(source, head)


def _xml_format(source: Source, head: str) -> str:
    if name := _earliest(_XML_TAGS, head):
        return name
    root = re.search(r"<([\w:.-]+)", re.sub(r"<!--.*?-->", "", head, flags=re.S))
    if root and root[1].lower() == "html":
        raise UnknownFormatError(source, "it is a web page, as a failed download leaves")
    cause = f"it is XML of another kind (<{root[1] if root else ''}>)"
    raise UnknownFormatError(source, f"{cause}; export the records as RIS, BibTeX or CSV instead")


def _text_format(source: Source, head: str) -> str:
    lines = [line for line in head.split("\n")[:50] if line.strip()]
    tagged = _earliest(_LINES, head)
    if tagged and re.match(_LINES[tagged], head):
        return tagged
    # A first line with a URI is no header, whatever words it has.
    if re.search(r"\t<\w+:|^<\w+:\S+>\t", lines[0]) and (name := annif.format_of(source, lines)):
        return name
    try:
        return _table_format(source)
    except UnknownFormatError:
        # A table with unknown headers and a column of links is no Annif file.
        headerless = "://" in lines[0] or sum("<" in line for line in lines) > len(lines) / 2
        if guess := tagged or (headerless and annif.format_of(source, lines)):
            return guess
        raise


def _table_format(source: Source) -> str:
    from kg.importers.papers.tables import NoHeaderError, find_tables

    try:
        return next(find_tables(source)).layout.name
    except NoHeaderError as error:
        raise UnknownFormatError(source, error.cause) from error


def _earliest(patterns: dict[str, str], head: str) -> str | None:
    found = [(m.start(), name) for name, p in patterns.items() if (m := re.search(p, head, re.M))]
    return min(found)[1] if found else None


def _json_format(source: Source) -> str:
    head = source.head()
    if '"@context"' in head or ('"@id"' in head and "/skos/" in head):
        return "skos"
    sample = [value for _, _, value in islice(json_files.objects(source), 100)]
    records = [native.renamed(r, source.options.columns) for r in sample if isinstance(r, dict)]
    if not sample:
        return "openalex" if '"meta"' in head else "jsonl"
    votes = Counter(name for record in records if (name := _record_format(record, source)))
    if len(votes) > 1:
        votes.pop("jsonl", None)  # a bare title fits every format
    if len(votes) > 1:
        raise UnknownFormatError(source, f"it mixes {' and '.join(votes)} records; split it")
    if votes:
        return next(iter(votes))
    if not records:
        cause = getattr(sample[0], "reason", "it is JSON without objects")
    else:
        cause = f"its JSON objects have no title, only {', '.join(map(repr, [*records[0]][:8]))}"
    raise UnknownFormatError(source, cause)


def _record_format(record: Json, source: Source) -> str | None:
    entity = re.search(r"openalex\.org/(\w)", str(record.get("id")))
    if entity and entity[1] == "C":
        return "openalex-concepts"
    if entity and entity[1] != "W":
        raise NothingToImportError(
            f"{source.name} holds OpenAlex records that are neither works nor concepts. "
            "Import the works: they carry their authors, institutions and sources."
        )
    keys = record.keys()
    if keys & {"authorships", "abstract_inverted_index", "referenced_works"}:
        return "openalex"
    if entity and not keys & {"year", "authors", "abstract", "references", "subjects", "venue"}:
        return "openalex"
    if keys & {"authors_parsed", "journal-ref"} or keys >= {"categories", "versions"}:
        return "arxiv"
    if keys & {"authorString", "pubYear", "abstractText"} and "title" in keys:
        return "europe-pmc"
    if dig(record, "info", "title"):
        return "dblp"
    if keys & {"paperId", "corpusid", "corpusId", "citingPaper", "citedPaper", "externalIds"}:
        return "semantic-scholar"
    if (
        keys & {"container-title", "is-referenced-by-count"}
        or ("DOI" in keys and isinstance(record.get("title", []), list))
        or dig(record, "issued", "date-parts")
        or dig(record, "author", 0, "family")
    ):
        return "crossref"
    if keys & {"claims", "sitelinks", "labels"} and re.fullmatch(
        r"[QPL]\d+", str(record.get("id"))
    ):
        return "wikidata"
    if "title" in keys:
        return "jsonl-pages" if native.is_page(record) else "jsonl"
    return "annif-jsonl" if "text" in keys else None
