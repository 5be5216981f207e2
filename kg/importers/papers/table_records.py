"""Papers, annotations and concepts from the rows of a table."""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from datetime import date, timedelta
from itertools import chain, groupby, islice

from msgspec.structs import replace

from kg.importers import values
from kg.importers.identifiers import paper_ids
from kg.importers.papers import annif
from kg.importers.papers.columns import SAMPLE, Leftovers, recognise
from kg.importers.papers.layouts import ANNOTATIONS, header_key
from kg.importers.papers.tables import BROKEN_QUOTES, Table, find_tables
from kg.importers.papers.vendors import PLAIN, Fields, make_paper, subjects
from kg.importers.records import Item, Note, Paper, Skipped
from kg.importers.source import Source
from kg.importers.values import clean, present
from kg.text.languages import language_code

_LISTS = ("authors", "keywords", "subjects", "references", "mesh", "affiliations", "countries")
_NUMBERS = {"year": values.year, "cited_by": values.count}


def read(source: Source) -> Iterator[Item]:
    for table in find_tables(source):
        if table.layout is ANNOTATIONS:
            yield from _annotations(table)
        else:
            is_plain = table.layout.vendor is PLAIN and table.layout.name == "table"
            yield from _papers(_recognised(table, source.options.columns) if is_plain else table)


def read_vocabulary(source: Source) -> Iterator[Item]:
    table = next(find_tables(source))
    keys = [header_key(cell) for cell in table.header]
    language = header_key(source.options.language)
    ranks = {language: 0, "": 1, "en": 2} | {language: 0}
    table.columns["name"].sort(key=lambda i: (ranks.get(keys[i].partition("label")[2], 3), keys[i]))
    table.columns["notation"] = [i for i, key in enumerate(keys) if key == "notation"]
    codes = [language_code(keys[i].partition("label")[2]) for i in table.columns["name"]]
    codes = [code for code in codes if code]
    table.columns.update({f"@{key[5:]}": [i] for i, key in enumerate(keys) if key[5:] in codes})
    for place, fields in _fields(table):
        if isinstance(fields, Skipped):
            yield fields
        elif re.fullmatch(r"<?\w+:\S+", clean(fields["uri"])) and clean(fields["name"]):
            labels = {code: text for code in codes if (text := clean(fields[f"@{code}"]))}
            concept = annif.concept(*(clean(fields[name]) for name in ("uri", "name", "notation")))
            yield replace(
                concept,
                language=next((code for code in labels if labels[code] == concept.name), None),
                statements=tuple(("prefLabel", labels[code], code) for code in labels) or None,
            )
        else:
            yield Skipped(place, "it has no URI or no label")


def _recognised(table: Table, chosen: Collection[str]) -> Table:
    """Add the columns whose words or values show a field that no header gave."""
    top = list(islice(table.rows, SAMPLE))
    columns = dict(table.columns)

    def sample(place: int) -> list[str]:
        return [v for _, cells in top if place < len(cells) and (v := present(cells[place]))]

    # "Citations" is a count in one table, and a list in the next.
    for place in columns.get("cited_by", ())[:] if "cited_by" not in chosen else ():
        if "references" in recognise(table.header[place], sample(place)) and any(
            "10." in value for value in sample(place)
        ):
            columns["cited_by"].remove(place)
    used = {place for places in columns.values() for place in places}
    for place, header in enumerate(table.header):
        fits = () if place in used else recognise(header, sample(place))
        if field := next((field for field in fits if not columns.get(field)), None):
            columns[field] = [place]
    return table._replace(columns=columns, rows=chain(top, table.rows))


