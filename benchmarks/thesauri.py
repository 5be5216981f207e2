"""The edges against thesauri of eight fields: python benchmarks/thesauri.py DATA.

DATA/thesauri/ has tables of id, name, synonyms, parents and definition. The broader edges are
learned from the names alone. A thesaurus has no papers, so for the topic edges each concept's name
and definition stand in for one, whose subjects are the concepts that it names.
"""

import sys
from pathlib import Path

import pandas as pd

from kg.api.hierarchy import build_hierarchy, evaluate_hierarchy
from kg.api.importing import import_files, remove_files
from kg.text.spotting import Spotter
from kg.workspace import Workspace
from scratch import imported


def measure(workspace: Workspace, table: pd.DataFrame) -> dict[str, float]:
    table = table.assign(id="urn:concept:" + table["id"])
    names, papers, gold = (workspace.home / n for n in ("names.tsv", "papers.jsonl", "gold.tsv"))
    table[["id", "name"]].set_axis(["uri", "label_en"], axis=1).to_csv(names, sep="\t", index=False)
    edges = pd.DataFrame({"child": table["id"], "parent": table["parents"].str.split("|")})
    edges = edges.explode("parent").query("parent != ''")
    edges.assign(parent="urn:concept:" + edges["parent"]).to_csv(gold, sep="\t", index=False)
    spotter = Spotter([[name] for name in table["name"]])
    subjects = [
        sorted({id, *(table["id"][found.concept] for found in spotter.find(definition))})
        for id, definition in zip(table["id"], table["definition"], strict=True)
    ]
    records = {"id": "paper:" + table["id"], "title": table["name"], "subjects": subjects}
    pd.DataFrame(records).to_json(papers, orient="records", lines=True)
    figures = {}
    for kind, path in (("broader", names), ("topic", papers)):
        import_files(workspace, [path])
        build_hierarchy(workspace)
        found = dict(evaluate_hierarchy(workspace, gold, 0).itertuples(index=False))
        figures[f"{kind} precision"] = found.get(f"{kind} precision")
        figures[f"{kind} placed"] = found[f"{kind} placed"] / found["concepts judged"]
    remove_files(workspace, [papers, names])
    return figures


if __name__ == "__main__":
    with imported() as workspace:
        rows = {
            path.name.partition(".")[0]: measure(
                workspace, pd.read_csv(path, sep="\t", dtype=str, na_filter=False)
            )
            for path in sorted(Path(sys.argv[1], "thesauri").glob("*.tsv.gz"))
        }
    print(pd.DataFrame(rows).T.round(2).to_string())
