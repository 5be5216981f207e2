"""kg fetch."""

from pathlib import Path
from typing import Annotated

import typer

from kg.cli.commands import BUILD, Workspace, api, app
from kg.cli.options import Format, FormatOption
from kg.cli.overview import import_printer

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
    search: Annotated[str | None, typer.Option(help="Words to search for.")] = None,
    filters: Annotated[
        list[str] | None,
        typer.Option("--filter", help="An OpenAlex filter, such as publication_year:2020-2024."),
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, help="If there are more works, draw this many at random.")
    ] = None,
    output: OutputOption = None,
    url: Annotated[
        str | None, typer.Option(envvar="KG_OPENALEX_URL", help="Another address of the API.")
    ] = None,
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
    wiki: Annotated[str, typer.Argument(help="simplewiki is about 350 MB; enwiki, 24 GB.")],
    output: OutputOption = None,
    url: Annotated[
        str | None, typer.Option(envvar="KG_WIKIPEDIA_URL", help="A mirror of Wikimedia's dumps.")
    ] = None,
    restart: RestartOption = False,
    format: FormatOption = Format.TABLE,
) -> None:
    """Fetch the articles of a Wikipedia, from which `kg discover` takes concepts."""
    with import_printer(format) as show:
        show(api.fetch.fetch_wikipedia(workspace, wiki, output, url, restart))