def _fields(
    table: Table, leftovers: Leftovers | None = None
) -> Iterator[tuple[str, Fields | Skipped]]:
    width = len(table.header)
    # Scopus wrote a cell for each funding text of a paper, whatever the header said.
    funding = [i for i, name in enumerate(table.header) if header_key(name)[:11] == "fundingtext"]
    used = {column for columns in table.columns.values() for column in columns}
    unused = [column for column in range(width) if column not in used]
    for place, cells in table.rows:
        if funding and table.layout.name == "scopus" and len(cells) >= width - len(funding):
            cells[funding[0] : len(cells) - width + funding[-1] + 1] = [""] * len(funding)
        if cells is BROKEN_QUOTES:
            yield place, Skipped(place, "a quotation mark in it is never closed, or not doubled")
        elif any(cell.strip() for cell in cells[width:]):
            reason = f"it has {len(cells)} cells under {width} headers; a cell may lack its quotes"
            yield place, Skipped(place, reason)
        elif "".join(cells).strip() and cells != table.header:  # joined exports repeat the header
            cells += [""] * (width - len(cells))
            fields: Fields = defaultdict(str)
            for field, columns in table.columns.items():
                filled = [cells[column] for column in columns if not _is_blank(cells[column])]
                fields[field] = ";".join(filled if field in table.layout.joined else filled[:1])
            if leftovers:
                for column in unused:
                    leftovers.see(table.header[column], cells[column])
            yield place, fields


def _is_blank(cell: str) -> bool:
    return not cell or (len(cell) < 40 and not present(cell))


def _papers(table: Table) -> Iterator[Item]:
    unread: dict[str, list[str]] = defaultdict(list)
    leftovers = Leftovers("Columns")
    # Scopus's older tables have an empty cell for a paper that nobody has cited.
    blank_is_zero = table.layout.name == "scopus" and "full_names" not in table.columns
    for place, fields in _fields(table, leftovers):
        if isinstance(fields, Skipped):
            yield fields
            continue
        _undo_spreadsheet(fields)
        if blank_is_zero and fields.get("cited_by") == "":
            fields["cited_by"] = "0"
        try:
            if re.fullmatch(r"(?i)(?:grand )?totals?:?", fields["title"]) and not fields["authors"]:
                raise ValueError("it is a row of totals")
            if fields["text"] and not fields["title"]:
                yield annif.document(fields["text"], subjects(fields["subjects"]), fields["id"])
            else:
                fields["abstract"] = fields["abstract"] or fields["text"]
                yield make_paper(fields, table.layout.vendor)
        except ValueError as error:
            yield Skipped(place, str(error))
            continue
        for field, parse in _NUMBERS.items():
            if fields[field] and parse(fields[field]) is None:
                unread[field].append(f"{clean(fields[field])[:30]!r} at {place}")
    for field, examples in unread.items():
        yield Note(
            f"The {field} of {len(examples):,} rows is not a number that kg can read, "
            f"such as {examples[0]}; those papers have none."
        )
    yield from leftovers.notes()


def _undo_spreadsheet(fields: Fields) -> None:
    """Mend the dates that Excel writes as counts of days, and the lists that pandas writes."""
    if serial := re.fullmatch(r"\s*([1-6]\d{4})(?:\.\d+)?\s*", fields["year"]):
        fields["year"] = str(date(1899, 12, 30) + timedelta(int(serial[1])))
    if re.fullmatch(r"\d+\.0", fields["id"]):
        fields["id"] = fields["id"][:-2]
    for name in _LISTS:
        if fields[name].startswith(("['", '["', "[]")):
            with suppress(ValueError, SyntaxError, TypeError, MemoryError):
                fields[name] = "; ".join(ast.literal_eval(fields[name])) + ";"


def _annotations(table: Table) -> Iterator[Item]:
    """Read rows that each give a paper one subject or one author."""

    def paper_id(row: tuple[str, Fields | Skipped]) -> str:
        return "" if isinstance(row[1], Skipped) else clean(row[1]["id"]).removesuffix(".0")

    for id, rows in groupby(_fields(table), paper_id):
        if id:
            yield _partial(id, (fields for _, fields in rows if not isinstance(fields, Skipped)))
            continue
        for place, fields in rows:
            yield fields if isinstance(fields, Skipped) else Skipped(place, "it has no paper id")


def _partial(id: str, rows: Iterable[Fields]) -> Paper:
    headings, people = [], []
    for fields in rows:
        headings += subjects(fields["subjects"])
        name = clean(fields["authors"])
        # The column holds names in some data sets and ids in others.
        people.append(values.author(name, name if re.fullmatch(r"\S*\d\S*", name) else ""))
    return Paper(
        paper_ids(id=id),
        authors=values.unique(people),
        subjects=values.unique(headings),
        partial=True,
    )
