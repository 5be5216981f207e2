"""Gives each request the graph as it stands."""

from collections.abc import Iterator
from typing import Annotated

from fastapi import Depends, Request, Response

from kg.api.answers import GraphView


def _current(request: Request, response: Response) -> Iterator[GraphView]:
    with request.app.state.explorer.reading() as view:
        request.state.view = view
        if view.incomplete:
            response.headers["Kg-Warning"] = view.incomplete
        yield view


Current = Annotated[GraphView, Depends(_current, scope="function")]
