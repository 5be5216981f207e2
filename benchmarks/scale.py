"""Time and peak memory of each stage on generated corpora, and the ratios between them.

python benchmarks/scale.py [--papers 210000 2100000] [--abstracts 300000] [--pages 300000]
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import psutil

import explorer
import generate
from kg.graph import install
from kg.graph.connection import Address, Graph
from kg.graph.server import JAVA_FLAGS, USER
from kg.importers.inputs import size_of
from kg.stages.discovery.pages import read_pages, vote_in_shards
from kg.stages.tagging.store import read_records
from kg.stages.tagging.tagger import TagFilter, Tagger
from kg.workspace import Workspace

STAGES = ("tag", "build-hierarchy", "embed", "build-themes")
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
    """Of one command."""

    seconds: float
    memory: int  # Python's peak, in bytes


def measure(workspace: Workspace, label: str, *arguments: object) -> Cost:
    """Memory is what is resident, less the files that are mapped, which the system can drop."""
    command = [sys.executable, "-m", "kg", "--home", workspace.home, *arguments]
    begun = time.perf_counter()
    process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    server, peaks = workspace.server.process(), (0, 0)
    while process.poll() is None:
        with suppress(psutil.Error):
            own = [p.memory_info() for p in (process, *process.children(recursive=True))]
            python = sum(memory.rss - getattr(memory, "shared", 0) for memory in own)
            peaks = tuple(map(max, peaks, (python, server.memory_info().rss)))
        time.sleep(0.2)
    seconds = time.perf_counter() - begun
    if process.returncode:
        sys.exit(f"{label} failed")
    memory = f"Python {peaks[0] / 1e9:.2f} GB, Neo4j {peaks[1] / 1e9:.1f} GB"
    print(f"  {label:16} {seconds:6.1f} s   {memory}", flush=True)
    return Cost(seconds, peaks[0])


@contextmanager
def ready_for(*files: Path) -> Iterator[Workspace]:
    """With its server running, and tuned as an import of these files would have it."""
    with TemporaryDirectory() as folder, Workspace(folder) as workspace:
        try:
            workspace.expect(size_of(files))
            workspace.connect(create=True)
            yield workspace
        finally:
            workspace.server.stop()


def answers(workspace: Workspace) -> None:
    """What a user then asks for."""
    question = generate.concept_names()[0]
    measure(workspace, "first search", "search", question)
    measure(workspace, "search", "search", question)
    measure(workspace, "report", "report", "--output", workspace.home / "report.html")
    explorer.time_pages(workspace.home, requests=20)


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
    server = Workspace(folder / "offline").server
    server.expect(size_of([corpus]))
    (server.folder / "conf").mkdir(parents=True)
    (server.folder / "conf" / "neo4j.conf").touch()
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
        env={
            **os.environ,
            "NEO4J_HOME": str(server.folder),
            "NEO4J_CONF": str(server.folder / "conf"),
        },
        cwd=folder,
        stdout=subprocess.DEVNULL,
        check=True,
    )
    seconds = time.perf_counter() - begun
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


def run_papers(folder: Path, size: int, with_answers: bool) -> dict[str, Cost]:
    print(f"{size:,} papers", flush=True)
    vocabulary, corpus, more = (folder / name for name in ("v.tsv", "papers.jsonl", "more.jsonl"))
    generate.write_vocabulary(vocabulary)
    generate.write_lines(corpus, generate.papers(0, size, size))
    generate.write_lines(more, generate.papers(size, size // 100, size))
    with ready_for(corpus) as workspace:
        costs = {"import": measure(workspace, "import", "import", vocabulary, corpus)}
        costs |= {stage: measure(workspace, stage, stage) for stage in STAGES}
        total = sum(cost.seconds for cost in costs.values())
        update = measure(workspace, "1% more", "run", more).seconds
        store = sum(f.stat().st_size for f in workspace.server.folder.glob("data/databases/**/*"))
        print(f"  the store takes {store / 1e9:.1f} GB")
        print(f"  shards score {scoring_rate(workspace, size):,.0f} papers a second")
        workspace.close()
        with workspace.server.stopped():
            offline = offline_import(folder, corpus)
        print(
            f"  the whole takes {total / offline:.1f} times the offline importer's {offline:.0f} s",
            flush=True,
        )
        if with_answers:
            workspace.connect(create=False)
            answers(workspace)
    print(f"  in all {total:.0f} s; 1% more costs {update / total:.1%} of that")
    return costs


def run_abstracts(folder: Path, count: int) -> None:
    print(f"{count:,} abstracts, with no vocabulary", flush=True)
    generate.write_lines(corpus := folder / "papers.jsonl", generate.abstracts(count))
    with ready_for(corpus) as workspace:
        measure(workspace, "import", "import", corpus)
        for stage in ("discover", *STAGES):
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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--papers", type=int, nargs="*", default=[210_000, 2_100_000])
    parser.add_argument("--abstracts", type=int, default=300_000)
    parser.add_argument("--answers", type=int, help="Time them at this size. Default: the largest.")
    parser.add_argument("--pages", type=int, default=300_000)
    arguments = parser.parse_args()
    os.environ.pop("NEO4J_URI", None)
    previous: dict[str, Cost] = {}
    for size in arguments.papers:
        with TemporaryDirectory() as folder:
            costs = run_papers(
                Path(folder), size, size == (arguments.answers or max(arguments.papers))
            )
        for stage, before in previous.items():
            seconds, memory = np.divide(costs[stage], before)
            print(f"  {stage}: {seconds:.1f} times the time, {memory:.2f} times the memory")
        previous = costs
    if arguments.abstracts:
        with TemporaryDirectory() as folder:
            run_abstracts(Path(folder), arguments.abstracts)
    if arguments.pages:
        with TemporaryDirectory() as folder:
            run_pages(Path(folder), arguments.pages)


if __name__ == "__main__":
    main()
