"""Time and peak memory on generated corpora, against Neo4j's offline importer.

    python benchmarks/scale.py                             # every part, at every size
    python benchmarks/scale.py titles --papers 2100000     # one part, at one size

`titles` times the offline importer, one `kg run`, and then the first search, the explorer's first
page and the report. `update` adds 1% more papers to that run, `abstracts` mines the concepts of
papers without a vocabulary, and `pages` discovers concepts among Wikipedia's pages.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import NamedTuple

import httpx
import numpy as np
import psutil

import generate
from kg.graph import install
from kg.graph.connection import Address, Graph
from kg.graph.server import JAVA_FLAGS, USER
from kg.graph.stage_states import STAGES
from kg.importers.inputs import size_of
from kg.stages.discovery.pages import read_pages, vote_in_shards
from kg.stages.tagging.store import read_records
from kg.stages.tagging.tagger import TagFilter, Tagger
from kg.workspace import Workspace

PARTS = ("titles", "update", "abstracts", "pages")
COMMANDS = ("discover", "tag", "build-hierarchy", "embed", "build-index", "build-themes")
# These would replace kg's defaults.
SETTINGS = ("NEO4J_URI", "KG_SERVER_MEMORY_GB", "KG_IDLE_MINUTES", "OMP_NUM_THREADS")
# As many as a real abstract gets. Generated prose scores low, and would get one.
SIX_TAGS = ("--limit", 6, "--threshold", 0)
RATE_SAMPLE = 40_000
OFFLINE_FILES = {
    "--nodes=Paper": ["id:ID", "title", "year:int"],
    "--nodes=Author": ["id:ID", "name"],
    "--nodes=Venue": ["id:ID", "name"],
    "--nodes=Concept": ["id:ID", "name"],
    **{
        f"--relationships={kind}": [":START_ID", ":END_ID"]
        for kind in ("WROTE", "PUBLISHED_IN", "HAS_SUBJECT", "CITES")
    },
}


class Cost(NamedTuple):
    """Of one command, or of one stage of it."""

    seconds: float
    memory: int  # Python's peak, in bytes


class Command:
    """Runs kg, and watches what is resident, less the mapped files, which the system can drop."""

    def __init__(self, workspace: Workspace, *arguments: object) -> None:
        command = [sys.executable, "-u", "-m", "kg", "--home", workspace.home, *arguments]
        self._server, self._peaks, self._begun = workspace.server, (0, 0), time.perf_counter()
        self.process = psutil.Popen(
            list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        self._said: list[str] = []
        Thread(target=self._watch, daemon=True).start()

    def lines(self) -> Iterator[str]:
        """Yield what it prints, and raise an error with all of that if it fails."""
        for line in self.process.stdout:
            self._said.append(line)
            yield line
        if self.process.wait():
            raise RuntimeError("kg failed:\n" + "".join(self._said))

    def lap(self, label: str) -> Cost:
        """Print and return the cost since the last lap."""
        now, (python, neo4j) = time.perf_counter(), self._peaks
        seconds, self._begun, self._peaks = now - self._begun, now, (0, 0)
        memory = f"Python {python / 1e9:.2f} GB, Neo4j {neo4j / 1e9:.1f} GB"
        print(f"  {label:16} {seconds:6.1f} s   {memory}", flush=True)
        return Cost(seconds, python)

    def _watch(self) -> None:
        server = None
        while self.process.returncode is None:
            with suppress(psutil.Error, OSError, ValueError):
                server = server if server and server.is_running() else self._server.process()
                own = self.process.memory_info()
                now = own.rss - getattr(own, "shared", 0), server.memory_info().rss if server else 0
                self._peaks = tuple(map(max, self._peaks, now))
            time.sleep(0.2)


def measure(workspace: Workspace, label: str, *arguments: object) -> Cost:
    command = Command(workspace, *arguments)
    list(command.lines())
    return command.lap(label)


def measure_run(workspace: Workspace, *files: Path) -> dict[str, Cost]:
    """Time one `kg run` by its lines: it prints a table after the import, and then one a stage."""
    command, costs = Command(workspace, "run", *files), {}
    for line in command.lines():
        if (stage := line.partition(":")[0]) in STAGES:
            costs[stage] = command.lap(stage)
        elif not costs and line.startswith(files[-1].name + " "):
            costs["import"] = command.lap("import")
    return costs | {"end": command.lap("end")}


def measure_first_page(workspace: Workspace) -> Cost:
    """Time from the start of `kg serve` to the answer for its home page."""
    command = Command(workspace, "serve", "--port", 0)
    try:
        words = (word for line in command.lines() for word in line.split())
        address = next(word for word in words if word.startswith("http://"))
        with httpx.Client(timeout=None, trust_env=False, follow_redirects=True) as client:
            client.get(address).raise_for_status()
        return command.lap("first page")
    finally:
        with suppress(psutil.Error):
            command.process.kill()
        command.process.wait()


@contextmanager
def workspace_in(folder: Path) -> Iterator[Workspace]:
    with Workspace(folder / "workspace") as workspace:
        try:
            yield workspace
        finally:
            workspace.close()
            workspace.server.stop()


@contextmanager
def ready_for(file: Path) -> Iterator[Workspace]:
    """Yield a workspace whose server runs, tuned as an import of this file would have it."""
    with workspace_in(file.parent) as workspace:
        workspace.expect(size_of([file]))
        workspace.connect(create=True)
        yield workspace


def offline_import(folder: Path, corpus: Path) -> float:
    """Neo4j's own importer on the same nodes and edges, and then kg's constraints."""
    paths = {flag: folder / f"{flag.partition('=')[2]}.csv" for flag in OFFLINE_FILES}
    with ExitStack() as stack:
        writers = [csv.writer(stack.enter_context(p.open("w", newline=""))) for p in paths.values()]
        for writer, header in zip(writers, OFFLINE_FILES.values(), strict=True):
            writer.writerow(header)
        papers, authors, venues, concepts, wrote, published, subjects, cites = writers
        concepts.writerows(
            (f"{generate.SCHEME}{n}", x) for n, x in enumerate(generate.concept_names())
        )
        people, journals = {}, {}
        for paper in map(json.loads, stack.enter_context(corpus.open())):
            id, by = paper["id"], {author["id"]: author["name"] for author in paper["authors"]}
            people.update(by)
            journals[paper["venue"]["id"]] = paper["venue"]["name"]
            papers.writerow((id, paper["title"], paper["year"]))
            published.writerow((id, paper["venue"]["id"]))
            wrote.writerows((author, id) for author in by)
            subjects.writerows((id, subject) for subject in paper["subjects"])
            cites.writerows((id, cited) for cited in paper["references"])
        authors.writerows(people.items())
        venues.writerows(journals.items())
    (folder / "conf").mkdir()
    (folder / "conf" / "neo4j.conf").touch()
    java = [
        install.java(),
        *JAVA_FLAGS,
        "-XX:+UseParallelGC",
        "-cp",
        os.pathsep.join(map(str, install.neo4j_jars())),
    ]
    tool = ["org.neo4j.cli.AdminTool", "database", "import", "full", "neo4j"]
    begun = time.perf_counter()
    subprocess.run(
        [*java, *tool, *(f"{flag}={path}" for flag, path in paths.items())],
        env={**os.environ, "NEO4J_HOME": str(folder), "NEO4J_CONF": str(folder / "conf")},
        cwd=folder,
        stdout=subprocess.DEVNULL,
        check=True,
    )
    seconds = time.perf_counter() - begun
    server = Workspace(folder / "offline").server
    server.folder.mkdir(parents=True)
    (folder / "data").rename(server.folder / "data")
    graph = Graph.connect(Address(server.start().uri, USER, server.password, "neo4j"))
    try:
        begun = time.perf_counter()
        for label in ("Paper", "Author", "Venue", "Concept"):
            graph.driver.execute_query(f"CREATE CONSTRAINT FOR (n:{label}) REQUIRE n.id IS UNIQUE")
        return seconds + time.perf_counter() - begun
    finally:
        graph.close()
        server.stop()


def scoring_rate(workspace: Workspace, size: int) -> float:
    """Papers a second through the part of tagging that a cluster takes over."""
    tagger = Tagger.load(workspace.model_dir("tag"))
    ids = [f"p{n}" for n in range(size - min(size, RATE_SAMPLE), size)]
    concepts = {concept: column for column, concept in enumerate(tagger.concept_ids)}
    papers = tagger.prepare(read_records(workspace.graph, ids, concepts, tagger.uses_links))
    tagger.tag_all(papers, np.arange(1), TagFilter())  # loads the compiled kernels
    begun = time.perf_counter()
    tagger.tag_all(papers, np.arange(len(ids)), TagFilter())
    return len(ids) / (time.perf_counter() - begun)


def search_rate(workspace: Workspace) -> tuple[float, float]:
    """The two-link paths that a search for every page's neighbours walks, and its seconds."""
    pages = read_pages(workspace.graph)
    begun = time.perf_counter()
    vote_in_shards(None, pages, list(range(len(pages))), set())
    return (np.diff(pages.links.indptr) ** 2.0).sum(), time.perf_counter() - begun


