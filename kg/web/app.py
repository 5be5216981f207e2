"""Puts the explorer together: routes, guards, and errors as pages or as JSON."""

import logging
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.staticfiles import StaticFiles

from kg.api.answers import exploring
from kg.errors import AmbiguousError, InputError, KgError, NotFoundError, ServerError
from kg.web import annif, desk, downloads, figures, pages, routes, screening
from kg.web.editing import Desk
from kg.web.examples import with_examples
from kg.web.explorer import Current
from kg.workspace import Workspace

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
LARGEST_REQUEST = 2**20
_STATUSES: dict[type, HTTPStatus] = {
    InputError: HTTPStatus.BAD_REQUEST,
    NotFoundError: HTTPStatus.NOT_FOUND,
    AmbiguousError: HTTPStatus.NOT_FOUND,
}
_HEADERS = {
    # Swagger UI and the charts style their elements inline. No script is inline or from elsewhere.
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; "
    "style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "X-DNS-Prefetch-Control": "off",
    "Cache-Control": "no-cache",
}

log = logging.getLogger(__name__)


def create_app(
    workspace: Workspace, hosts: Iterable[str] = (), language: str | None = None, edit: bool = False
) -> FastAPI:
    """Return the explorer. Browsers may address it by loopback's names, and by `hosts`."""
    app = FastAPI(
        title="kg",
        version="1",
        summary="An API to the knowledge graph.",
        docs_url=None,  # FastAPI's own pages load their scripts from a CDN
        redoc_url=None,
        openapi_url=None,
        max_body_size=LARGEST_REQUEST,
    )
    app.state.exploring = partial(exploring, workspace, language)
    app.state.desk = Desk() if edit else None
    for module in (routes, annif, downloads, figures, pages, desk, screening):
        app.include_router(module.router)

    @app.get("/openapi.json", include_in_schema=False)
    def description(view: Current) -> dict[str, Any]:
        return view.keep("openapi", lambda: with_examples(app.openapi(), view))

    app.mount("/static", StaticFiles(packages=[("kg.web", "static"), ("kg.rendering", "static")]))
    app.mount("/swagger", StaticFiles(packages=[("fastapi_offline", "static")]))
    for error in (KgError, HTTPException, RequestValidationError):
        app.add_exception_handler(error, _problem)
    app.middleware("http")(_add_headers)
    # Without this, any web site could reach the server by pointing a name of its own at loopback.
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=[*LOOPBACK, *hosts], www_redirect=False)
    return app


async def _add_headers(
    request: Request, call_next: Callable[[Request], Awaitable[Response]]
) -> Response:
    response = await call_next(request)
    response.headers.update(_HEADERS)
    return response


def _problem(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, detail = HTTPStatus(error.status_code), error.detail
    elif isinstance(error, RequestValidationError):
        faults = (f"{fault['loc'][-1]}: {fault['msg']}." for fault in error.errors()[:5])
        status, detail = HTTPStatus.BAD_REQUEST, " ".join(faults)
    elif isinstance(error, ServerError):
        # Its message names folders and addresses, which are for whoever runs kg.
        log.error("%s", error)
        status = HTTPStatus.SERVICE_UNAVAILABLE
        detail = "The database does not answer. The messages of `kg serve` say why."
    else:
        status, detail = _STATUSES.get(type(error), HTTPStatus.SERVICE_UNAVAILABLE), str(error)
    if request.url.path.startswith(("/api/", "/v1/")):
        body = {"type": "about:blank", "title": status.phrase, "status": status, "detail": detail}
        body |= {"near": error.near} if isinstance(error, NotFoundError) and error.near else {}
        return JSONResponse(body, status, media_type="application/problem+json")
    # A page with a form keeps it, with what was typed.
    view = getattr(request.state, "view", None) if status < 500 else None
    return pages.page(request, "problem", view, status, code=status, detail=detail, error=error)
