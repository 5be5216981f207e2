"""The JSON API. Each page shows what one of these functions returns."""

from typing import Annotated, Any

import pandas as pd
from fastapi import APIRouter, Body, Query

from kg.analysis import models, overview, profiles
from kg.analysis.concept_map import concept_map as lay_out
from kg.analysis.search import search as find
from kg.analysis.view import GraphView
from kg.api.hierarchy import explain_edge
from kg.errors import InputError
from kg.filters import PaperFilter
from kg.graph.lookup import find_paper
from kg.web.explorer import Current

LONGEST_TEXT = 200_000
Id = Annotated[str, Query(min_length=1, max_length=2000)]
Filter = Annotated[str, Query(max_length=200)]
Limit = Annotated[int, Query(ge=1, le=500)]

router = APIRouter(prefix="/api", tags=["Explorer"])


@router.get("/overview")
def home(view: Current) -> models.Overview:
    """What the graph holds, its top-level fields, and what is rising."""
    return view.keep("overview", lambda: overview.overview(view))


@router.get("/search")
def search(
    view: Current, q: Annotated[str, Query(max_length=1000)] = "", limit: Limit = 10
) -> models.Results:
    """The concepts, papers, authors and venues in whose names the query's words begin words."""
    return find(view, q, limit)


@router.get("/concept")
def concept(view: Current, id: Id, limit: Limit = 10) -> models.Concept:
    """A concept, by its id or its name."""
    return profiles.concept(view, id, limit)


@router.get("/papers")
def papers(
    view: Current,
    id: Id,
    years: Filter = "",
    type: Filter = "",
    venue: Filter = "",
    institution: Filter = "",
    country: Filter = "",
    limit: Limit = 50,
) -> models.ReadingList:
    """A reading list on a concept and those under it, as `kg papers` gives."""
    found = view.concept(id)
    others = {"type": type, "venue": venue, "institution": institution, "country": country}
    only = PaperFilter.parse(years, **{name: text.strip() or None for name, text in others.items()})
    listed = [
        each.link(
            f"{names[0]} et al." if len(names) > 3 else "; ".join(names), each.venue, each.year
        )
        for each in profiles.reading_list(view, [found.id], limit, only)
        for names in [each.authors]
    ]
    return models.ReadingList(concept=found, papers=listed)


@router.get("/paper")
def paper(view: Current, id: Id, limit: Limit = 10) -> models.Paper:
    """A paper, by any of its ids."""
    return profiles.paper(view, id, limit)


@router.get("/author")
def author(view: Current, id: Id, limit: Limit = 12) -> models.Profile:
    """An author's papers, concepts, co-authors and venues."""
    return profiles.profile(view, "author", id, limit)


@router.get("/venue")
def venue(view: Current, id: Id, limit: Limit = 12) -> models.Profile:
    """A venue's papers, concepts and authors."""
    return profiles.profile(view, "venue", id, limit)


@router.get("/hierarchy")
def hierarchy(
    view: Current,
    id: Annotated[str, Query(max_length=2000)] = "",
    depth: Annotated[int, Query(ge=1, le=3)] = 1,
) -> models.Tree:
    """The branches under a concept, or else the roots. Those with no paper are left out."""
    top = view.concept(id) if id else None
    return models.Tree(
        concept=top,
        lineage=view.links(reversed(view.tree.lineage(top.id))) if top else [],
        branches=overview.branches(view.tree, top.id if top else None, depth),
    )


@router.get("/map")
def concept_map(view: Current) -> models.Map:
    """The most used concepts, placed by t-SNE so that those that share papers lie close."""
    return lay_out(view)


@router.get("/edge")
def edge(view: Current, child: Id, parent: Id) -> models.Explanation:
    """The evidence that one concept lies under another."""
    low, high = view.concept(child), view.concept(parent)
    reasons = _records(explain_edge(view.workspace, low.id, high.id))
    return models.Explanation.model_validate({"subject": low, "concept": high, "reasons": reasons})


@router.get("/tag")
def tag(view: Current, paper: Id, concept: Id) -> models.Explanation:
    """The evidence that a paper is about a concept."""
    found, target = find_paper(view.graph, paper), view.concept(concept)
    reasons = _records(ask_tagger(view, "explain_tag", found.id, target.id))
    return models.Explanation.model_validate(
        {"subject": found._asdict(), "concept": target, "reasons": reasons}
    )


@router.post("/suggest")
def suggest(
    view: Current,
    text: Annotated[str, Body(max_length=LONGEST_TEXT)],
    limit: Annotated[int, Body(ge=1, le=500)] = 15,
    threshold: Annotated[float | None, Body(ge=0, le=1)] = None,
) -> list[models.Suggestion]:
    """Explained concepts for a title and abstract. The default threshold is that of `kg tag`."""
    if not text.strip():
        raise InputError("Paste a title or an abstract.")
    rows = _records(ask_tagger(view, "suggest", text, limit, threshold))
    return [models.Suggestion.model_validate(row) for row in rows]


def ask_tagger(view: GraphView, function: str, *arguments: Any) -> pd.DataFrame:
    """One call at a time, which bounds the memory that a burst of requests can take."""
    from kg.api import tagging

    with view.locks["tagger"]:
        return getattr(tagging, function)(view.workspace, *arguments)


def _records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    return frame.astype(object).where(frame.notna(), None).to_dict("records")
