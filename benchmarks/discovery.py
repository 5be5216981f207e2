"""Measure discovery through a real Neo4j: python benchmarks/discovery.py DATA [--samples FOLDER].

DATA holds wikipedia/{schools,science}.jsonl.gz with their *-seeds.tsv, fields/levels.tsv.gz (the
gold names), openalex/ and hepth/papers.jsonl.gz. With --samples, the lists whose quality has to be
judged by reading are written out.
"""

import argparse
import time
from pathlib import Path

import pandas as pd

from kg.api.discovery import discover, discovered
from kg.stages.discovery.pages import read_pages
from kg.stages.discovery.seeds import read_seeds
from kg.workspace import Workspace
from scratch import imported

SAMPLE = 200
CASES = ("schools", "science", "openalex", "hepth")


def run(workspace: Workspace, label: str, **options) -> pd.DataFrame:
    started = time.monotonic()
    summary = discover(workspace, **options)
    print(f"  {label}: {summary} ({time.monotonic() - started:.0f} s)", flush=True)
    return discovered(workspace)


def wikipedia(data: Path, name: str) -> pd.DataFrame:
    """Agreement with the gold names, over the pages that are not seeds."""
    seeds = data / "wikipedia" / f"{name}-seeds.tsv"
    gold = pd.read_csv(data / "fields" / "levels.tsv.gz", sep="\t", keep_default_na=False)["name"]
    with imported(data / "wikipedia" / f"{name}.jsonl.gz") as workspace:
        titles = {title.casefold() for title in read_pages(workspace.graph).titles}
        titles -= {seed.title.casefold() for seed in read_seeds(seeds)}
        truth = titles & set(gold.str.casefold())
        for label, options in {
            "shen, K = 40": {"method": "shen"},
            "shen, K = 20": {"method": "shen", "votes": 20},
            "default": {},
        }.items():
            concepts = run(workspace, label, seeds=seeds, **options)
            found = titles & set(concepts["name"].str.casefold())
            right = len(found & truth)
            print(
                f"    precision {right / max(1, len(found)):.3f}, recall {right / len(truth):.3f}, "
                f"F1 {2 * right / (len(found) + len(truth)):.3f}"
            )
    return concepts[concepts["source"] == "wikipedia"].head(SAMPLE)


def with_defaults(*paths: Path) -> pd.DataFrame:
    with imported(*paths) as workspace:
        concepts = run(workspace, "default").query("source != 'seed'").sort_values("concept")
    return concepts.sample(min(SAMPLE, len(concepts)), random_state=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=CASES)
    parser.add_argument("--samples", type=Path)
    arguments = parser.parse_args()
    data = arguments.data
    corpora = {
        "openalex": (data / "openalex", data / "wikipedia" / "schools.jsonl.gz"),
        "hepth": (data / "hepth" / "papers.jsonl.gz",),
    }
    for case in arguments.cases:
        print(case, flush=True)
        sample = with_defaults(*corpora[case]) if case in corpora else wikipedia(data, case)
        if arguments.samples:
            arguments.samples.mkdir(parents=True, exist_ok=True)
            sample.to_csv(arguments.samples / f"{case}.tsv", sep="\t", index=False)


if __name__ == "__main__":
    main()
