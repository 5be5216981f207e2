"""Papers for a question or by example, and experts for a submission."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import pandas as pd

from kg.analysis.models import Listing
from kg.api import answers
from kg.api.sources import Sources, as_paths, listed
from kg.errors import InputError, NotFoundError
from kg.exports import frames
from kg.filters import EVERY_PAPER, PaperFilter
from kg.graph.connection import Graph
from kg.graph.lookup import find_paper
from kg.workspace import Workspace

FIRST_COLUMNS = ["paper", "title", "year", "score"]
Examples = str | Path | Iterable[str | Path]

log = logging.getLogger(__name__)


def build_index(workspace: Workspace, encoder: str | None = None) -> str:
    """Encode the papers, index them for search and for Cypher, and return a summary."""
    from kg.stages.index.stage import Options
    from kg.stages.runner import run_stage
    from kg.text.model_files import lasting_name

    return run_stage(workspace, "index", Options(lasting_name(encoder or "")))


def search(
    workspace: Workspace,
    text: str = "",
    like: Examples = (),
    unlike: Examples = (),
    limit: int = 20,
    only: PaperFilter = EVERY_PAPER,
) -> pd.DataFrame:
    """Rank the papers by how they fit a text, are like some papers and are unlike others.

    An example is a paper's id or title, or a Path: a file of records, or of an id a line.
    """
    with answers.viewing(workspace, only, optional=("themes",) if only.theme else ()) as view:
        liked, unliked = (example_ids(view.graph, given) for given in (like, unlike))
        return ranking_frame(answers.ranked(view, text, liked, unliked, limit))


def ranking_frame(found: Listing) -> pd.DataFrame:
    frame = frames.of_papers(found)
    others = frame.columns.drop([*FIRST_COLUMNS, "concepts"])
    return frame[[*FIRST_COLUMNS, *others]]


def experts(
    workspace: Workspace,
    submissions: Sources,
    limit: int = 10,
    authors: str | Sequence[str] = (),
    conflicts: bool = True,
    since: int | None = None,
    only: PaperFilter = EVERY_PAPER,
) -> pd.DataFrame:
    """Rank the authors for a title and abstract, or for each record of some files.

    `authors` names those of the submission, and leaves out whoever has a conflict with them, as
    `conflicts=False` does for the authors that its record gives. Only the papers that pass the
    filter speak for an author.
    """
    from msgspec.structs import replace

    from kg.analysis.finding.experts import experts as rank
    from kg.importers.records import Author, Paper
    from kg.text.tokens import title_and_rest

    if isinstance(submissions, str):
        if not submissions.strip():
            raise InputError("Give a title and an abstract, or a file of records.")
        papers = [("", Paper({}, *title_and_rest(submissions)))]
    else:
        from kg.importers.loose import read_loose

        papers = read_loose(as_paths(workspace, submissions))
    if not (conflicts or authors or any(paper.authors for _, paper in papers)):
        raise InputError("The submission names no authors to have a conflict with. Add --author.")
    rows = []
    with answers.viewing(workspace, only, optional=("themes",) if only.theme else ()) as view:
        for id, paper in papers:
            paper = replace(paper, authors=(*paper.authors, *map(Author, listed(authors))))
            for e in rank(view, paper, limit, conflicts and not authors, since):
                shown = [link.id for link in e.papers], [link.name for link in e.papers]
                rows.append((id, e.author, e.name, e.score, e.institution, e.last_year, *shown))
    columns = ["query", "author", "name", "score", "institution", "last_year", "papers", "titles"]
    return pd.DataFrame(rows, columns=columns).astype({"last_year": "Int64"})


def example_ids(graph: Graph, given: Examples) -> list[str]:
    named = (_in_file(graph, each) if isinstance(each, Path) else [each] for each in listed(given))
    return [id for ids in named for id in ids]


def _in_file(graph: Graph, path: Path) -> list[str]:
    """Return the ids of a file's papers. Those that the graph lacks are counted and left out."""
    ids = list(_listed(graph, path))
    if ids and not any(ids):
        raise InputError(f"The graph has none of the papers in {path}. Import them first.")
    if lacking := ids.count(None):
        log.warning(
            "The graph lacks %s of the %s papers in %s.", f"{lacking:,}", f"{len(ids):,}", path
        )
    return list(filter(None, ids))


def _listed(graph: Graph, path: Path) -> Iterator[str | None]:
    from kg.importers.detect import UnknownFormatError
    from kg.importers.inputs import ReadOptions, find_inputs
    from kg.importers.records import Paper
    from kg.importers.small_tables import read_table
    from kg.importers.source import Source
    from kg.ingest.papers import find_papers

    def by_id(text: str) -> str | None:
        try:
            return find_paper(graph, text).id
        except NotFoundError:
            return None

    source = Source(path, ReadOptions())
    if path.is_file() and source.head().strip() in ("", "[]"):  # nothing is marked yet
        return
    if path.is_file() and re.match(
        r'(?i)"?paper"?\s*[,;\t\n]', source.head().lstrip()
    ):  # kg's own rows
        yield from (by_id(row["paper"]) for _, row in read_table(path, ("paper",)))
        return
    try:
        items = (item for each in find_inputs([path], ReadOptions()) for item in each.read())
        records = [item for item in items if isinstance(item, Paper)]
    except UnknownFormatError:
        yield from (by_id(line.strip()) for line in source.lines() if line.strip())
    else:
        for record, id in zip(records, find_papers(graph, records), strict=True):
            yield id or by_id(record.title)
