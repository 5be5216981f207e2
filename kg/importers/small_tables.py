"""Reads a small table, or one line of a table, as a spreadsheet saves it."""

import csv
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from kg.importers.source import MAX_RECORD, ReadOptions, Source

# kg's own tables put an apostrophe before a cell that a spreadsheet would take for a formula.
_GUARD = re.compile(r"^'(?=\s*[=@+-])")


def read_table(path: Path, required: Sequence[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each row that is not blank, with its line number and with headers in lower case."""
    source = Source(path.expanduser(), ReadOptions())
    header = source.head().lstrip().partition("\n")[0]
    csv.field_size_limit(MAX_RECORD)
    reader = csv.reader(source.lines(), delimiter=max("\t,;", key=header.count), strict=True)
    try:
        rows = (cells for cells in reader if "".join(cells).strip())
        columns = [cell.strip().lower() for cell in next(rows, [])]
        if missing := [column for column in required if column not in columns]:
            raise source.error(f"its first row must name the columns {', '.join(missing)}")
        for cells in rows:
            if "".join(cells[len(columns) :]).strip():
                raise csv.Error("there are more cells than columns; quote a name that has a comma")
            row = {c: _GUARD.sub("", cell.strip()) for c, cell in zip(columns, cells, strict=False)}
            yield reader.line_num, dict.fromkeys(columns, "") | row
    except csv.Error as error:
        raise source.error(f"line {reader.line_num}: {error}") from error


def split_line(line: str, delimiter: str) -> list[str]:
    """Return the cells of one line, whether or not its quotation marks are in order."""
    csv.field_size_limit(MAX_RECORD)
    return next(csv.reader([line.rstrip("\n")], delimiter=delimiter, skipinitialspace=True), [])
