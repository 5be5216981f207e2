"""Each table whole, as a file. The parameters are those of its page."""

from typing import Annotated, Literal

import pandas as pd
from fastapi import APIRouter, Depends, Response

from kg.analysis.finding import ranking
from kg.analysis.landscape import Comparison, LeaderKind, Measure
from kg.analysis.themes import theme
from kg.exports import frames, references
from kg.exports.spreadsheets import delimited
from kg.graph.lookup import find_paper
from kg.web import landscape, routes
from kg.web.explorer import Current
from kg.web.parameters import Examples, Only, OptionalId, Question

MOST_ROWS = 100_000
BEST_FOUND = 200
_TYPES = {
    "csv": "text/csv",
    "ris": "application/x-research-info-systems",
    "bib": "application/x-bibtex",
}

Ending = Literal["csv", "ris", "bib"]

router = APIRouter(prefix="/download", include_in_schema=False)


def as_csv(frame: pd.DataFrame) -> bytes:
    """With a byte-order mark, without which Excel garbles accents."""
    return delimited(frame).encode("utf-8-sig")


def paper_file(name: str, ending: Ending, papers: pd.DataFrame) -> Response:
    if ending == "csv":
        return _file(f"{name}.csv", as_csv(papers))
    write = references.ris if ending == "ris" else references.bibtex
    return _file(f"{name}.{ending}", write(papers).encode())


@router.get("/papers.{ending}")
def papers(view: Current, ending: Ending, only: Only, id: OptionalId = "") -> Response:
    _, found = routes.reading_list(view, id, only, MOST_ROWS)
    return paper_file("papers", ending, frames.of_papers(found))


@router.get("/found.{ending}")
def found(
    view: Current,
    ending: Ending,
    only: Only,
    q: Question = "",
    like: Examples = None,
    unlike: Examples = None,
) -> Response:
    """A ranking holds every paper, so only its best go into the file."""
    examples = ([find_paper(view.graph, id).id for id in ids or ()] for ids in (like, unlike))
    papers = ranking.find(view, ranking.Query(q, *examples), BEST_FOUND, only)
    return paper_file("found", ending, frames.of_papers(papers))


@router.get("/themes.csv")
def themes(view: Current, id: OptionalId = "") -> Response:
    found = theme(view, id, 1).subthemes if id else landscape.themes(view).themes
    return _file("themes.csv", as_csv(frames.of_themes(found)))


@router.get("/leaders.csv")
def leaders(
    view: Current,
    only: Only,
    kind: LeaderKind = "author",
    by: Measure = "papers",
    id: OptionalId = "",
) -> Response:
    found = landscape.leaders(view, only, kind, by, id, MOST_ROWS)
    return _file("leaders.csv", as_csv(frames.of_leaders(found)))


@router.get("/landmarks.csv")
def landmarks(view: Current, only: Only, id: OptionalId = "", missing: bool = False) -> Response:
    found = landscape.landmarks(view, only, id, missing, MOST_ROWS)
    return _file("landmarks.csv", as_csv(frames.of_landmarks(found)))


@router.get("/compare.csv")
def compare(found: Annotated[Comparison, Depends(landscape.compare)]) -> Response:
    return _file("compare.csv", as_csv(frames.of_comparison(found)))


def _file(name: str, content: bytes) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type=_TYPES[name.rpartition(".")[2]], headers=headers)
