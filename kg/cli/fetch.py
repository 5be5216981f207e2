"""kg fetch."""

import os
from pathlib import Path
from typing import Annotated

import typer

from kg.cli.commands import BUILD, Workspace, api, app, argument, flag, option
from kg.cli.options import Format, FormatOption
from kg.cli.overview import import_printer
from kg.errors import InputError

fetch = app.group("fetch", "Download papers or Wikipedia, and import them.", BUILD)

OutputOption = Annotated[
    Path | None,
    typer.Option(
        file_okay=False, help="The folder to save in. Default: fetched, in the workspace."
    ),
]
RestartOption = Annotated[bool, typer.Option("--restart", help="Fetch anew, and do not resume.")]


@fetch.command()
def openalex(
    workspace: Workspace,
    search: str | None = option("Words to search for."),
    filters: list[str] | None = option(
        "An OpenAlex filter, such as publication_year:2020-2024.", name="--filter"
    ),
    limit: int | None = option("If there are more works, draw this many at random.", min=1),
    output: OutputOption = None,
    url: str | None = option("Another address of the API.", envvar="KG_OPENALEX_URL"),
    restart: RestartOption = False,
    format: FormatOption = Format.TABLE,
) -> None:
    """Fetch works from OpenAlex. A key, if you have one, goes in OPENALEX_API_KEY."""
    with import_printer(format) as show:
        show(
            api.fetch.fetch_openalex(workspace, search, filters or (), limit, output, url, restart)
        )


@fetch.command()
def wikipedia(
    workspace: Workspace,
    wiki: str | None = argument("Such as simplewiki. Default with --concepts: enwiki.", None),
    concepts: bool = flag("--concepts", "Send the concepts' names, and fetch only their pages."),
    output: OutputOption = None,
    url: str | None = option(
        "A mirror of Wikimedia's dumps or, with --concepts, a wiki's api.php."
    ),
    restart: RestartOption = False,
    format: FormatOption = Format.TABLE,
) -> None:
    """Fetch the Wikipedia pages of your concepts, or all the articles of a wiki."""
    if not (wiki or concepts):
        raise InputError("Ask for your concepts' pages with --concepts, or name a whole wiki.")
    url = url or (None if concepts else os.environ.get("KG_WIKIPEDIA_URL"))
    with import_printer(format) as show:
        show(api.fetch.fetch_wikipedia(workspace, wiki, output, url, restart, concepts))
