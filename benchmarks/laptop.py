"""The usual run and a cold suggestion beside their rivals, and the sizes on disk.

python benchmarks/laptop.py DATA [--bertopic COMMAND] [--annif COMMAND]

`COMMAND PAPERS.jsonl.gz` must run BERTopic on those papers. Annif's must load its ensemble, trained
on medline, and suggest subjects for the test papers. Run each once before, to fill its caches.
"""

import argparse
import gzip
import shlex
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from kg.api.backup import backup
from kg.api.overview import run
from kg.api.tagging import tag
from kg.workspace import Workspace
from scratch import imported

KG = [sys.executable, "-m", "kg"]


def seconds(*command: object) -> float:
    begun = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    return time.perf_counter() - begun


def typical_seconds(*command: object) -> float:
    """A command of a few seconds is at the mercy of the machine's other work."""
    return median(seconds(*command) for _ in range(5))


def report(task: str, own: float, rival: str | None, *arguments: object) -> None:
    other = rival and seconds(*shlex.split(rival), *arguments)
    beside = f", {other / own:.1f} times as fast as its rival's {other:.1f} s" if other else ""
    print(f"{task}: {own:.1f} s{beside}", flush=True)


def megabytes(path: Path) -> str:
    return f"{sum(f.stat().st_size for f in (path, *path.rglob('*'))) / 1e6:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--bertopic", metavar="COMMAND")
    parser.add_argument("--annif", metavar="COMMAND")
    data, bertopic, annif = vars(parser.parse_args()).values()
    with TemporaryDirectory() as folder:
        papers, home = Path(folder, "papers.jsonl.gz"), Path(folder, "home")
        with gzip.open(data / "arxiv" / "papers.jsonl.gz") as lines:
            papers.write_bytes(gzip.compress(b"".join(islice(lines, 1000))))
        try:
            own = seconds(*KG, "run", papers, "--home", home)
            print(f"Neo4j holds {Workspace(home).server.process().memory_info().rss / 1e6:.0f} MB")
        finally:
            Workspace(home).server.stop()
        report("kg run on 1,000 abstracts", own, bertopic, papers)
    medline = data / "medline"
    with imported(medline / "mesh.ttl.gz", medline / "train.jsonl.gz") as workspace:
        tag(workspace)
        print("medline's tagger:", megabytes(workspace.model_dir("tag")))
        command = (*KG, "suggest", "--home", workspace.home, "--format", "tsv")
        report("kg suggest for one text", typical_seconds(*command, "Aspirin for migraine"), None)
        own = typical_seconds(*command, medline / "test.jsonl.gz", "--limit", 10, "--threshold", 0)
        report("kg suggest for the test papers", own, annif)
    with imported(data / "openalex") as workspace:
        run(workspace)
        backup(workspace, file := workspace.home / "backup.zip")
        size = megabytes(file)
        file.unlink()
        print(f"openalex's backup: {size}; its workspace: {megabytes(workspace.home)}")


if __name__ == "__main__":
    main()
