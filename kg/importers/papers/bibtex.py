"""BibTeX and BibLaTeX, with the fields that Scopus and Web of Science add."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.model import Entry, ParsingFailedBlock, String
from pylatexenc.latex2text import LatexNodes2Text

from kg.importers import values
from kg.importers.papers import vendors
from kg.importers.papers.people import split_on_commas
from kg.importers.papers.ris import scopus_id
from kg.importers.records import Item, Note, Paper, Skipped
from kg.importers.source import Source

# Bad entries are reported as skipped records, once.
logging.getLogger("bibtexparser").setLevel(logging.ERROR)
logging.getLogger("pylatexenc").setLevel(logging.ERROR)

_NAMES = {
    "title": ("title",),
    "abstract": ("abstract",),
    "year": ("year", "date", "earlyaccessdate"),
    "venue": ("journal", "journaltitle", "booktitle", "eventtitle"),
    "volume": ("volume",),
    "page": ("pages", "art_number", "article-number", "articleno"),
    "issn": ("issn",),
    "eissn": ("eissn",),
    "pmid": ("pmid", "pubmed_id"),
    "affiliations": ("affiliation", "affiliations"),
    "cited_by": ("times-cited",),
}
_INHERITED = ("year", "date", "booktitle", "journal", "volume")
_latex = LatexNodes2Text(math_mode="text")


def read(source: Source) -> Iterator[Item]:
    strings: dict[str, str] = {}
    entries: list[tuple[str, Entry, vendors.Fields]] = []
    text = source.whole_text()
    for block in parse_string(text, parse_stack=[]).blocks:
        place = f"line {(block.start_line or 0) + 1}"
        parsed: Any = block
        # A repeated key or field fails a block, but leaves it whole.
        while isinstance(parsed, ParsingFailedBlock):
            parsed = parsed.ignore_error_block
        if parsed is None:
            yield Skipped(place, "its braces or commas are out of place")
        elif isinstance(parsed, String):
            strings[parsed.key.lower()] = _resolve(parsed.value, strings)
        elif isinstance(parsed, Entry):
            raw = {field.key.lower(): _resolve(field.value, strings) for field in parsed.fields}
            entries.append((place, parsed, defaultdict(str, raw)))
    by_key = {entry.key.lower(): raw for _, entry, raw in entries}
    for place, entry, raw in entries:
        if parent := by_key.get(raw["crossref"].lower()) if raw["crossref"] else None:
            raw.update({name: raw[name] or parent[name] for name in _INHERITED})
            raw["booktitle"] = raw["booktitle"] or parent["title"]
        try:
            yield _paper(entry.entry_type, raw)
        except ValueError as error:
            yield Skipped(place, str(error))
    if text.lstrip().startswith("Scopus") and not any(raw["references"] for _, _, raw in entries):
        yield Note("Scopus leaves references out of its BibTeX; its CSV export has them.")


def _resolve(value: str, strings: dict[str, str]) -> str:
    """Join the parts of `{a} # name # "b"`, looking up the names."""
    parts, start, depth, quoted = [], 0, 0, False
    for mark in re.finditer(r'\\.|[{}"#]', value if "#" in value else ""):
        depth += (mark[0] == "{") - (mark[0] == "}")
        quoted ^= mark[0] == '"' and not depth
        if mark[0] == "#" and not depth and not quoted:
            parts.append(value[start : mark.start()].strip())
            start = mark.end()
    parts.append(value[start:].strip())
    return "".join(p[1:-1] if p[:1] in ("{", '"') else strings.get(p.lower(), p) for p in parts)


def _plain(text: str) -> str:
    if not re.search(r"\\|\$.*\$", text):
        return re.sub(r"[{}]", "", text).replace("---", "—").replace("--", "–")
    # Databases write these signs bare, where LaTeX would take them for a comment or a table.
    text = re.sub(r"(?<!\\)([%&#])", r"\\\1", text)
    if len(re.findall(r"(?<!\\)\$", text)) % 2:
        text = re.sub(r"(?<!\\)\$", r"\\$", text)
    try:
        return _latex.latex_to_text(text)
    except (LookupError, TypeError, AttributeError, RecursionError):  # a macro lacks its arguments
        return re.sub(r"[{}\\]", "", text)


def _paper(entry_type: str, raw: vendors.Fields) -> Paper:
    fields: vendors.Fields = defaultdict(str)
    for field, names in _NAMES.items():
        fields[field] = _plain(next((raw[name] for name in names if raw[name]), ""))
    if raw["subtitle"]:
        fields["title"] += f": {_plain(raw['subtitle'])}"
    doi = re.sub(r"[{}\\]", "", raw["doi"] or "".join(re.findall(r"doi\.org/\S+", raw["url"])))
    stated = values.document_type(raw["document_type"] or raw["type"])
    eid = scopus_id(raw["url"])
    from_scopus = bool(eid) or raw["source"] == "Scopus"
    people = split_multiple_persons_names(" ".join((raw["author"] or raw["editor"]).split()))
    if from_scopus and len(people) == 1:
        people = split_on_commas(people[0])
    fields.update(
        doi=doi,
        type=stated if stated not in ("", "other") else entry_type,
        authors="; ".join(_plain(name).replace("~", " ") for name in people) + "; ",
        # Scopus's `keywords` are an indexer's terms; everybody else's are the authors'.
        keywords=" ".join(_plain(raw["author_keywords" if from_scopus else "keywords"]).split()),
    )
    if raw["unique-id"]:
        fields.update(
            id=_plain(raw["unique-id"]),
            venue_kind="journal" if entry_type == "article" else "",
            affiliations=_wos_addresses(raw["affiliation"]),
            references=re.sub(r"[{}\\]", "", raw["cited-references"]).replace("\n", "; "),
        )
        return vendors.make_paper(fields, vendors.WOS)
    cited = re.search(r"(?i)cited by:? *(\d+)", raw["note"])
    fields.update(id=eid, references=_plain(raw["references"]), cited_by=cited[1] if cited else "")
    return vendors.make_paper(fields, vendors.SCOPUS)


def _wos_addresses(text: str) -> str:
    """Lines read "Doe, Jane; Roe, Rick, Address."; the corresponding author's repeats another."""
    lines = (_plain(line).strip() for line in re.split(r"\.\s*\n", text))
    shape = r"^((?:[^,;]+,[^,;]+; )*[^,;]+,[^,;]+), (?=.*,.*,)"
    return "; ".join(re.sub(shape, r"[\1] ", line) for line in lines if " Author)" not in line)
