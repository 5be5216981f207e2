"""Score the related concepts of `kg show`: python benchmarks/related.py DATA SCORER [CASE...].

Each case is a folder of DATA with labels.tsv.gz, train.jsonl.gz and test-gold.tsv. SCORER is the
independent score.py, which asks whether the listed concepts meet on the test papers.
"""

import subprocess
import sys
from pathlib import Path

import pandas as pd

from kg.api.embedding import similar
from kg.api.overview import run
from kg.api.show import show
from scratch import imported

EXAMPLES = {"econbiz": ["Tax", "Inflation"], "medline": ["Baclofen", "Hair"]}


def measure(folder: Path, scorer: str) -> None:
    gold = folder / "test-gold.tsv"
    uses = pd.read_csv(gold, sep="\t")["concept"].value_counts()
    with imported(folder / "labels.tsv.gz", folder / "train.jsonl.gz") as workspace:
        run(workspace)

        def related(concept: str) -> pd.DataFrame:
            return show(workspace, concept).query("section == 'related'")

        rows = [(id, other) for id in uses.index[uses >= 10] for other in related(id)["id"]]
        export = workspace.home / "related.tsv"
        pd.DataFrame(rows, columns=["concept", "related"]).to_csv(export, sep="\t", index=False)
        print(folder.name, flush=True)
        subprocess.check_call([sys.executable, scorer, "related", export, gold])
        for name in EXAMPLES.get(folder.name, ()):
            print(f"  related to {name}:", "; ".join(related(name)["name"]))
            print(f"  similar to {name}:", "; ".join(similar(workspace, name)["name"]))


if __name__ == "__main__":
    data, scorer, *cases = sys.argv[1:]
    for case in cases or EXAMPLES:
        measure(Path(data, case), scorer)
