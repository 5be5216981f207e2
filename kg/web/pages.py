"""The pages. Each takes the parameters of its JSON twin, and works without JavaScript."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Form, Request
from fastapi.responses import HTMLResponse, Response

from kg.analysis import profiles
from kg.analysis.choices import choices
from kg.analysis.view import GraphView
from kg.web import charts, landscape, routes
from kg.web.downloads import BEST_FOUND
from kg.web.explorer import Current
from kg.web.parameters import Id, Only, OptionalId
from kg.web.rendering import templates

_BEST_GUESSES = 5
_SVG = "image/svg+xml"

router = APIRouter(include_in_schema=False)


def page(
    request: Request, template: str, view: GraphView | None, status: int = 200, **values: Any
) -> HTMLResponse:
    html = templates.get_template(f"{template}.html").render(
        path=request.url.path,
        asked=request.query_params,
        states=view.states if view else {},
        invented=view and view.is_demo,
        incomplete=view and view.incomplete,
        editing=request.app.state.desk is not None,
        choices=lambda: choices(view) if view else {},
        **values,
    )
    return HTMLResponse(html, status)


def _show(path: str, template: str, route: Callable[..., Any], **values: Any) -> None:
    @router.get(path)
    def show(request: Request, view: Current, it: Annotated[Any, Depends(route)]) -> HTMLResponse:
        return page(request, template, view, it=it, **values)


_show("/", "home", routes.home)
_show("/search", "search", routes.search)
_show("/concept", "concept", routes.concept)
_show("/papers", "papers", routes.papers)
_show("/find", "find", routes.find, best=BEST_FOUND)
_show("/paper", "paper", routes.paper)
_show("/author", "profile", routes.author, kind="author")
_show("/venue", "profile", routes.venue, kind="venue")
_show("/institution", "profile", routes.institution, kind="institution")
_show("/country", "profile", routes.country, kind="country")
_show("/theme", "theme", landscape.theme)
_show("/leaders", "leaders", landscape.leaders)
_show("/landmarks", "landmarks", landscape.landmarks)
_show("/hierarchy", "hierarchy", routes.hierarchy)
_show("/edge", "evidence", routes.edge, kind="concept")
_show("/tag", "evidence", routes.tag, kind="paper")


@router.get("/compare")
def compare(
    request: Request, view: Current, only: Only, a: OptionalId = "", b: OptionalId = ""
) -> HTMLResponse:
    return page(
        request, "compare", view, it=landscape.compare(view, only, a, b) if a and b else None
    )


@router.get("/map")
def concept_map(request: Request, view: Current, id: OptionalId = "") -> HTMLResponse:
    return page(request, "map", view, focus=view.concept(id).id if id else "")


@router.get("/suggest")
def suggestion_form(request: Request, view: Current) -> HTMLResponse:
    view.states["tag"].check_readable(required=True, warn=False)
    return page(request, "suggest", view, text="", found=None)


@router.post("/suggest")
def suggest(
    request: Request,
    view: Current,
    text: Annotated[str, Form(max_length=routes.LONGEST_TEXT)] = "",
) -> HTMLResponse:
    sure = routes.suggest(view, text)
    found = sure or routes.suggest(view, text, _BEST_GUESSES, threshold=0)
    return page(request, "suggest", view, text=text, found=found, sure=bool(sure))


@router.get("/docs")
def documentation(request: Request) -> HTMLResponse:
    return page(request, "docs", None)


@router.get("/map.svg")
def map_picture(view: Current) -> Response:
    svg = view.keep("map.svg", lambda: charts.concept_map(routes.concept_map(view)))
    return Response(svg, media_type=_SVG)


@router.get("/years.svg")
def year_chart(
    view: Current,
    of: Literal["concept", "theme", "author", "venue", "institution", "country"],
    id: Id,
) -> Response:
    """A picture of its own, so that its page need not wait for it."""
    _, years = profiles.scope_of(view, of, id).years(view)
    return Response(charts.year_bars(years, share=of in ("concept", "theme")), media_type=_SVG)
