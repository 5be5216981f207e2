"""Duplicate papers, with no database: `python benchmarks/duplicates.py DATA_FOLDER`.

Each folder of `duplicates/` holds the merged search results of one review, and says which records
are one work. A record's only keyword is its name. `found` is the share of the surplus records that
were merged, and `lost` counts the works that were merged into another.
"""

import csv
import random
import sys
from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from kg.importers.inputs import ReadOptions, find_inputs
from kg.importers.records import Paper
from kg.ingest.identity import Groups, IdMaker
from kg.ingest.source_records import SourceRecord


def read(path: Path) -> list[Paper]:
    items = (item for each in find_inputs([path], ReadOptions()) for item in each.read())
    return [item for item in items if isinstance(item, Paper)]


def merge(records: list[Paper]) -> set[frozenset[str]]:
    """Return the names of the records that make each paper."""
    groups, ids = Groups(), IdMaker()
    for row, record in enumerate(records, 1):
        groups.add(SourceRecord(1, 1, ids.identified(record), row))
    return {frozenset(group.paper.keywords) for group in groups.changed()}


def main(data: Path) -> None:
    totals: Counter[str] = Counter()
    for folder in sorted((data / "duplicates").iterdir()):
        with (folder / "works-gold.tsv").open() as file:
            work = {row["record"]: row["work"] for row in csv.DictReader(file, delimiter="\t")}
        surplus = len(work) - len({*work.values()})
        totals["surplus"] += surplus
        records = read(folder / "records.csv.gz")
        versions = {
            "as given": records,
            "numbered": [replace(r, ids={"id": str(n)} | r.ids) for n, r in enumerate(records)],
            "shuffled": random.Random(0).sample(records, len(records)),
        }
        for version, rows in versions.items():
            papers = [Counter(map(work.__getitem__, names)) for names in merge(rows)]
            found = sum(paper.total() - len(paper) for paper in papers)
            lost = sum(len(paper) - 1 for paper in papers)
            totals[version] += found
            print(f"{folder.name}, {version}: found {found / surplus:.3f}, lost {lost}")
    surplus = totals.pop("surplus")
    for version, found in totals.items():
        print(f"all, {version}: found {found} of {surplus}, {found / surplus:.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
