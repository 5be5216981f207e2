"""The pages. Each takes the parameters of its JSON twin, and works without JavaScript."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Form, Request
from fastapi.responses import HTMLResponse, Response

from kg.web import charts, views
from kg.web.edition import Current, Edition
from kg.web.rendering import templates

_BEST_GUESSES = 5
_SVG = "image/svg+xml"

router = APIRouter(include_in_schema=False)


def page(
    request: Request, template: str, edition: Edition | None, status: int = 200, **values: Any
) -> HTMLResponse:
    html = templates.get_template(f"{template}.html").render(
        path=request.url.path,
        asked=request.query_params,
        states=edition.states if edition else {},
        invented=edition and edition.is_demo,
        incomplete=edition and edition.incomplete,
        **values,
    )
    return HTMLResponse(html, status)


def _show(path: str, template: str, view: Callable[..., Any], **values: Any) -> None:
    @router.get(path)
    def show(request: Request, edition: Current, it: Annotated[Any, Depends(view)]) -> HTMLResponse:
        return page(request, template, edition, it=it, **values)


_show("/", "home", views.home)
_show("/search", "search", views.search)
_show("/concept", "concept", views.concept)
_show("/papers", "papers", views.papers)
_show("/paper", "paper", views.paper)
_show("/author", "profile", views.author, kind="author")
_show("/venue", "profile", views.venue, kind="venue")
_show("/hierarchy", "hierarchy", views.hierarchy)
_show("/edge", "evidence", views.edge, kind="concept")
_show("/tag", "evidence", views.tag, kind="paper")


@router.get("/map")
def concept_map(request: Request, edition: Current) -> HTMLResponse:
    edition.states["embed"].check_readable(required=True, warn=False)
    return page(request, "map", edition)


@router.get("/suggest")
def suggestion_form(request: Request, edition: Current) -> HTMLResponse:
    edition.states["tag"].check_readable(required=True, warn=False)
    return page(request, "suggest", edition, text="", found=None)


@router.post("/suggest")
def suggest(
    request: Request,
    edition: Current,
    text: Annotated[str, Form(max_length=views.LONGEST_TEXT)] = "",
) -> HTMLResponse:
    sure = views.suggest(edition, text)
    found = sure or views.suggest(edition, text, _BEST_GUESSES, threshold=0)
    return page(request, "suggest", edition, text=text, found=found, sure=bool(sure))


@router.get("/docs")
def documentation(request: Request) -> HTMLResponse:
    return page(request, "docs", None)


@router.get("/map.svg")
def map_picture(edition: Current) -> Response:
    svg = edition.keep("map.svg", lambda: charts.concept_map(views.concept_map(edition)))
    return Response(svg, media_type=_SVG)


@router.get("/years.svg")
def year_chart(
    edition: Current, of: Literal["concept", "author", "venue"], id: views.Id
) -> Response:
    """A picture of its own, so that its page need not wait for it."""
    years = views.years_of(edition, of, id)
    return Response(charts.year_bars(years, share=of == "concept"), media_type=_SVG)
