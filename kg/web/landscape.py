"""The JSON API to the landscape: themes, leaders, landmarks and comparisons."""

from fastapi import APIRouter

from kg.analysis import comparison
from kg.analysis import landmarks as cited
from kg.analysis import leaders as ranking
from kg.analysis import themes as reading
from kg.analysis.landscape import (
    Comparison,
    Landmarks,
    LeaderKind,
    Leaders,
    Measure,
    ThemeProfile,
    Themes,
)
from kg.analysis.scope import Scope
from kg.web.explorer import Current
from kg.web.parameters import Id, Limit, Offset, Only, OptionalId

router = APIRouter(prefix="/api", tags=["Landscape"])


@router.get("/themes")
def themes(view: Current) -> Themes:
    """The top themes, with their shares over time."""
    return reading.themes(view)


@router.get("/theme")
def theme(view: Current, id: Id, limit: Limit = 8) -> ThemeProfile:
    """A theme or a subtheme, by its id, number or name."""
    return reading.theme(view, id, limit)


@router.get("/leaders")
def leaders(
    view: Current,
    only: Only,
    kind: LeaderKind = "author",
    by: Measure = "papers",
    id: OptionalId = "",
    limit: Limit = 25,
    offset: Offset = 0,
) -> Leaders:
    """A ranking for the corpus, or for the concept or theme `id`."""
    return ranking.leaders(view, Scope.of(view, id, only), kind, limit, by, offset)


@router.get("/landmarks")
def landmarks(
    view: Current,
    only: Only,
    id: OptionalId = "",
    missing: bool = False,
    limit: Limit = 25,
    offset: Offset = 0,
) -> Landmarks:
    """The works that the papers cite most. With `missing`, only those that the graph lacks."""
    return cited.landmarks(view, Scope.of(view, id, only), limit, offset, missing)


@router.get("/compare")
def compare(view: Current, only: Only, a: Id, b: Id, limit: Limit = 8) -> Comparison:
    """Where each of two institutions, countries or periods specialises."""
    return comparison.compare(view, a, b, limit, only)
