"""Download records, save them as files, and import those."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from kg.api.importing import IncompleteImportError, import_files
from kg.api.sources import listed
from kg.importers.fetch import openalex, wikipedia
from kg.workspace import Workspace


def fetch_openalex(
    workspace: Workspace,
    search: str | None = None,
    filters: str | Iterable[str] = (),
    limit: int | None = None,
    output: str | Path | None = None,
    url: str | None = None,
    restart: bool = False,
) -> pd.DataFrame:
    """Fetch and import the works of a query; a repeat resumes. Returns the import's summary."""
    query = openalex.make_query(search, listed(filters))
    file = _folder(workspace, output) / openalex.file_name(query)
    try:
        openalex.fetch(query, file, url or openalex.URL, limit, restart)
    except openalex.AllowanceSpentError as error:
        if not (file.exists() and file.stat().st_size):
            raise
        raise IncompleteImportError(str(error), import_files(workspace, [file])) from error
    return import_files(workspace, [file])


def fetch_wikipedia(
    workspace: Workspace,
    wiki: str = "simplewiki",
    output: str | Path | None = None,
    url: str | None = None,
    restart: bool = False,
) -> pd.DataFrame:
    """Fetch and import a wiki's articles; a repeat resumes. Returns the import's summary."""
    file = _folder(workspace, output) / wikipedia.file_name(wiki)
    wikipedia.fetch(wiki, file, url or wikipedia.URL, restart)
    return import_files(workspace, [file])


def _folder(workspace: Workspace, output: str | Path | None) -> Path:
    return Path(output).expanduser() if output else workspace.home / "fetched"
