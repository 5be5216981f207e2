"""Rows as CSV or TSV, in which users' text stays text."""

import json
import re
from functools import lru_cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pandas import DataFrame

# Control characters other than tab and newline, and those that reorder text.
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_FORMULA = re.compile(r"\s*(?:[=@]|[+-](?![\d.]*$))")


def delimited(frame: "DataFrame", separator: str = ",") -> str:
    cells = frame.rename(columns=_spreadsheet_cell)
    for column in cells.select_dtypes(exclude=["number", "bool"]):
        cells[column] = cells[column].map(_spreadsheet_cell, na_action="ignore")
    return cells.to_csv(sep=separator, index=False, lineterminator="\n")


def for_excel(frame: "DataFrame") -> bytes:
    """Return CSV with a byte-order mark, without which Excel garbles accents."""
    return delimited(frame).encode("utf-8-sig")


def flat(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        return "; ".join(value)
    if isinstance(value, list | tuple | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


def _spreadsheet_cell(value: Any) -> str:
    return _harmless(flat(value))


@lru_cache(maxsize=4096)  # names and titles repeat down a column
def _harmless(text: str) -> str:
    if not text.isprintable():
        text = CONTROL.sub(" ", text).replace("\n", " ").replace("\t", " ")
    return f"'{text}" if _FORMULA.match(text) else text
