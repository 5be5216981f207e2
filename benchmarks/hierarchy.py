"""Edges against thesauri: python benchmarks/hierarchy.py DATA [econbiz] [medline] [thesauri].

On econbiz and medline, kg gets the labels and the training papers' subjects. On each table of
DATA/thesauri/, it gets the names alone.
"""

import sys
from pathlib import Path

import scoring
from kg.api.export import export_hierarchy
from kg.api.hierarchy import build_hierarchy
from kg.api.importing import import_files, remove_files
from kg.workspace import Workspace
from scratch import LABELLED, imported, print_rows, without_hierarchy


def with_papers(workspace: Workspace, folder: Path) -> None:
    judged = scoring.read_table(folder / "classes-gold.tsv.gz")["concept"]
    gold, rows = scoring.read_table(folder / "broader-gold.tsv.gz"), {}
    for method in ("shen", "evidence"):
        build_hierarchy(workspace, method)
        for kind, edges in export_hierarchy(workspace).groupby("kind"):
            rows[folder.name, method, kind] = scoring.hierarchy(edges, judged, gold)
    print_rows(rows)


def from_names(workspace: Workspace, path: Path) -> scoring.Figures:
    table, names = scoring.read_table(path), workspace.home / "names.tsv"
    gold = "urn:concept:" + scoring.edges_of(table.set_index("id")["parents"])
    table = table.assign(uri="urn:concept:" + table["id"], label_en=table["name"])
    table[["uri", "label_en"]].to_csv(names, sep="\t", index=False)
    import_files(workspace, [names])
    build_hierarchy(workspace)
    edges = export_hierarchy(workspace).query("kind == 'broader'")
    remove_files(workspace, [names])
    figures = scoring.hierarchy(edges, table["uri"], gold)
    return figures | {"share placed": figures["placed"] / figures["judged"]}


if __name__ == "__main__":
    for case in sys.argv[2:] or (*LABELLED, "thesauri"):
        folder = Path(sys.argv[1], case)
        if case == "thesauri":
            with imported() as workspace:
                paths = sorted(folder.glob("*.tsv.gz"))
                print_rows({path.name: from_names(workspace, path) for path in paths})
        else:
            with imported(*without_hierarchy(folder)) as workspace:
                with_papers(workspace, folder)
