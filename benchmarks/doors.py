"""Time every way of reading a workspace: commands, Python methods, pages and an assistant's tools.

python benchmarks/doors.py [--papers 1000 30000 300000 | --homes HOME...] [--all]

Each door is timed once, and `kg status` five times. Python goes first, on a newly opened field for
each method, so it pays for Neo4j's planning of the queries and for the arrays and the map that kg
then saves. Each command is a cold process. A page or a tool is asked twice of one server. The doors
that fit a model or write the whole graph are left out past 50,000 papers, unless --all is given.
"""

import argparse
import asyncio
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import httpx
from mcp import Client, StdioServerParameters

import generate
import kg
from kg.errors import KgError

MOST_FOR_HEAVY = 50_000
CONCEPTS_IN_A_LOOP = 500
Timings = Iterator[tuple[str, list[float | None]]]

# In these tables, a word in capitals stands for one of the `examples`.
COMMANDS = (
    *("show CONCEPT", "show --tree", "themes", "themes 1", "leaders", "landmarks"),
    *("compare EARLY LATE", "papers CONCEPT", "search TITLE", "search --like PAPER"),
    *("screen TITLE", "experts TITLE", "similar CONCEPT", "trends", "trends CONCEPT"),
    *("network coauthors", "network concepts", "evolution", "explain PAPER TAG"),
    *("explain CHILD PARENT", "suggest TITLE", "query largest-concepts", "scope"),
    *("export concepts", "export hierarchy", "export themes", "export tags", "export merges"),
    *("export skos", "export vectors", "export word2vec", "report"),
)
HEAVY_COMMANDS = (
    *("trends --converging", "audit", "export vosviewer", "export parquet", "export graphml"),
)
METHODS = (
    *("status", "concept CONCEPT", "theme 1", "show CONCEPT", "tree", "themes", "leaders"),
    *("landmarks", "compare EARLY LATE", "papers CONCEPT", "search TITLE", "screen TITLE"),
    *("experts TITLE", "similar CONCEPT", "trends", "concept_history CONCEPT"),
    *("network coauthors", "evolution", "figure map", "figure bursts", "figure strategic"),
    *("explain PAPER TAG", "suggest TITLE", "query largest-concepts", "scope"),
    *("list_corrections", "export_concepts"),
)
HEAVY_METHODS = ("converging", "audit")
PAGES = (
    *("/", "/search q=CONCEPT", "/find q=TITLE", "/concept id=CONCEPT", "/papers id=CONCEPT"),
    *("/paper id=PAPER", "/author id=AUTHOR", "/venue id=VENUE", "/theme id=1", "/hierarchy"),
    *("/leaders", "/landmarks", "/compare a=EARLY b=LATE", "/api/map", "/map.svg"),
    *("/figure name=coauthors", "/tag paper=PAPER concept=TAG", "/edge child=CHILD parent=PARENT"),
)
TOOLS = (
    *("search text=TITLE", "concept name=CONCEPT", "themes", "leaders", "trends"),
    *("experts text=TITLE", "cypher text=QUERY"),
)


def examples(field: Any) -> dict[str, str]:
    """Choose a tagged paper, an edge, and the concept that is tenth by its papers."""
    [row] = field.query(
        "MATCH (c)-[:CHILD_OF]->(d) WITH c, d ORDER BY c.id, d.id LIMIT 1 "
        "MATCH (a)-[:WROTE]->(p:Paper)-[:TAGGED]->(t) WITH * LIMIT 1 "
        "RETURN c.id AS CHILD, d.id AS PARENT, p.id AS PAPER, p.title AS TITLE, t.id AS TAG, "
        "a.id AS AUTHOR, head(COLLECT { MATCH (v:Venue) RETURN v.id LIMIT 1 }) AS VENUE, "
        "COLLECT { MATCH (q:Paper) RETURN toInteger(percentileDisc(q.year, 0.5)) }[0] AS year"
    ).to_dict("records")
    return {name: str(value) for name, value in row.items()} | {
        "CONCEPT": field.query("largest-concepts")["concept"][9],
        "EARLY": f"1900-{row['year'] - 1}",
        "LATE": f"{row['year']}-2100",
        "QUERY": "MATCH (p:Paper) RETURN p.year, count(*)",
    }


def filled(door: str, given: dict[str, str]) -> list[str]:
    return [given.get(word, word) for word in door.replace("=", " ").split()]


def seconds(work: Callable[[], object]) -> float | None:
    """Return how long the work takes, or None if these papers cannot answer it."""
    begun = time.perf_counter()
    try:
        work()
    except (KgError, subprocess.CalledProcessError, httpx.HTTPStatusError) as error:
        print("No answer:", getattr(error, "stderr", "") or error, file=sys.stderr)
        return None
    return time.perf_counter() - begun


def command(home: Path, *words: str) -> list[str]:
    return [sys.executable, "-m", "kg", "--home", str(home), *words]


def time_command(home: Path, *words: str) -> float | None:
    with TemporaryDirectory() as folder:
        quietly = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
        run = partial(subprocess.run, command(home, *words), cwd=folder, check=True, **quietly)
        return seconds(run)


