"""kg build-index, papers, search, screen, experts and mcp."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, get_args

import typer

from kg.cli.commands import BUILD, EXPLORE, Workspace, api, app, argument, flag, option, refuse
from kg.cli.options import (
    EncoderOption,
    Format,
    FormatOption,
    LimitOption,
    OutputOption,
    is_path,
    text_or_files,
)
from kg.cli.output import log, print_rows, say, say_if_cut
from kg.errors import InputError
from kg.exports.files import text_destination
from kg.filters import PaperFilter

if TYPE_CHECKING:
    from pandas import DataFrame

ListFormat = Literal["table", "tsv", "csv", "json", "ris", "bibtex"]
ListFormatOption = Annotated[
    ListFormat | None, typer.Option(help="Default: by the file's ending, else a table.")
]
_BY_ENDING = {f".{format}": format for format in get_args(ListFormat)} | {".bib": "bibtex"}
_IN_PRINT = ["volume", "issue", "page", "last_page", "keywords"]
_DETAILS = ["authors", "venue", "citations", "type", "doi"]
_EXAMPLE = "a paper, or a file of records or of ids. Repeat it for more."


@app.command(rich_help_panel=EXPLORE)
def papers(
    workspace: Workspace,
    only: PaperFilter,
    concepts: list[str] | None = argument(
        "Names or ids. One may be a theme's.", None, metavar="CONCEPT..."
    ),
    any_of: bool = flag("--any", "Papers on any of the concepts, not on all of them."),
    narrower: bool = option("Count the concepts under each too.", True),
    limit: LimitOption = 20,
    format: ListFormatOption = None,
    output: OutputOption = None,
) -> None:
    """List the papers to read on some concepts, as a table or for a reference manager."""
    from kg.exports.frames import MAIN_COLUMNS

    concepts = concepts or []
    rows = api.reading.papers(
        workspace, *concepts, limit=limit, only=only, any_of=any_of, narrower=narrower
    )
    if rows.empty:
        hint = " on all of those concepts; try --any" if concepts[1:] and not any_of else ""
        log.warning("Found no paper%s.", hint)
    shown = ["title", "year", "authors", "citations", "concepts", "paper"]
    _write_papers(rows, shown, [*MAIN_COLUMNS, "type", "doi"], format, output)
    say_if_cut(rows)


@app.command("build-index", rich_help_panel=BUILD)
def build_index(workspace: Workspace, encoder: EncoderOption = None) -> None:
    """Encode the papers, and index them for search and for Cypher."""
    say(api.searching.build_index(workspace, encoder))


@app.command(rich_help_panel=EXPLORE)
def search(
    workspace: Workspace,
    only: PaperFilter,
    words: list[str] | None = argument("A question, or some words.", None, metavar="[TEXT]"),
    like: list[str] | None = option(f"More like {_EXAMPLE}", metavar="PAPER"),
    unlike: list[str] | None = option(f"Less like {_EXAMPLE}", metavar="PAPER"),
    limit: LimitOption = 20,
    format: ListFormatOption = None,
    output: OutputOption = None,
) -> None:
    """Rank the papers for a question, or by their likeness to papers that you name."""
    liked, unliked = _examples(like), _examples(unlike)
    rows = api.searching.search(workspace, " ".join(words or ()), liked, unliked, limit, only)
    shown = ["title", "year", "score", "passage" if words else "authors", "paper"]
    _write_papers(rows, shown, [*api.searching.FIRST_COLUMNS, *_DETAILS, "passage"], format, output)


@app.command(rich_help_panel=EXPLORE)
def screen(
    workspace: Workspace,
    words: list[str] | None = argument(
        "The review's question. Default: the last one.", None, metavar="[QUESTION]"
    ),
    include: list[str] | None = option(f"Include {_EXAMPLE}", metavar="PAPER"),
    exclude: list[str] | None = option(f"Exclude {_EXAMPLE}", metavar="PAPER"),
    show: Literal["next", "included", "excluded"] = option("Which papers to list.", "next"),
    scope: bool = flag("--scope", "Make the included papers the scope, and list none."),
    limit: LimitOption = 10,
    format: ListFormatOption = None,
    output: OutputOption = None,
) -> None:
    """Screen for a review: record decisions, list what to read next, and say when to stop."""
    if scope:
        refuse("with --scope", "words", "include", "exclude", "show", "limit", "format", "output")
        print_rows(api.screening.scope_to_included(workspace), Format.TABLE)
        return
    if show != "next":
        refuse(f"with --show {show}, which lists them all", "limit")
    question, decided = " ".join(words or ()), (_examples(include), _examples(exclude))
    rows = api.screening.screen(workspace, question, *decided, limit, show)
    saved = [*api.searching.FIRST_COLUMNS, *_DETAILS, "abstract"]
    _write_papers(rows, ["title", "year", "authors", "paper"], saved, format, output)
    log.info("%s", rows.attrs["summary"])


@app.command(rich_help_panel=EXPLORE)
def experts(
    workspace: Workspace,
    only: PaperFilter,
    words: list[str] | None = argument(
        "An abstract, or files. Default: standard input.", None, metavar="TEXT|FILE..."
    ),
    author: list[str] | None = option(
        "An author of the submission. It implies --no-conflicts.", metavar="NAME"
    ),
    conflicts: bool = option("Also list its authors' co-authors and colleagues.", True),
    since: int | None = option("Only authors who have published since this year."),
    limit: int = option("The most authors for a submission.", 10, min=1),
    format: FormatOption = Format.TABLE,
) -> None:
    """List the authors who could review a paper, with the papers that speak for them."""
    if author and conflicts:
        refuse("with --author, which leaves them out", "conflicts")
    given = text_or_files(words)
    rows = api.searching.experts(workspace, given, limit, author or (), conflicts, since, only)
    if format is Format.TABLE:
        rows = rows.assign(papers=["\n".join(titles) for titles in rows["titles"]])
        rows = rows.drop(columns=["author", "titles", *["query"] * isinstance(given, str)])
    print_rows(rows, format)


@app.command(rich_help_panel=EXPLORE)
def mcp(workspace: Workspace) -> None:
    """Serve the graph to an assistant over the Model Context Protocol, on standard input."""
    from importlib.util import find_spec

    if not find_spec("mcp"):
        raise InputError(
            'This needs the extra "mcp": run `uv sync --extra mcp` or `pip install ".[mcp]"`.'
        )
    from kg.web.assistant import create_server

    create_server(workspace).run()


def _examples(given: list[str] | None) -> list[str | Path]:
    return [Path(each) if is_path(each) else each for each in given or ()]


def _write_papers(
    rows: "DataFrame", shown: list[str], saved: list[str], format: str | None, output: Path | None
) -> None:
    """Write the papers: the columns `shown` in a table, and those `saved` as other rows."""
    chosen = format or _BY_ENDING.get(output.suffix.lower() if output else "", "table")
    with text_destination(output) as stream:
        if chosen in ("ris", "bibtex"):
            from kg.exports import references

            stream.write(getattr(references, chosen)(rows))
        elif chosen == "table":
            bylines = [
                [f"{names[0]} et al."] if len(names) > 2 else names for names in rows["authors"]
            ]
            print_rows(rows.assign(authors=bylines)[shown], Format.TABLE, stream)
        else:
            print_rows(rows[saved + _IN_PRINT], Format(chosen), stream)
