"""Find the header of a CSV, TSV, workbook or Parquet table, and stream the rows below it."""

import csv
import re
import zipfile
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from kg.errors import InputError
from kg.importers.papers.columns import names_a, plainer_keys
from kg.importers.papers.layouts import (
    ANNOTATIONS,
    LAYOUTS,
    TABLE,
    USUAL_HEADERS,
    VOCABULARY,
    WOS,
    Layout,
    header_key,
)
from kg.importers.parquet import parquet_rows
from kg.importers.small_tables import split_line
from kg.importers.source import WORKBOOK_PARTS, NothingToImportError, Source
from kg.importers.values import clean

HEADER_ROWS = 30  # how far down the header may be
MAX_CELLS = 50_000_000  # of a sheet, which is held whole

Rows = Iterator[tuple[str, list[str]]]  # each with its place
BROKEN_QUOTES: list[str] = []  # stands for a row that cannot be split; compare with `is`
_INVENTORS = re.compile(r"inventor(?:s|\b)", re.I)
_KEYS = [layout.keys() for layout in LAYOUTS]


class NoHeaderError(InputError):
    """No row of a table names a title column."""

    def __init__(self, source: Source, first_row: list[str], is_table: bool) -> None:
        shown = ", ".join(repr(cell[:30]) for cell in first_row[:8])
        self.cause = (
            f"as a table it has no title column (its first row is {shown}). "
            "Name the column with --column title=HEADER"
            if is_table
            else f"it is no table, and no export that kg knows (it begins {shown}). Export the "
            "records again as RIS, BibTeX or CSV"
        )
        super().__init__(f"Cannot read {source.name}: {self.cause}.")


class Table(NamedTuple):
    """A sheet whose header has been found."""

    layout: Layout
    header: list[str]
    columns: dict[str, list[int]]  # kg's field -> the columns that may hold it
    start: int  # rows down to and with the header
    rows: Rows


def find_tables(source: Source) -> Iterator[Table]:
    """Yield each sheet with a header. A text's delimiter is the one that shows the best header."""
    if unknown := source.options.columns.keys() - USUAL_HEADERS.keys():
        raise InputError(f"kg has no field {min(unknown)!r}. Use {', '.join(USUAL_HEADERS)}.")
    found, is_table = False, True
    first_row: list[str] = []
    if sheets := _sheets(source):
        for rows in sheets:
            top = list(islice(rows, HEADER_ROWS))
            first_row = first_row or next((cells for _, cells in top if any(cells)), [])
            if table := _best_header([cells for _, cells in top], source):
                found = True
                yield table._replace(
                    rows=(row for part in (top[table.start :], rows) for row in part)
                )
    else:
        lines = source.head().split("\n")[:HEADER_ROWS]
        tops = {mark: [split_line(line, mark) for line in lines] for mark in "\t,;|"}
        first_row = max((top[0] for top in tops.values()), key=len)
        is_table = any(map(_has_even_rows, tops.values()))
        tables = [(t, mark) for mark, top in tops.items() if (t := _best_header(top, source))]
        if tables:
            found = True
            table, mark = max(tables, key=lambda each: len(each[0].columns))
            yield table._replace(rows=_text_rows(source, mark, table))
    if not found:
        if {"mergeintoid", "deleteddate"} & {*map(header_key, first_row)}:
            raise NothingToImportError(
                f"{source.name} lists OpenAlex's merged or deleted ids only."
            )
        raise NoHeaderError(source, first_row, is_table)


def _has_even_rows(rows: list[list[str]]) -> bool:
    """Tell whether the rows are of one width, or are one column under a short header."""
    widths = [len(row) for row in rows if row] or [0]
    width = max(widths, key=widths.count)
    if width > 1:
        return widths.count(width) > 1 or len(widths) == 1
    return bool(rows[0]) and bool(re.fullmatch(r"\w+", rows[0][0]))


def _best_header(rows: list[list[str]], source: Source) -> Table | None:
    tables = (_as_header(cells, start, source) for start, cells in enumerate(rows, 1))
    best = max(filter(None, tables), key=lambda table: len(table.columns), default=None)
    if best and "authors" not in best.columns and any(map(_INVENTORS.match, best.header)):
        raise source.error(
            "it lists patents, which kg does not read. To count them as papers all the same, name "
            "the inventors' column with --column authors=HEADER"
        )
    if best and best.layout is TABLE:
        for header in source.options.columns.values():
            if header_key(header) not in map(header_key, best.header):
                raise source.error(
                    f"it has no column {header!r}, only {clean(', '.join(best.header))}"
                )
    return best


