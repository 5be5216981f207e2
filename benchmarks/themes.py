"""Themes against the authors' own categories: python benchmarks/themes.py DATA."""

import sys
from pathlib import Path

import pandas as pd

import scoring
from kg.api.discovery import discover
from kg.api.export import export_themes
from kg.api.tagging import tag
from kg.api.themes import build_themes
from kg.workspace import Workspace
from scratch import coarse_vectors, imported, print_rows


def measure(workspace: Workspace, gold: pd.DataFrame) -> None:
    rows, first = {}, None
    for seed in range(3):
        build_themes(workspace, seed=seed)
        found = export_themes(workspace)
        first = found.assign(area=found["theme"]) if first is None else first
        agreement = {"AMI with seed 0": scoring.themes(found, first)["AMI"]}
        rows[f"seed {seed}"] = scoring.themes(found, gold) | agreement
    print_rows(rows, mean=True)


if __name__ == "__main__":
    folder = Path(sys.argv[1], "arxiv")
    gold = scoring.read_table(folder / "areas-gold.tsv")
    with imported(folder / "papers.jsonl.gz") as workspace:
        discover(workspace)
        tag(workspace)
        measure(workspace, gold)
        print("With the coarse vectors of a large corpus:")
        with coarse_vectors():
            measure(workspace, gold)
