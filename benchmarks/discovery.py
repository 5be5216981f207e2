"""Concepts from a graph of Wikipedia's pages: python benchmarks/discovery.py DATA [WIKI...]."""

import sys
from pathlib import Path

import scoring
from kg.api.discovery import discover, discovered
from kg.stages.discovery.pages import read_pages
from scratch import imported, print_rows

METHODS = {
    "shen, 40 votes": {"method": "shen"},
    "shen, 20 votes": {"method": "shen", "votes": 20},
    "default": {},
}


def measure(data: Path, wiki: str) -> None:
    """Print the agreement with the gold names, over the pages that are not seeds."""
    seeds, rows = data / "wikipedia" / f"{wiki}-seeds.tsv", {}
    gold = {*scoring.read_table(data / "fields" / "levels.tsv.gz")["name"]}
    with imported(data / "wikipedia" / f"{wiki}.jsonl.gz") as workspace:
        judged = {title.casefold() for title in read_pages(workspace.graph).titles}
        judged -= {title.casefold() for title in scoring.read_table(seeds)["title"]}
        for label, options in METHODS.items():
            discover(workspace, seeds=seeds, **options)
            rows[wiki, label] = scoring.pages({*discovered(workspace)["name"]}, judged, gold)
    print_rows(rows)


if __name__ == "__main__":
    for wiki in sys.argv[2:] or ("schools", "science"):
        measure(Path(sys.argv[1]), wiki)
