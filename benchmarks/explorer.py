"""Time the explorer's answers on a finished workspace: python benchmarks/explorer.py HOME.

Concepts are drawn twice: evenly, and in proportion to their papers, as visitors would meet them.
Searches are the keystrokes of their names, and questions are papers' titles. A static file is the
yardstick. `kg search` is also timed from a cold command, beside `kg status`.
"""

import argparse
import random
import subprocess
import sys
import time
from pathlib import Path

import httpx
import numpy as np
import pandas as pd

from kg.api.export import export_concepts
from kg.api.query import query
from kg.api.searching import search
from kg.workspace import Workspace

REQUESTS = 200
WARM_UP = 0.15  # this share more goes first, since the JVM compiles what it runs often


def timed(client: httpx.Client, path: str, queries: list[dict[str, str]]) -> np.ndarray:
    times = []
    for asked in queries:
        start = time.perf_counter()
        client.get(path, params=asked).raise_for_status()
        times.append(1000 * (time.perf_counter() - start))
    return np.array(times[round(len(times) * WARM_UP / (1 + WARM_UP)) :])


def cold(home: str, arguments: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "kg", *arguments, "--home", home], check=True, capture_output=True
    )
    return time.perf_counter() - start


def some_titles(workspace: Workspace) -> pd.DataFrame:
    return query(workspace, "MATCH (p:Paper) RETURN p.id AS id, p.title AS title LIMIT 5000")


def time_commands(home: str) -> None:
    with Workspace(home) as workspace:
        titles = some_titles(workspace)
        search(workspace, "warm")
    for command in (
        ["status"],
        ["search", titles["title"][0]],
        ["search", "--like", titles["id"][0]],
    ):
        seconds = np.median([cold(home, command) for _ in range(5)])
        print(f"kg {' '.join(command)[:14]}…: {seconds:.2f} s")


def time_pages(home: str | Path, requests: int = REQUESTS) -> None:
    with Workspace(home) as workspace:
        concepts, titles = export_concepts(workspace).query("papers > 0"), some_titles(workspace)
    draw, size = random.Random(0), round(requests * (1 + WARM_UP))
    ids, papers = list(concepts["concept"]), list(concepts["papers"])
    typed = [
        name[: draw.randint(1, len(name))] for name in draw.choices(list(concepts["name"]), k=size)
    ]
    cases = {
        "static file": ("/static/icon.svg", [{}] * size),
        "search": ("/search", [{"q": text} for text in typed]),
        "question": ("/search", [{"q": text} for text in draw.choices(titles["title"], k=size)]),
        "find": ("/find", [{"q": text} for text in draw.choices(titles["title"], k=size)]),
        "paper, with similar ones": (
            "/paper",
            [{"id": id} for id in draw.choices(titles["id"], k=size)],
        ),
        "concept, evenly": ("/concept", [{"id": id} for id in draw.choices(ids, k=size)]),
        "concept, by papers": (
            "/concept",
            [{"id": id} for id in draw.choices(ids, papers, k=size)],
        ),
    }
    command = [sys.executable, "-m", "kg", "serve", "--home", home, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(word for word in server.stdout.readline().split() if "://" in word)
            with httpx.Client(base_url=address, timeout=600, trust_env=False) as client:
                start = time.perf_counter()
                for path in ("/", "/search", "/api/map"):
                    client.get(path).raise_for_status()
                    print(f"{path} first answered after {time.perf_counter() - start:.1f} s")
                times = {name: timed(client, *case) for name, case in cases.items()}
        finally:
            server.terminate()
    table = pd.DataFrame(times).quantile([0.5, 0.95, 1]).T
    table.columns = ["median ms", "95th percentile ms", "slowest ms"]
    table["median / static"] = table["median ms"] / table["median ms"].iloc[0]
    print(table.round(1).to_string())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home")
    time_commands(home := parser.parse_args().home)
    time_pages(home)
