"""Gives each request the graph as it stands, and keeps what was worked out until that changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Annotated

from fastapi import Depends, Request, Response

from kg.analysis.view import GraphView
from kg.errors import ServerError
from kg.graph.stage_states import STAGES
from kg.workspace import Workspace


class Explorer:
    """Holds the latest view of a workspace."""

    def __init__(self, workspace: Workspace, language: str | None = None) -> None:
        self.workspace, self._language = workspace, language
        self._lock = Lock()
        self._latest: tuple[object, GraphView] | None = None

    @contextmanager
    def reading(self) -> Iterator[GraphView]:
        try:
            with self.workspace.reading(optional=tuple(STAGES)) as graph:
                with self._lock:
                    mark = graph.read("analysis/revision")
                    if not self._latest or self._latest[0] != mark:
                        self._latest = mark, GraphView(self.workspace, language=self._language)
                    view = self._latest[1]
                yield view
        except ServerError:
            self._latest = None
            self.workspace.close()  # a restarted Neo4j may listen on another port
            raise


def _current(request: Request, response: Response) -> Iterator[GraphView]:
    with request.app.state.explorer.reading() as view:
        request.state.view = view
        if view.incomplete:
            response.headers["Kg-Warning"] = view.incomplete
        yield view


Current = Annotated[GraphView, Depends(_current, scope="function")]
