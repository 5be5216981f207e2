"""A workspace: one folder with the trained models and the store of a managed Neo4j."""

import logging
import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout

from kg.errors import DatabaseDownError, NotReadyError
from kg.graph import backup, privacy, stage_states
from kg.graph.connection import Address, Graph
from kg.graph.server import USER, ManagedServer
from kg.graph.store import check_version, older_format, open_store
from kg.support.drafts import drafted

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Revision:
    """The store between two writes, with the views and the answers that were worked out from it."""

    graph: Graph
    mark: str
    states: dict[str, stage_states.State]
    warning: str
    views: dict[str | None, Any] = field(default_factory=dict)  # by language
    answers: dict[object, Any] = field(default_factory=dict)


class Workspace:
    """The folder is `home`, else KG_HOME, else `.kg`. Only a write creates it.

    With `scheduler`, the stages send their shards to that Dask cluster.
    """

    def __init__(self, home: str | Path | None = None, scheduler: str | None = None) -> None:
        self.scheduler = scheduler
        self.home = Path(home or os.environ.get("KG_HOME") or ".kg").expanduser().resolve()
        self.models = self.home / "models"
        self.demo = self.home / privacy.DEMO
        self.outside_uri = os.environ.get("NEO4J_URI")
        self.server = ManagedServer(self.home / "neo4j")
        self._write_lock = FileLock(self.home / privacy.LOCKS / "write.lock")
        self._open_lock = FileLock(self.home / privacy.LOCKS / "open.lock")
        self._connecting = threading.RLock()
        self._graph: Graph | None = None
        self._revision: Revision | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Disconnect. The server keeps running."""
        if self._graph:
            self._graph.close()
            self._graph = self._revision = None

    @property
    def graph(self) -> Graph:
        return self.connect(create=False)

    @cached_property
    def cache(self) -> Path:
        """Return the folder for what kg can work out again."""
        privacy.seal(privacy.cache(self.home))
        privacy.protect(self.home)
        return privacy.cache(self.home)

    def connect(self, create: bool, is_backed_up: bool = False) -> Graph:
        """Return the connection. The managed server is started if it has stopped meanwhile.

        A store of an older format is upgraded. Unless it `is_backed_up`, kg copies it first, and
        refuses one that it cannot copy.
        """
        with self._connecting:
            if not self.outside_uri and self.server.has_ended():
                self.close()
            if self._graph is None:
                self._graph = self._open(create, is_backed_up)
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
        try:
            self._write_lock.acquire(timeout=0)
        except Timeout:
            log.info("Waiting for another kg command to finish writing.")
            self._write_lock.acquire()
        try:
            yield self.connect(create)
        except DatabaseDownError:
            self.close()  # so that the next call restarts the server
            raise
        finally:
            privacy.protect(self.home)
            self._write_lock.release()

    def revision(self) -> Revision:
        """Return the store as it stands. While nothing is written, that takes one small query."""
        with self._connecting:
            graph, known = self.graph, self._revision
            mark = graph.revision()
            if not (known and known.graph is graph and known.mark == mark):
                states, warning = (
                    stage_states.read_states(graph),
                    stage_states.import_warning(graph),
                )
                known = self._revision = Revision(graph, mark, states, warning)
            return known

    @contextmanager
    def reading(self, *needed: str, optional: tuple[str, ...] = ()) -> Iterator[Graph]:
        """Read the output of stages, refusing what is unfinished or changes meanwhile.

        An `optional` stage need not have run.
        """
        revision = self.revision()
        if revision.warning:
            log.warning("%s", revision.warning)
        before = revision.states
        for name in (*needed, *optional):
            before[name].check_readable(required=name in needed)
        yield revision.graph
        after = self.revision().states
        for name in (*needed, *optional):
            if after[name].runs != before[name].runs:
                command = before[name].stage.command
                raise NotReadyError(f"`{command}` wrote while this was being read. Try again.")

    def demo_files(self) -> list[Path]:
        """Return the imported files that are the demo's."""
        files = (Path(file["path"]) for file in self.graph.read("ingest/files"))
        # By the folder's name alone, which stays the same when a workspace is moved.
        return [file for file in files if file.parent.name == self.demo.name]

    def model_dir(self, stage: str) -> Path:
        """Return the folder in which the last finished run of a stage saved its model."""
        state = self.revision().states[stage]
        state.check_readable(required=True, warn=False)
        folder = self.models / state.model
        if not folder.is_dir():
            raise NotReadyError(f"The saved model is missing. Run `{state.stage.command}`.")
        return folder

    def _open(self, create: bool, is_backed_up: bool) -> Graph:
        if not (create or self.outside_uri or self.server.folder.exists()):
            raise NotReadyError(
                f"There is no workspace at {self.home}. Start with `kg run FILE...` or `kg demo`, "
                "or name another with --home."
            )
        with ExitStack() as held:
            # One command at a time, since the first may stop the server to copy an older store.
            if create or not self.outside_uri:
                held.enter_context(self._open_lock)
                privacy.protect(self.home)
            try:
                return self._open_store(create, is_backed_up)
            except DatabaseDownError:
                if self.outside_uri:
                    raise
                log.warning("Neo4j had failed. Restarting it from the last whole write in its log.")
                self.server.start(after_failure=True)
                return self._open_store(create, is_backed_up)

    def _open_store(self, create: bool, is_backed_up: bool) -> Graph:
        with ExitStack() as on_failure:
            graph = on_failure.enter_context(closing(Graph.connect(self._address())))
            if self.outside_uri:
                check_version(graph)
            if is_backed_up or not (format := older_format(graph)):
                open_store(graph, create)
                on_failure.pop_all()
                return graph
            if self.outside_uri:
                raise NotReadyError(
                    f"The database at {self.outside_uri} is from an older kg, which could not open "
                    "it after an upgrade, and kg cannot copy a server of your own. Back it up with "
                    f"`neo4j-admin database dump`, copy {self.models}, and run `kg db upgrade`."
                )
            copy = backup.name_for_copy(self.home, graph, format)
        if not copy.exists():
            privacy.seal(copy.parent)
            with self.server.stopped(), drafted(copy) as draft, draft.open("wb") as stream:
                draft.chmod(0o600)
                backup.pack(self.home, stream, format)
                stream.flush()
                os.fsync(stream.fileno())
        log.warning(
            "Upgrading this workspace, after which the older kg cannot open it. A copy of it as it "
            "was is in %s, for that kg's `kg db restore`. Delete it when you no longer need it.",
            copy,
        )
        return self._open_store(create, is_backed_up=True)

    def _address(self) -> Address:
        if self.outside_uri:
            return Address(
                self.outside_uri,
                os.environ.get("NEO4J_USERNAME", USER),
                os.environ.get("NEO4J_PASSWORD", ""),
                os.environ.get("NEO4J_DATABASE") or None,
            )
        return Address(self.server.start().uri, USER, self.server.password, "neo4j")
