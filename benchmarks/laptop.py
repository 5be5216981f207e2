"""The usual run and a cold suggestion beside their rivals, and the sizes on disk.

python benchmarks/laptop.py DATA [run] [suggest] [sizes] [--bertopic PYTHON] [--annif PYTHON]

Each PYTHON is that of an environment with the rival: `bertopic`, or `annif[omikuji]`. It runs a
script in benchmarks/rivals/. A first run downloads models and fills caches, so time the second.
Training on medline takes minutes, and is kept if you name folders for it.
"""

import argparse
import gzip
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from kg.workspace import Workspace

KG = [sys.executable, "-m", "kg"]
RIVALS = Path(__file__).with_name("rivals")
PARTS = ("run", "suggest", "sizes")


def seconds(*command: object) -> float:
    begun = time.perf_counter()
    ended = subprocess.run(list(map(str, command)), capture_output=True)
    if ended.returncode:
        raise SystemExit(f"{ended.args} failed:\n{ended.stderr.decode(errors='replace')}")
    return time.perf_counter() - begun


def typical_seconds(*command: object) -> float:
    """Return the median of five runs after a first. A short command varies with the machine."""
    seconds(*command)
    return median(seconds(*command) for _ in range(5))


def report(task: str, own: float, other: float | None = None) -> None:
    beside = f", {other / own:.1f} times as fast as its rival's {other:.1f} s" if other else ""
    print(f"{task}: {own:.2f} s{beside}", flush=True)


def megabytes(path: Path) -> str:
    return f"{sum(f.stat().st_size for f in (path, *path.rglob('*'))) / 1e6:.0f} MB"


@contextmanager
def stopped_afterwards(home: Path) -> Iterator[Workspace]:
    workspace = Workspace(home)
    try:
        yield workspace
    finally:
        workspace.close()
        workspace.server.stop()


def usual_run(data: Path, folder: Path, bertopic: Path | None) -> None:
    papers = folder / "papers.jsonl.gz"
    with gzip.open(data / "arxiv" / "papers.jsonl.gz") as lines:
        papers.write_bytes(gzip.compress(b"".join(islice(lines, 1000))))
    with stopped_afterwards(folder / "arxiv") as workspace:
        own = seconds(*KG, "run", papers, "--home", workspace.home)
        print(f"Neo4j holds {workspace.server.process().memory_info().rss / 1e6:.0f} MB")
    other = bertopic and seconds(bertopic, RIVALS / "bertopic_defaults.py", papers)
    report("kg run on 1,000 abstracts", own, other)
    report("kg status, stopped", typical_seconds(*KG, "status", "--home", workspace.home))
    workspace.server.stop()


def cold_suggestion(medline: Path, home: Path, annif: Path | None, trained: Path) -> None:
    kg, test = (*KG, "--home", home), medline / "test.jsonl.gz"
    with stopped_afterwards(home) as workspace:
        if not workspace.models.exists():
            seconds(*kg, "import", medline / "mesh.ttl.gz", medline / "train.jsonl.gz")
            seconds(*kg, "tag")
        print("medline's tagger:", megabytes(workspace.model_dir("tag")))
        suggest = (*kg, "suggest", "--format", "tsv")
        report("kg suggest for one text", typical_seconds(*suggest, "Aspirin for migraine"))
        own = typical_seconds(*suggest, test, "--limit", 10, "--threshold", 0)
    ensemble = (annif, RIVALS / "annif_ensemble.py")
    if annif and not trained.exists():
        seconds(*ensemble, "train", trained, medline)
    other = annif and seconds(*ensemble, "suggest", trained, test)
    report("kg suggest for the test papers", own, other)


def sizes(data: Path, folder: Path) -> None:
    with stopped_afterwards(folder / "openalex") as workspace:
        seconds(*KG, "run", data / "openalex", "--home", workspace.home)
        seconds(*KG, "db", "backup", backup := folder / "backup.zip", "--home", workspace.home)
    print(f"openalex's backup: {megabytes(backup)}; its workspace: {megabytes(workspace.home)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=PARTS, help=", ".join(PARTS))
    parser.add_argument("--bertopic", type=Path, metavar="PYTHON")
    parser.add_argument("--annif", type=Path, metavar="PYTHON")
    kept = {"type": Path, "metavar": "FOLDER"}
    parser.add_argument("--medline-home", help="Keep or find kg's workspace here.", **kept)
    parser.add_argument("--annif-home", help="Keep or find Annif's models here.", **kept)
    given = parser.parse_intermixed_args()
    if unknown := {*given.parts} - {*PARTS}:
        parser.error(f"there is no part {min(unknown)}")
    if os.environ.get("NEO4J_URI"):
        parser.error("unset NEO4J_URI: the benchmark uses servers of its own")
    # As on a user's machine, every program keeps its bytecode and chooses its own threads.
    for name in ("PYTHONDONTWRITEBYTECODE", "OMP_NUM_THREADS"):
        os.environ.pop(name, None)
    with TemporaryDirectory() as name:
        folder = Path(name)
        if "run" in given.parts:
            usual_run(given.data, folder, given.bertopic)
        if "suggest" in given.parts:
            home, trained = (
                given.medline_home or folder / "kg",
                given.annif_home or folder / "annif",
            )
            cold_suggestion(given.data / "medline", home, given.annif, trained)
        if "sizes" in given.parts:
            sizes(given.data, folder)


if __name__ == "__main__":
    main()