def run_titles(folder: Path, size: int, with_update: bool) -> dict[str, Cost]:
    print(f"{size:,} titles", flush=True)
    vocabulary, corpus, more = (folder / name for name in ("v.tsv", "papers.jsonl", "more.jsonl"))
    generate.write_vocabulary(vocabulary)
    generate.write_lines(corpus, generate.papers(0, size, size))
    with TemporaryDirectory() as scratch:
        offline = offline_import(Path(scratch), corpus)
    print(f"  {'offline importer':16} {offline:6.1f} s", flush=True)

    def compare(what: str, costs: Iterable[Cost]) -> float:
        seconds, memory = zip(*costs, strict=True)
        print(
            f"  {what}: {sum(seconds):.0f} s and {max(memory) / 1e9:.2f} GB, "
            f"{sum(seconds) / offline:.2f} times the offline importer's time",
            flush=True,
        )
        return sum(seconds)

    with workspace_in(folder) as workspace:
        costs = measure_run(workspace, vocabulary, corpus)
        total = compare("the whole run", costs.values())
        store = sum(f.stat().st_size for f in workspace.server.folder.glob("data/databases/**/*"))
        print(f"  the store takes {store / 1e9:.1f} GB", flush=True)
        first, second = generate.concept_names()[:2]
        answers = [
            measure(workspace, "first search", "search", first),
            measure_first_page(workspace),
            measure(workspace, "report", "report", "--output", folder / "report.html"),
        ]
        compare("those three", answers)
        measure(workspace, "another search", "search", second)
        measure(workspace, "similar papers", "search", "--like", "p0")
        measure(workspace, "experts", "experts", f"{first} and {second}")
        if with_update:
            generate.write_lines(more, generate.papers(size, size // 100, size))
            update = measure(workspace, "1% more", "run", more).seconds
            print(f"  that is {update / total:.1%} of the whole run")
            print(f"  shards score {scoring_rate(workspace, size):,.0f} papers a second")
    return costs


def run_abstracts(folder: Path, count: int) -> None:
    print(f"{count:,} abstracts, with no vocabulary", flush=True)
    generate.write_lines(corpus := folder / "papers.jsonl", generate.abstracts(count))
    with ready_for(corpus) as workspace:
        measure(workspace, "import", "import", corpus)
        for stage in COMMANDS:
            measure(workspace, stage, stage, *(SIX_TAGS if stage == "tag" else ()))
        print(" ", workspace.graph.read("store/counts")[0])


def run_pages(folder: Path, count: int) -> None:
    print(f"{count:,} pages", flush=True)
    generate.write_lines(folder / "pages.jsonl", generate.pages(count))
    (folder / "seeds.tsv").write_text("\n".join(["title", *generate.seed_titles(count)]))
    generate.write_lines(
        folder / "few.jsonl", [{"title": "New", "links": [generate.page_title(0)]}]
    )
    with ready_for(folder / "pages.jsonl") as workspace:
        measure(workspace, "import", "import", folder / "pages.jsonl")
        measure(workspace, "one more page", "import", folder / "few.jsonl")
        measure(workspace, "discover", "discover", "--seeds", folder / "seeds.tsv")
        [counts] = workspace.graph.read("store/counts")
        paths, seconds = search_rate(workspace)
        print(f"  {counts['links']:,} links; all neighbours: {paths:,.0f} paths in {seconds:.0f} s")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", default=PARTS, help=", ".join(PARTS))
    parser.add_argument("--papers", type=int, nargs="+", default=[210_000, 2_100_000])
    parser.add_argument("--abstracts", type=int, default=300_000)
    parser.add_argument("--pages", type=int, default=300_000)
    parser.add_argument(
        "--keep", type=Path, help="Leave the corpora and workspaces in this folder."
    )
    arguments = parser.parse_args()
    if unknown := {*arguments.parts} - {*PARTS}:
        parser.error(f"there is no part {min(unknown)}")
    for setting in SETTINGS:
        os.environ.pop(setting, None)

    @contextmanager
    def folder_for(name: str) -> Iterator[Path]:
        with TemporaryDirectory() as temporary:
            folder = (arguments.keep or Path(temporary)) / name
            folder.mkdir(parents=True)
            yield folder

    previous: dict[str, Cost] = {}
    for size in arguments.papers if {"titles", "update"} & {*arguments.parts} else ():
        with folder_for(f"titles-{size}") as folder:
            costs = run_titles(folder, size, "update" in arguments.parts)
        for stage, before in previous.items():
            if before.seconds > 1:
                seconds, memory = np.divide(costs[stage], before)
                print(f"  {stage}: {seconds:.1f} times the time, {memory:.2f} times the memory")
        previous = costs
    for part, run in (("abstracts", run_abstracts), ("pages", run_pages)):
        if part in arguments.parts:
            with folder_for(part) as folder:
                run(folder, getattr(arguments, part))


if __name__ == "__main__":
    main()
