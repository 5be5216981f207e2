"""What the benchmarks share: a throw-away workspace, and saving and printing results."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import msgspec
import pandas as pd

from kg.api.importing import import_files
from kg.stages.tagging.corpus import TrainingData
from kg.stages.tagging.store import read_corpus
from kg.workspace import Workspace

LABELLED = ("econbiz", "medline")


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


def without_hierarchy(folder: Path) -> list[Path]:
    """Return the files of a set's flat vocabulary and of all its papers but the test papers."""
    return [folder / "labels.tsv.gz", folder / "train.jsonl.gz", *folder.glob("tib-titles.*")]


def corpus_of(*paths: Path, **reading: str) -> TrainingData:
    with imported(*paths, **reading) as workspace:
        return read_corpus(workspace.graph, None)


def coarse_vectors() -> AbstractContextManager:
    """Give the papers the vectors that kg uses in a corpus too large to encode."""
    return patch("kg.stages.encoders.MOST_ENCODED", 0)


def ship(model: object, path: str, indent: int = -1) -> None:
    """Save a fitted model as JSON, at a path inside kg's package."""
    text = msgspec.json.format(msgspec.json.encode(model), indent=indent)
    Path(str(files("kg")), path).write_bytes(text + b"\n")


def print_rows(rows: Mapping[object, Mapping[str, float]], mean: bool = False) -> None:
    table = pd.DataFrame(rows).T
    if mean:
        table.loc["mean"] = table.mean()
    print(table.round(3).to_string(), flush=True)
