"""BibTeX and BibLaTeX, with the fields that Scopus and Web of Science add."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import Any

from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.model import Entry, ParsingFailedBlock, String

from kg.importers import values
from kg.importers.papers import vendors
from kg.importers.papers.columns import Leftovers
from kg.importers.papers.people import split_on_commas
from kg.importers.papers.ris import scopus_id
from kg.importers.records import Item, Note, Paper, Skipped
from kg.importers.source import Source
from kg.importers.values import clean
from kg.text.people import is_organisation
from kg.text.tex import without_tex

# Bad entries are reported as skipped records, once.
logging.getLogger("bibtexparser").setLevel(logging.ERROR)

_NAMES = {
    "title": ("title",),
    "abstract": ("abstract",),
    "year": ("year", "date", "earlyaccessdate", "early access date", "early-access-date"),
    "venue": ("journal", "journaltitle", "booktitle", "eventtitle"),
    "volume": ("volume",),
    "issue": ("number",),
    "page": ("pages", "art_number", "article-number", "articleno"),
    "issn": ("issn",),
    "eissn": ("eissn",),
    "pmid": ("pmid", "pubmed_id"),
    "affiliations": ("affiliation", "affiliations"),
    "correspondence": ("correspondence_address", "correspondence_address1"),
    "cited_by": ("times-cited",),
}
_OTHERS_READ = (
    "author editor subtitle doi url document_type type source keywords author_keywords unique-id "
    "cited-references references note crossref"
)
# Web of Science's addresses read "Doe, Jane; Roe, Rick, Address".
_NAMED = re.compile(r"^((?:[^,;]+,[^,;]+; )*[^,;]+,[^,;]+), (?=.*,.*,)")
_INHERITED = ("year", "date", "booktitle", "journal", "volume")


def read(source: Source) -> Iterator[Item]:
    strings: dict[str, str] = {}
    entries: list[tuple[str, Entry, vendors.Fields]] = []
    # Scopus makes a key of the year and the pages, which may have a comma.
    text = re.sub(r"(?m)^(@\w+\{\w+),[\w, ]+,$", r"\1,", source.whole_text())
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
    chosen = {field: name.lower() for field, name in source.options.columns.items()}
    leftovers = Leftovers(
        "Fields", {*_OTHERS_READ.split(), *chain(*_NAMES.values()), *chosen.values()}
    )
    by_key = {entry.key.lower(): raw for _, entry, raw in entries}
    for place, entry, raw in entries:
        for name, value in raw.items():
            leftovers.see(name, value)
        if parent := by_key.get(raw["crossref"].lower()) if raw["crossref"] else None:
            raw.update({name: raw[name] or parent[name] for name in _INHERITED})
            raw["booktitle"] = raw["booktitle"] or parent["title"]
        try:
            yield _paper(entry.entry_type, raw, chosen)
        except ValueError as error:
            yield Skipped(place, str(error))
    if text.lstrip().startswith("Scopus") and not any(raw["references"] for _, _, raw in entries):
        yield Note("Scopus leaves references out of its BibTeX; its CSV export has them.")
    yield from leftovers.notes()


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


def _paper(entry_type: str, raw: vendors.Fields, chosen: dict[str, str]) -> Paper:
    fields: vendors.Fields = defaultdict(str)
    for field, names in _NAMES.items():
        fields[field] = without_tex(next((raw[name] for name in names if raw[name]), ""))
    if raw["subtitle"]:
        fields["title"] += f": {without_tex(raw['subtitle'])}"
    doi = re.sub(r"[{}\\]", "", raw["doi"] or "".join(re.findall(r"doi\.org/\S+", raw["url"])))
    stated = values.document_type(raw["document_type"] or raw["type"])
    eid = scopus_id(raw["url"])
    from_scopus = bool(eid) or raw["source"] == "Scopus"
    people = split_multiple_persons_names(" ".join((raw["author"] or raw["editor"]).split()))
    if from_scopus and len(people) == 1:
        people = split_on_commas(people[0])
    people = [each for name in people for each in _fused(name, people)]
    fields.update(
        doi=doi,
        notes=f"{raw['note']}\n{raw['url']}",
        retracted="yes" * values.is_retracted(raw["document_type"], raw["type"]),
        type=stated if stated not in ("", "other") else entry_type,
        authors="; ".join(without_tex(name).replace("~", " ") for name in people) + "; ",
        # Scopus's `keywords` are an indexer's terms; everybody else's are the authors'.
        keywords=" ".join(
            without_tex(raw["author_keywords" if from_scopus else "keywords"]).split()
        ),
    )
    if raw["unique-id"]:
        lines = [clean(without_tex(line)) for line in re.split(r"\.\s*\n", raw["affiliation"])]
        fields.update(
            id=without_tex(raw["unique-id"]),
            venue_kind="journal" if entry_type == "article" else "",
            affiliations="; ".join(_NAMED.sub(r"[\1] ", a) for a in lines if " Author)" not in a),
            correspondence="; ".join(line for line in lines if " Author)" in line),
            unified_institutions=without_tex(raw["affiliations"]),
            references=re.sub(r"[{}\\]", "", raw["cited-references"]).replace("\n", "; "),
        )
    else:
        cited = re.search(r"(?i)cited by:? *(\d+)", raw["note"])
        fields.update(
            id=eid, references=without_tex(raw["references"]), cited_by=cited[1] if cited else ""
        )
    fields.update({field: without_tex(raw[name]) for field, name in chosen.items() if raw[name]})
    return vendors.make_paper(fields, vendors.WOS if raw["unique-id"] else vendors.SCOPUS)


def _fused(name: str, people: list[str]) -> list[str]:
    """Split names that someone joined with commas, though BibTeX means "Family, Given" by them."""
    parts = [part.strip() for part in name.split(",") if part.strip()]
    if name.startswith("{") and name.endswith("}") and "}" not in name[:-1]:
        return [name]
    is_list = len(parts) > 3 or (
        len(parts) > 1
        and all(" " in part for part in parts)
        and (
            len(parts) == 3
            or bool(re.match(r"\w\.", name))
            or (len(people) == 2 and name == people[0] and "," not in people[1])
        )
    )
    return split_on_commas(name) if is_list and not is_organisation(name) else [name]
