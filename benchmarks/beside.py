"""An export with and without Wikipedia: python benchmarks/beside.py DATA [FIELD...].

Each export is built alone, and again with the pages of wikipedia/science.jsonl.gz in the graph.
"""

import sys
from pathlib import Path

import scoring
from kg.api.discovery import discover
from kg.api.export import export_concepts, export_hierarchy
from kg.api.hierarchy import build_hierarchy
from kg.api.importing import import_files, remove_files
from kg.api.tagging import tag
from kg.workspace import Workspace
from scratch import imported, print_rows

CORPORA = ("uranium-remediation", "policy-diffusion")


def measure(workspace: Workspace, folder: Path) -> scoring.Figures:
    import_files(workspace, [folder / "export"])
    discover(workspace)
    tag(workspace)
    build_hierarchy(workspace)
    concepts, edges = export_concepts(workspace), export_hierarchy(workspace)
    remove_files(workspace, [folder / "export"])
    keywords = scoring.read_table(folder / "keywords-gold.tsv.gz")
    gold = scoring.Meanings(scoring.read_table(folder / "meanings-gold.tsv"))
    return scoring.terms(concepts, keywords) | scoring.meanings(concepts, edges, gold)


if __name__ == "__main__":
    data, fields = Path(sys.argv[1]), sys.argv[2:] or CORPORA
    with imported() as workspace:
        for pages in ("without pages", "with pages"):
            if pages == "with pages":
                import_files(workspace, [data / "wikipedia" / "science.jsonl.gz"])
            print_rows({(f, pages): measure(workspace, data / "topical" / f) for f in fields})
