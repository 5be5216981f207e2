"""kg search, experts and mcp."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from kg.cli.options import (
    EXPLORE,
    CountryOption,
    Format,
    FormatOption,
    InstitutionOption,
    LimitOption,
    ThemeOption,
    TypeOption,
    VenueOption,
    YearsOption,
    app,
    is_path,
    open_workspace,
)
from kg.cli.output import print_rows
from kg.cli.paper_lists import ListFormatOption, OutputOption, write_papers
from kg.errors import InputError
from kg.filters import PaperFilter

_EXAMPLE = "a paper, or a file of records or of ids. Repeat it for more."


@app.command(rich_help_panel=EXPLORE)
def search(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[TEXT]", help="A question, or some words.")
    ] = None,
    like: Annotated[
        list[str] | None, typer.Option(metavar="PAPER", help=f"More like {_EXAMPLE}")
    ] = None,
    unlike: Annotated[
        list[str] | None, typer.Option(metavar="PAPER", help=f"Less like {_EXAMPLE}")
    ] = None,
    years: YearsOption = None,
    type: TypeOption = None,
    venue: VenueOption = None,
    institution: InstitutionOption = None,
    country: CountryOption = None,
    theme: ThemeOption = None,
    limit: LimitOption = 20,
    format: ListFormatOption = None,
    output: OutputOption = None,
) -> None:
    """Rank the papers for a question, or by their likeness to papers that you name."""
    from kg.api import searching

    only = PaperFilter.parse(
        years, type=type, venue=venue, institution=institution, country=country, theme=theme
    )
    liked, unliked = (
        [Path(each) if is_path(each) else each for each in given or ()] for given in (like, unlike)
    )
    with open_workspace() as workspace:
        rows = searching.search(workspace, " ".join(words or ()), liked, unliked, limit, only)
    shown = ["title", "year", "score", "passage" if words else "authors", "paper"]
    saved = [*searching.FIRST_COLUMNS, "authors", "venue", "citations", "type", "doi", "passage"]
    write_papers(rows, shown, saved, format, output)


@app.command(rich_help_panel=EXPLORE)
def experts(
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

    words = [word for word in words or () if word != "-"]
    files = [Path(word) for word in words] if all(map(is_path, words)) else []
    text = "" if files else " ".join(words) or ("" if sys.stdin.isatty() else sys.stdin.read())
    with open_workspace() as workspace:
        rows = searching.experts(workspace, files or text, limit, author or (), conflicts, since)
    if format is Format.TABLE:
        rows = rows.assign(papers=["\n".join(titles) for titles in rows["titles"]])
        rows = rows.drop(columns=["author", "titles", *([] if files else ["query"])])
    print_rows(rows, format)


@app.command(rich_help_panel=EXPLORE)
def mcp() -> None:
    """Serve the graph to an assistant over the Model Context Protocol, on standard input."""
    from importlib.util import find_spec

    if not find_spec("mcp"):
        raise InputError(
            'This needs the extra "mcp": run `uv sync --extra mcp` or `pip install ".[mcp]"`.'
        )
    from kg.web.assistant import create_server

    with open_workspace() as workspace:
        create_server(workspace).run()
