"""The study of the field as one HTML or Word file."""

from collections.abc import Sequence
from pathlib import Path

from kg.api import answers
from kg.api.figures import write
from kg.api.sources import listed
from kg.api.study import SECTIONS, Study
from kg.errors import InputError, NotFoundError
from kg.exports.files import destination, file_name, folder_destination
from kg.filters import EVERY_PAPER, PaperFilter
from kg.rendering.document import Block, as_html, as_word, numbered
from kg.workspace import Workspace


def report(
    workspace: Workspace,
    output: str | Path = "kg-report.html",
    title: str = "",
    compare: tuple[str, str] | None = None,
    only: PaperFilter = EVERY_PAPER,
    sections: str | Sequence[str] = SECTIONS,
    figures: str | Path | None = None,
) -> Path:
    """Write the report, as Word if the name ends in .docx, and return its path.

    Without a `title` it names the field. It compares the two leading institutions, unless two sides
    are named. `figures` is a folder for each figure as PNG and PDF, with its data as CSV.
    """
    if (ending := (path := Path(output).expanduser()).suffix.lower()) in (".pdf", ".doc", ".odt"):
        raise InputError(
            f"kg writes .html and .docx. Word or a browser can save those as {ending}."
        )
    with destination(path) as stream:
        folder = figures and folder_destination(figures)
        blocks = _blocks(workspace, title, compare, only, sections)
        stream.write(as_word(blocks) if ending == ".docx" else as_html(blocks).encode())
    for block, kind, number in numbered(blocks):
        for ending in ("png", "pdf", "csv") if folder and kind == "Figure" else ():
            write(block, Path(folder or "", f"{file_name(kind, number, block.title)}.{ending}"))
    return path


def _blocks(
    workspace: Workspace,
    title: str,
    compare: tuple[str, str] | None,
    only: PaperFilter,
    sections: str | Sequence[str],
) -> list[Block]:
    chosen = dict.fromkeys(
        name.strip().lower() for each in listed(sections) for name in each.split(",")
    )
    if unknown := chosen.keys() - {*SECTIONS}:
        raise InputError(f"There is no section {min(unknown)!r}. Use {', '.join(SECTIONS)}.")
    with answers.viewing(workspace, only) as view:
        if only and not view.totals["counts"]["papers"]:
            raise NotFoundError("No paper passes the filters.")
        return [*Study(view, compare).blocks(title, chosen)]
