"""A throw-away workspace for a benchmark."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from kg.api.importing import import_files
from kg.workspace import Workspace


@contextmanager
def imported(*paths: Path) -> Iterator[Workspace]:
    with TemporaryDirectory() as folder, Workspace(folder) as workspace:
        if workspace.outside_uri:
            raise SystemExit("Unset NEO4J_URI: the benchmark uses servers of its own.")
        try:
            import_files(workspace, paths)
            yield workspace
        finally:
            workspace.server.stop()
