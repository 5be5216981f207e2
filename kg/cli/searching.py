"""kg build-index, search, experts and mcp."""

from pathlib import Path
from typing import Annotated

import typer

from kg.cli.options import (
    BUILD,
    EXPLORE,
    EncoderOption,
    Format,
    FormatOption,
    LimitOption,
    OutputOption,
    Workspace,
    app,
    is_path,
    refuse,
    text_or_files,
)
from kg.cli.output import print_rows, say
from kg.cli.paper_lists import ListFormatOption, write_papers
from kg.errors import InputError
from kg.filters import PaperFilter

_EXAMPLE = "a paper, or a file of records or of ids. Repeat it for more."


@app.command("build-index", rich_help_panel=BUILD)
def build_index(workspace: Workspace, encoder: EncoderOption = None) -> None:
    """Encode the papers, and index them for search and for Cypher."""
    from kg.api import searching

    say(searching.build_index(workspace, encoder))


@app.command(rich_help_panel=EXPLORE)
def search(
    workspace: Workspace,
    only: PaperFilter,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[TEXT]", help="A question, or some words.")
    ] = None,
    like: Annotated[
        list[str] | None, typer.Option(metavar="PAPER", help=f"More like {_EXAMPLE}")
    ] = None,
    unlike: Annotated[
        list[str] | None, typer.Option(metavar="PAPER", help=f"Less like {_EXAMPLE}")
    ] = None,
    limit: LimitOption = 20,
    format: ListFormatOption = None,
    output: OutputOption = None,
) -> None:
    """Rank the papers for a question, or by their likeness to papers that you name."""
    from kg.api import searching

    liked, unliked = (
        [Path(each) if is_path(each) else each for each in given or ()] for given in (like, unlike)
    )
    rows = searching.search(workspace, " ".join(words or ()), liked, unliked, limit, only)
    shown = ["title", "year", "score", "passage" if words else "authors", "paper"]
    saved = [*searching.FIRST_COLUMNS, "authors", "venue", "citations", "type", "doi", "passage"]
    write_papers(rows, shown, saved, format, output)


@app.command(rich_help_panel=EXPLORE)
def experts(
    context: typer.Context,
    workspace: Workspace,
    only: PaperFilter,
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="TEXT|FILE...", help="An abstract, or files. Default: standard input."
        ),
    ] = None,
    author: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="An author of the submission. It implies --no-conflicts."
        ),
    ] = None,
    conflicts: Annotated[
        bool, typer.Option(help="Keep its authors' recent co-authors and colleagues.")
    ] = True,
    since: Annotated[
        int | None, typer.Option(help="Only who has published since this year.")
    ] = None,
    limit: Annotated[int, typer.Option(min=1, help="The most authors for a submission.")] = 10,
    format: FormatOption = Format.TABLE,
) -> None:
    """List the authors who could review a paper, with the papers that speak for them."""
    from kg.api import searching

    if author and conflicts:
        refuse(context, "with --author, which leaves them out", "conflicts")
    given = text_or_files(words)
    rows = searching.experts(workspace, given, limit, author or (), conflicts, since, only)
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
