"""How well the themes agree with the authors' own categories, and with those of another seed.

python benchmarks/themes.py DATA SCORER
"""

import argparse
import subprocess
import sys
from pathlib import Path

from sklearn.metrics import adjusted_mutual_info_score

from kg.api.export import export_themes
from kg.api.overview import run
from kg.api.themes import build_themes
from scratch import imported


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("scorer", type=Path)
    arguments = parser.parse_args()
    with imported(arguments.data / "arxiv" / "papers.jsonl.gz") as workspace:
        run(workspace)
        first, file = export_themes(workspace), workspace.home / "themes.tsv"
        for seed in range(3):
            build_themes(workspace, seed=seed)
            (found := export_themes(workspace)).to_csv(file, sep="\t", index=False)
            agreement = adjusted_mutual_info_score(first["theme"], found["theme"])
            print(f"seed {seed}: AMI {agreement:.3f} with seed 0; with the categories:", flush=True)
            gold = arguments.data / "arxiv" / "areas-gold.tsv"
            subprocess.run([sys.executable, arguments.scorer, "themes", file, gold], check=True)


if __name__ == "__main__":
    main()
