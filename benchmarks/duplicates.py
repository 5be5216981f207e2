"""Duplicate papers, with no database: python benchmarks/duplicates.py DATA.

Each folder of DATA/duplicates/ holds the merged search results of one review, and says which
records are one work. A record's only keyword is its name.
"""

import random
import sys
from pathlib import Path

import pandas as pd
from msgspec.structs import replace

import scoring
from kg.importers.records import Paper
from kg.ingest.identity import Groups, IdMaker
from kg.ingest.source_records import SourceRecord
from pairs import read


def merge(records: list[Paper]) -> set[frozenset[str]]:
    """Return the names of the records that make each paper."""
    groups, ids = Groups(), IdMaker()
    for row, record in enumerate(records, 1):
        groups.add(SourceRecord(1, 1, ids.identified(record), row))
    return {frozenset(group.paper.keywords) for group in groups.changed()}


def main(data: Path) -> None:
    counts = {}
    for folder in sorted((data / "duplicates").iterdir()):
        gold = scoring.read_table(folder / "works-gold.tsv")
        records = read(folder / "records.csv.gz")
        versions = {
            "as given": records,
            "numbered": [replace(r, ids={"id": str(n)} | r.ids) for n, r in enumerate(records)],
            "shuffled": random.Random(0).sample(records, len(records)),
        }
        for version, rows in versions.items():
            counts[version, folder.name] = scoring.duplicates(merge(rows), gold)
    table = pd.DataFrame(counts).T.sort_index()
    for part in (table, table.groupby(level=0).sum()):
        print(part.assign(found=part["merged"] / part["surplus"]).round(3).to_string())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
