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
    """Return what `to_csv` would for the harmless texts. It is five times as slow on long ones."""

    @lru_cache(maxsize=4096)  # names and titles repeat down a column
    def field(text: str) -> str:
        if not text.isprintable():
            text = CONTROL.sub(" ", text).replace("\n", " ").replace("\t", " ")
        text = f"'{text}" if _FORMULA.match(text) else text
        return '"' + text.replace('"', '""') + '"' if separator in text or '"' in text else text

    columns = []
    for name, column in frame.items():
        is_number = column.dtype.kind in "biuf"
        cells = (
            (column.astype(str) if is_number else column).astype(object).where(column.notna(), "")
        )
        columns.append([field(flat(name)), *(cells if is_number else map(field, map(flat, cells)))])
    return "\n".join([*(separator.join(row) or '""' for row in zip(*columns, strict=True)), ""])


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
