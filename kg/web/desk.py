"""The review desk: its pages, and the two writes that they make."""

from typing import Annotated, Any

import pandas as pd
from fastapi import APIRouter, Body, Request
from fastapi.responses import HTMLResponse

from kg.analysis import profiles
from kg.analysis.search import Index, concept_hits
from kg.analysis.view import GraphView
from kg.api import corrections
from kg.corrections import requests
from kg.corrections.records import read_corrections
from kg.graph.subgraph import read_concepts
from kg.web.editing import AtDesk, Permitted
from kg.web.explorer import Current
from kg.web.pages import page
from kg.web.parameters import Limit, Offset, OptionalId, Question

_MOST_AT_ONCE = 200
_FINDINGS = 100  # of each sort
_HEADINGS_FOUND = 8

router = APIRouter(include_in_schema=False)


@router.get("/review")
def review(
    request: Request, view: Current, _: AtDesk, id: OptionalId = "", offset: Offset = 0
) -> HTMLResponse:
    from kg.api.review import headings

    view.states["tag"].check_readable(required=True, warn=False)
    [queue] = view.graph.read("review/queue", offset=offset)
    paper = profiles.paper(view, id or queue["id"], 1) if id or queue["id"] else None
    with view.tagger_turn:
        found = headings(view.workspace, paper.id, view.language) if paper else []
    finished = [r for r in read_corrections(view.graph).standing if r.action == "finish"]
    values = {"waiting": queue["total"], "offset": offset, "last": finished[-1:]}
    return page(request, "review", view, it=paper, headings=found, **values)


@router.get("/api/headings")
def find_headings(view: Current, sitting: AtDesk, q: Question = "") -> list[dict[str, str]]:
    def index() -> Index:
        concepts = read_concepts(view.graph).in_language(view.language)
        shortness = {id: -len(name) for id, name in zip(concepts.ids, concepts.names, strict=True)}
        return Index(concept_hits(concepts, shortness))

    hits, _ = sitting.keep(
        "headings", view.states["discover"].inputs + view.states["discover"].revision, index
    ).find(q, _HEADINGS_FOUND)
    return [{"id": hit.id, "name": hit.name, "label": hit.label} for hit in hits]


@router.get("/audit")
def audit_queue(request: Request, view: Current, sitting: AtDesk) -> HTMLResponse:
    from kg.api.audit import answers, audit, still_open

    mark = [state.revision for state in view.states.values()]
    findings = sitting.keep("audit", mark, lambda: audit(view.workspace, limit=_FINDINGS))
    rows = [
        (row, [each._asdict() for each in both])
        for row in still_open(findings, read_corrections(view.graph)).fillna("").itertuples()
        if (both := answers(row.finding, row.concept, row.other))
    ]
    return page(request, "audit", view, rows=rows)


@router.get("/corrections")
def history(
    request: Request, view: Current, _: AtDesk, limit: Limit = 50, offset: Offset = 0
) -> HTMLResponse:
    made = corrections.list_corrections(view.workspace)[::-1]
    rows = list(made[offset : offset + limit].itertuples())
    sizes = made["batch"].value_counts().to_dict()
    return page(
        request, "corrections", view, rows=rows, sizes=sizes, total=len(made), offset=offset
    )


@router.post("/api/corrections")
def correct(
    sitting: Permitted,
    view: Current,
    asked: Annotated[list[dict[str, str]], Body(min_length=1, max_length=_MOST_AT_ONCE)],
) -> Any:
    """All of them, or none."""
    wanted = [
        requests.Request(*(each.get(f, "") for f in requests.Request._fields)) for each in asked
    ]
    return _heard(view, corrections.correct_together(view.workspace, wanted, sitting.batch))


@router.post("/api/undo")
def undo(_: Permitted, view: Current, key: Annotated[str, Body(embed=True)]) -> Any:
    return _heard(view, corrections.undo_correction(view.workspace, key))


def _heard(view: GraphView, made: pd.DataFrame) -> Any:
    from kg.api.tagging import hear_verdicts

    if (papers := {*made["paper"][made["kind"] == "concept"]} - {""}) and view.has_run("tag"):
        with view.tagger_turn:
            hear_verdicts(view.workspace, papers)
    return made.to_dict("records")
