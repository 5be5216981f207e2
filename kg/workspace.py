"""A workspace: one folder with the trained models and the store of a managed Neo4j."""

import gc
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from kg.errors import DatabaseDownError, NotReadyError
from kg.graph import stage_states
from kg.graph.connection import Address, Graph
from kg.graph.server import USER, ManagedServer
from kg.graph.store import check_version, open_store

log = logging.getLogger(__name__)


class Workspace:
    """The folder is `home`, else KG_HOME, else `.kg`. Only a write creates it.

    With `scheduler`, the stages send their shards to that Dask cluster.
    """

    def __init__(self, home: str | Path | None = None, scheduler: str | None = None) -> None:
        self.scheduler = scheduler
        self.home = Path(home or os.environ.get("KG_HOME") or ".kg").expanduser().resolve()
        self.models = self.home / "models"
        self.cache = self.home / "cache"
        self.demo = self.home / "kg-invented-demo"
        self.outside_uri = os.environ.get("NEO4J_URI")
        self.server = ManagedServer(self.home / "neo4j")
        self._write_lock = FileLock(self.home / "write.lock")
        self._graph: Graph | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Disconnect. The server keeps running."""
        if self._graph:
            self._graph.close()
            self._graph = None

    @property
    def graph(self) -> Graph:
        return self.connect(create=False)

    def connect(self, create: bool) -> Graph:
        if self._graph is None:
            try:
                self._graph = self._open(create)
            except DatabaseDownError:
                if self.outside_uri:
                    raise
                log.warning("Neo4j had failed. Restarting it from the last whole write in its log.")
                self.server.start(after_failure=True)
                self._graph = self._open(create)
        return self._graph

    def expect(self, file_bytes: int) -> None:
        """Before an import, have the managed server suit the graph that it will hold."""
        if (
            not self.outside_uri
            and self.server.expect(file_bytes)
            and not self._write_lock.is_locked
        ):
            self.close()
            self.server.stop_if_unused()

    @contextmanager
    def writing(self, create: bool = False) -> Iterator[Graph]:
        """Be the only writer. Another one waits for its turn."""
        if not create:
            self.connect(create=False)
        self.home.mkdir(parents=True, exist_ok=True)
        try:
            self._write_lock.acquire(timeout=0)
        except Timeout:
            log.info("Waiting for another kg command to finish writing.")
            self._write_lock.acquire()
        thresholds = gc.get_threshold()
        try:
            # Records come by the million and have no cycles: looking for some doubles their cost.
            gc.set_threshold(1_000_000)
            yield self.connect(create)
        finally:
            gc.set_threshold(*thresholds)
            self._write_lock.release()

    @contextmanager
    def reading(self, *needed: str, optional: tuple[str, ...] = ()) -> Iterator[Graph]:
        """Read the output of stages, refusing what is unfinished or changes meanwhile.

        An `optional` stage need not have run.
        """
        if warning := stage_states.import_warning(self.graph):
            log.warning("%s", warning)
        before = stage_states.read_states(self.graph)
        for name in (*needed, *optional):
            before[name].check_readable(required=name in needed)
        yield self.graph
        after = stage_states.read_states(self.graph)
        for name in (*needed, *optional):
            if after[name].runs != before[name].runs:
                command = before[name].stage.command
                raise NotReadyError(f"`{command}` wrote while this was being read. Try again.")

    def demo_files(self) -> list[Path]:
        """The imported files that are the demo's."""
        files = (Path(file["path"]) for file in self.graph.read("ingest/files"))
        # By the folder's name alone, which stays the same when a workspace is moved.
        return [file for file in files if file.parent.name == self.demo.name]

    def model_dir(self, stage: str) -> Path:
        """The folder in which the last finished run of a stage saved its model."""
        state = stage_states.read_states(self.graph)[stage]
        state.check_readable(required=True, warn=False)
        folder = self.models / state.model
        if not folder.is_dir():
            raise NotReadyError(f"The saved model is missing. Run `{state.stage.command}`.")
        return folder

    def _open(self, create: bool) -> Graph:
        graph = Graph.connect(self._address(create))
        try:
            if self.outside_uri:
                check_version(graph)
            with FileLock(self.home / "create.lock") if create else nullcontext():
                open_store(graph, create)
        except BaseException:
            graph.close()
            raise
        return graph

    def _address(self, create: bool) -> Address:
        if self.outside_uri:
            return Address(
                self.outside_uri,
                os.environ.get("NEO4J_USERNAME", USER),
                os.environ.get("NEO4J_PASSWORD", ""),
                os.environ.get("NEO4J_DATABASE") or None,
            )
        if not (create or self.server.folder.exists()):
            raise NotReadyError(
                f"There is no workspace at {self.home}. Start with `kg run FILE...` or `kg demo`, "
                "or name another with --home."
            )
        return Address(self.server.start().uri, USER, self.server.password, "neo4j")
