"""Gives each request the graph as it stands."""

from collections.abc import Iterator
from typing import Annotated

from fastapi import Depends, Query, Request, Response

from kg.api.answers import GraphView
from kg.filters import TYPES

_TYPE = Query(max_length=50, description=f"List only concepts of one type: {', '.join(TYPES)}.")


def _current(
    request: Request, response: Response, concept_type: Annotated[str, _TYPE] = ""
) -> Iterator[GraphView]:
    with request.app.state.exploring() as view:
        request.state.view = view
        if view.incomplete:
            response.headers["Kg-Warning"] = view.incomplete
        yield view.of_type(concept_type)


Current = Annotated[GraphView, Depends(_current, scope="function")]