def time_methods(home: Path, doors: tuple[str, ...], given: dict[str, str]) -> Timings:
    def call(field: Any, name: str, *arguments: str) -> object:
        found = getattr(field, name)(*arguments)
        return found.paper_count if name in ("concept", "theme") else found  # which reads it

    for door in doors:
        with kg.open(home) as field:
            asking = partial(call, field, *filled(door, given))
            name, *arguments = door.split()
            yield f"field.{name}({', '.join(arguments)})", [seconds(asking), seconds(asking)]
    with kg.open(home) as field:
        names = list(field.export_concepts().query("papers > 0")["name"])
        drawn = random.Random(0).sample(names, min(len(names), CONCEPTS_IN_A_LOOP))
        whole = seconds(lambda: [call(field, "concept", name) for name in drawn])
        yield f"field.concept, each of {CONCEPTS_IN_A_LOOP}", [whole and whole / len(drawn)]


def time_pages(home: Path, given: dict[str, str]) -> Timings:
    serve = command(home, "serve", "--port", "0", "--no-browser")
    begun = time.perf_counter()
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(word for word in server.stdout.readline().split() if "://" in word)
            with httpx.Client(base_url=address, timeout=600, trust_env=False) as client:

                def get(path: str, *words: str) -> None:
                    asked = dict(zip(words[::2], words[1::2], strict=True))
                    client.get(path, params=asked).raise_for_status()

                get("/")
                yield "kg serve, to its first page", [time.perf_counter() - begun]
                for door in PAGES:
                    asking = partial(get, *filled(door, given))
                    yield f"page {door}", [seconds(asking), seconds(asking)]
        finally:
            server.terminate()


async def time_tools(home: Path, given: dict[str, str]) -> dict[str, list[float | None]]:
    program, *arguments = command(home, "mcp")
    times: dict[str, list[float | None]] = {}
    server = StdioServerParameters(command=program, args=arguments, env=dict(os.environ))
    async with Client(server) as client:
        for door in (door for door in TOOLS for _ in range(2)):
            name, *words = filled(door, given)
            begun = time.perf_counter()
            result = await client.call_tool(name, dict(zip(words[::2], words[1::2], strict=True)))
            taken = None if result.is_error else time.perf_counter() - begun
            times.setdefault(f"tool {door}", []).append(taken)
    return times


def time_doors(home: Path, with_heavy: bool) -> tuple[str, dict[str, str]]:
    """Return the heading and the cells of one workspace's column."""
    with kg.open(home) as field:
        field.run()  # which does nothing unless a stage is stale
        given, size = examples(field), field.query("MATCH (p:Paper) RETURN count(p)").iloc[0, 0]
    with_heavy |= bool(size <= MOST_FOR_HEAVY)
    methods = dict(time_methods(home, METHODS + HEAVY_METHODS * with_heavy, given))
    status = median(time_command(home, "status") or 0 for _ in range(5))
    times: dict[str, list[float | None]] = {"kg status": [status]}
    for door in COMMANDS + HEAVY_COMMANDS * with_heavy:
        times[f"kg {door}"] = [time_command(home, *filled(door, given))]
    times |= methods | dict(time_pages(home, given)) | asyncio.run(time_tools(home, given))
    return f"{size:,} papers", {
        door: ", ".join(
            "–" if each is None else f"{each:.3f} ({each / status:.2f})" for each in own
        )
        for door, own in times.items()
    }


def generated(folder: Path, size: int) -> Path:
    generate.write_vocabulary(vocabulary := folder / "vocabulary.tsv")
    generate.write_lines(corpus := folder / "papers.jsonl", generate.papers(0, size, size))
    subprocess.run(
        command(home := folder / str(size), "run", str(vocabulary), str(corpus)),
        stdout=sys.stderr,
        check=True,
    )
    return home


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--papers", type=int, nargs="+", default=[1_000, 30_000, 300_000])
    parser.add_argument("--homes", type=Path, nargs="+", help="Ready workspaces, to use instead.")
    parser.add_argument("--all", action="store_true", help="Time the heavy doors at every size.")
    asked = parser.parse_args()
    os.environ.pop("NEO4J_URI", None)
    columns = []
    with TemporaryDirectory() as folder:
        for home in asked.homes or (generated(Path(folder), size) for size in asked.papers):
            try:
                columns.append(time_doors(home.resolve(), asked.all))
                print(*columns[-1], file=sys.stderr)  # in case a later one fails
            finally:
                kg.open(home).server.stop()
    print("Seconds, and in brackets the multiple of `kg status`. Of two, the second is a repeat.\n")
    print("| Door |", " | ".join(heading for heading, _ in columns), "|")
    print("|---" * (1 + len(columns)) + "|")
    for door in dict.fromkeys(door for _, cells in columns for door in cells):
        print(f"| `{door}` |", " | ".join(cells.get(door, "") for _, cells in columns), "|")


if __name__ == "__main__":
    main()
