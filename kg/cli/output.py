"""Prints rows and messages so that users' text stays text, in terminals and spreadsheets."""

import logging
import sys
from collections.abc import Iterable
from math import isnan
from typing import TYPE_CHECKING, TextIO

from rich import box
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style
from rich.table import Table
from rich.text import Text

from kg.cli.options import Format
from kg.exports.spreadsheets import CONTROL, delimited, flat
from kg.support import progress

if TYPE_CHECKING:
    from pandas import DataFrame

_WIDTH_WHEN_PIPED = 200

log = logging.getLogger("kg")


def plain(value: object, style: str = "") -> Text:
    """Return text that a terminal will neither interpret nor take for markup."""
    return Text(CONTROL.sub(" ", str(value)), style=style)


def stdout(stream: TextIO | None = None) -> Console:
    stream = stream or sys.stdout
    width = None if stream.isatty() else _WIDTH_WHEN_PIPED
    return Console(file=stream, width=width, markup=False, emoji=False, highlight=False)


def say(message: str) -> None:
    """Print a result that is a sentence."""
    stdout().print(plain(message), soft_wrap=True)


def print_pieces(pieces: Iterable[tuple[str, str]]) -> None:
    """Print texts with their styles, without the layout that takes a second for a long tree."""
    segments = (Segment(CONTROL.sub(" ", text), Style.parse(style)) for text, style in pieces)
    stdout().print(Segments(segments), crop=False)


def print_rows(
    frame: "DataFrame", format: Format, stream: TextIO | None = None, title: str = ""
) -> None:
    """Print a frame. The title shows on tables only."""
    stream = stream or sys.stdout
    if format is Format.TABLE:
        if title:
            stdout(stream).print(plain(f"\n{title}", "bold"))
        stdout(stream).print(_table(frame))
    elif format is Format.JSON:
        text = frame.to_json(orient="records", force_ascii=False, default_handler=str)
        stream.write(CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text) + "\n")
    else:
        stream.write(delimited(frame, "\t" if format is Format.TSV else ","))


def say_if_cut(rows: "DataFrame") -> None:
    if (total := rows.attrs.get("total", 0)) > len(rows):
        log.info("%s of %s; --limit shows more.", f"{len(rows):,}", f"{total:,}")


def with_interval(ratio: float, low: float, high: float) -> str:
    """Write a ratio with its interval. A ratio to zero is NaN, and so is its upper end."""
    if isnan(ratio):
        return "" if isnan(low) else f"– (over {low:.2f})"
    return f"{ratio:.2f} ({low:.2f}–{f'{high:.2f}' if high < 100 else '100+'})"


def _table(frame: "DataFrame") -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    numbers = set(frame.select_dtypes("number"))
    for column in frame.columns:
        table.add_column(
            plain(column), justify="right" if column in numbers else "left", overflow="fold"
        )
    for row in frame.astype(object).where(frame.notna(), "").itertuples(index=False):
        table.add_row(*(plain(f"{v:.3f}" if isinstance(v, float) else flat(v)) for v in row))
    return table


class MessageHandler(logging.Handler):
    """Writes log records to standard error, above any progress bars."""

    def emit(self, record: logging.LogRecord) -> None:
        line = plain(record.getMessage())
        if record.levelno >= logging.WARNING:
            style = "red" if record.levelno >= logging.ERROR else "yellow"
            line = Text.assemble((f"{record.levelname.capitalize()}: ", style), line)
        progress.console.print(line, soft_wrap=True)
