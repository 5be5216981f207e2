"""A throw-away workspace for a benchmark."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from kg.api.importing import import_files
from kg.stages.tagging.corpus import TrainingData
from kg.stages.tagging.store import read_corpus
from kg.workspace import Workspace


@contextmanager
def imported(*paths: Path, **reading: str) -> Iterator[Workspace]:
    with TemporaryDirectory() as folder, Workspace(folder) as workspace:
        if workspace.outside_uri:
            raise SystemExit("Unset NEO4J_URI: the benchmark uses servers of its own.")
        try:
            import_files(workspace, paths, **reading)
            yield workspace
        finally:
            workspace.server.stop()


def training_corpus(folder: Path) -> TrainingData:
    """A set's vocabulary and training papers. A name that ends in -de marks German labels."""
    language = "de" if folder.name.endswith("-de") else "en"
    with imported(
        *folder.glob("*.ttl.gz"), folder / "train.jsonl.gz", language=language
    ) as workspace:
        return read_corpus(workspace.graph, None)