def _as_header(cells: list[str], start: int, source: Source) -> Table | None:
    keys = [header_key(cell[:200]) for cell in cells]
    chosen = {field: header_key(header) for field, header in source.options.columns.items()}
    chosen = {field: key for field, key in chosen.items() if key in keys}
    marked = [layout for layout in LAYOUTS if layout.is_marked({*keys})]
    named = [layout for layout in LAYOUTS if layout.name == source.options.format]
    forced = [layout for layout in named if layout in marked] or named[-1:]
    places: dict[str, list[int]] = defaultdict(list)
    for place, key in enumerate(keys):
        places[key].append(place)
    for place, cell in enumerate(cells):
        for key in {*plainer_keys(cell)} - {keys[place]}:
            places[key].append(place)
    taken = {keys.index(key) for key in chosen.values()}

    def columns(layout: Layout) -> dict[str, list[int]]:
        found = {
            field: fitting
            for field, options in _KEYS[LAYOUTS.index(layout)].items()
            if (fitting := [p for key in options for p in places.get(key, ()) if p not in taken])
        } | {field: [keys.index(key)] for field, key in chosen.items()}
        if layout is TABLE and "title" not in found and (len(found) > 1 or start == 1):
            titles = [
                p
                for p, cell in enumerate(cells)
                if re.fullmatch(r"(?:[^\s,;|]+ ?){1,4}+", cell) and names_a("title", cell)
            ]
            titles = [p for p in titles if not any(p in used for used in found.values())]
            found |= {"title": titles[:1]} if titles else {}
        return found

    labels = [i for i, key in enumerate(keys) if re.fullmatch(r"(?:pref)?label\w{0,5}", key)]
    titled = "title" in columns(TABLE)
    if labels and "uri" in keys and (forced == [VOCABULARY] or not (titled or forced)):
        return Table(
            VOCABULARY, cells, {"uri": [keys.index("uri")], "name": labels}, start, iter(())
        )
    if start > 1 and len(cells) < 2:
        return None  # any text may have a line that says "Title"
    for layout in forced or [*marked, TABLE]:
        found = columns(layout)
        if layout is ANNOTATIONS:
            usable = "id" in found and (forced or not titled)
        else:
            usable = layout is not VOCABULARY and ("title" in found or "text" in found)
        if usable:
            return Table(layout, cells, found, start, iter(()))
    return None


def _text_rows(source: Source, delimiter: str, table: Table) -> Rows:
    """Yield the rows. After a stray quote, the lines that it swallowed are read again."""
    lines = islice(enumerate(source.lines(), 1), table.start, None)
    taken: list[tuple[int, str]] = []
    again: deque[tuple[int, str]] = deque()
    one_line = table.layout is WOS and delimiter == "\t"  # its quotes are plain text

    def feed() -> Iterator[str]:
        while not (one_line and taken) and (
            line := again.popleft() if again else next(lines, None)
        ):
            taken.append(line)
            yield line[1]

    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=delimiter, skipinitialspace=True, strict=True
            ):
                yield f"line {taken[0][0]}", cells
                taken.clear()
            return
        except csv.Error as error:
            number, line = taken[0]
            if "field limit" in str(error):
                raise source.too_large(f"the row at line {number}") from error
            again.extendleft(reversed(taken[1:]))
            taken.clear()
            cells = (
                line.rstrip("\n").split("\t") if delimiter == "\t" else split_line(line, delimiter)
            )
            whole = delimiter == "\t" or (
                len(cells) == len(table.header) and line.count('"') % 2 == 0
            )
            yield f"line {number}", cells if whole else BROKEN_QUOTES


def _sheets(source: Source) -> Iterable[Rows]:
    start = source.head_bytes()
    if start.startswith(b"PAR1"):
        return [_parquet_sheet(source)]
    return _workbook(source) if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")) else []


def _parquet_sheet(source: Source) -> Rows:
    for number, row in enumerate(parquet_rows(source), 1):
        if number == 1:
            yield "header", list(row)
        yield f"row {number}", [_cell(value) for value in row.values()]


def _workbook(source: Source) -> Iterator[Rows]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    content = source.in_memory()
    try:
        if zipfile.is_zipfile(content):
            _check_workbook(zipfile.ZipFile(content), source)
        content.seek(0)
        book = CalamineWorkbook.from_filelike(content)
        for sheet in book.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                cells = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
                yield _sheet_rows(sheet.name, cells.to_python(skip_empty_area=False))
    except (CalamineError, zipfile.BadZipFile) as error:
        raise source.error(f"it is not a workbook that kg can open ({error})") from error


def _sheet_rows(name: str, rows: Iterable[Iterable[Any]]) -> Rows:
    for number, row in enumerate(rows, 1):
        yield f"sheet {name}, row {number}", [_cell(value) for value in row]


def _check_workbook(archive: zipfile.ZipFile, source: Source) -> None:
    entries = archive.infolist()
    if not WORKBOOK_PARTS.intersection(archive.namelist()):
        raise source.error("it is an archive inside an archive; unpack the outer one first")
    source.check_expansion(sum(e.file_size for e in entries), sum(e.compress_size for e in entries))
    for entry in entries:
        with archive.open(entry) as part:
            corner = re.search(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,7})"', part.read(4096))
        if corner:
            width = sum((letter - 64) * 26**i for i, letter in enumerate(reversed(corner[1])))
            if width * int(corner[2]) > MAX_CELLS:
                raise source.error(f"a sheet spans more than {MAX_CELLS:,} cells; save it as CSV")


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(map(_cell, value)) + ";"  # so that a lone item is not split on commas
    if isinstance(value, dict):
        return _cell(value.get("name") or value.get("display_name") or value.get("id"))
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return value if isinstance(value, str) else clean(value)
