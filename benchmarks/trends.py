"""The back-test of trends on hep-th, and its known turns: python benchmarks/trends.py DATA."""

import re
import sys
from pathlib import Path

from kg.api.discovery import discover
from kg.api.dynamics import evaluate_trends, trends
from kg.api.tagging import tag
from scratch import imported

TURNS = [
    (1996, "d-brane"),
    (1998, "ads.cft"),
    (2000, "non-?commutative field theor"),
    (2000, "tachyon condensation"),
    (2002, "pp.wave"),
]

if __name__ == "__main__":
    with imported(Path(sys.argv[1], "hepth", "papers.jsonl.gz")) as workspace:
        discover(workspace)
        tag(workspace)
        for year, pattern in TURNS:
            names = enumerate(trends(workspace, as_of=year, limit=15)["name"], 1)
            found = (f"{name} at {rank}" for rank, name in names if re.match(pattern, name, re.I))
            print(year, next(found, f"no {pattern} among the first 15"), flush=True)
        print(evaluate_trends(workspace).round(2).to_string(index=False))
