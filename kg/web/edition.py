"""What is too slow to work out for each request, kept until the graph changes."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Annotated, Any, TypeVar

import pandas as pd
from fastapi import Depends, Request, Response

from kg.errors import ServerError
from kg.graph.stage_states import STAGES, import_warning, read_states
from kg.web import search
from kg.web.atlas import Atlas
from kg.web.layout import lay_out
from kg.workspace import Workspace

T = TypeVar("T")


class Edition:
    """The graph as it stands between two changes."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.states = read_states(workspace.graph)
        self.incomplete = import_warning(workspace.graph)
        self.is_demo = bool(workspace.demo_files())
        self._kept: dict[str, Any] = {}
        self._locks: defaultdict[str, Lock] = defaultdict(Lock)

    def keep(self, name: str, make: Callable[[], T]) -> T:
        """Requests that need the same thing wait for one of them to make it."""
        with self._locks[name]:
            if name not in self._kept:
                self._kept[name] = make()
            return self._kept[name]

    def read(self, name: str, /, **parameters: Any) -> list[dict[str, Any]]:
        return self.workspace.graph.read(name, **parameters)

    def has_run(self, stage: str) -> bool:
        return bool(self.states[stage].revision)

    @property
    def atlas(self) -> Atlas:
        return self.keep("atlas", lambda: Atlas(self.workspace))

    @property
    def indexes(self) -> dict[str, search.Index]:
        return self.keep("indexes", lambda: search.build(self.workspace.graph, self.atlas))

    @property
    def places(self) -> dict[str, tuple[float, float]]:
        return self.keep("places", lambda: lay_out(self.workspace, self.atlas))

    @property
    def totals(self) -> dict[str, dict[Any, int]]:
        """The `venues` of each kind, and the papers of all `years`."""
        [row] = self.keep("totals", lambda: self.read("web/totals"))
        return {name: dict(pairs) for name, pairs in row.items()}

    def ask_tagger(self, function: str, *arguments: Any) -> pd.DataFrame:
        """One call at a time, which bounds the memory that a burst of requests can take."""
        from kg.api import tagging

        with self._locks["tagger"]:
            return getattr(tagging, function)(self.workspace, *arguments)


class Explorer:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._lock = Lock()
        self._latest: tuple[object, Edition] | None = None

    @contextmanager
    def reading(self) -> Iterator[Edition]:
        try:
            with self.workspace.reading(optional=tuple(STAGES)) as graph:
                with self._lock:
                    mark = graph.read("web/edition")
                    if not self._latest or self._latest[0] != mark:
                        self._latest = mark, Edition(self.workspace)
                    edition = self._latest[1]
                yield edition
        except ServerError:
            self.workspace.close()  # a restarted Neo4j may listen on another port
            raise


def _current(request: Request, response: Response) -> Iterator[Edition]:
    with request.app.state.explorer.reading() as edition:
        if edition.incomplete:
            response.headers["Kg-Warning"] = edition.incomplete
        yield edition


Current = Annotated[Edition, Depends(_current, scope="function")]
