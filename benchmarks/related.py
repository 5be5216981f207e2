"""The related concepts of `kg show`: python benchmarks/related.py DATA [SET...]."""

import sys
from pathlib import Path

import scoring
from kg.api.hierarchy import build_hierarchy
from kg.api.show import show
from kg.api.tagging import tag
from kg.workspace import Workspace
from scratch import LABELLED, imported


def measure(workspace: Workspace, folder: Path) -> None:
    gold = scoring.read_table(folder / "test-gold.tsv")
    uses = gold["concept"].value_counts()
    tag(workspace)
    build_hierarchy(workspace)
    listed = {
        id: [*show(workspace, id).query("section == 'related'")["id"]]
        for id in uses.index[uses >= 10]
    }
    print(f"{folder.name}: {scoring.related(listed, gold):.3f} on {len(listed)} concepts")


if __name__ == "__main__":
    for name in sys.argv[2:] or LABELLED:
        folder = Path(sys.argv[1], name)
        with imported(folder / "labels.tsv.gz", folder / "train.jsonl.gz") as workspace:
            measure(workspace, folder)
