"""Whether a tagger refuses texts of other fields: python benchmarks/strangers.py DATA.

It learns from 3,000 of econbiz's training titles. Every other text is new to it.
"""

import gzip
import json
import sys
from itertools import islice
from pathlib import Path
from unittest.mock import patch

import pandas as pd

from kg.api.importing import import_files
from kg.api.tagging import suggest, tag
from kg.stages.tagging.typicality import Typicality
from scratch import imported

TRAINED, TRIED = 3000, 50
OWN_FIELD = ("data-envelopment-analysis", "esg-supply-chains", "policy-diffusion")
OTHER_FIELDS = ("archaeology", "bluetooth-low-energy", "uranium-remediation")


def records(path: Path, start: int, count: int) -> list[dict]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return list(map(json.loads, islice(lines, start, start + count)))


def main(data: Path) -> None:
    train = data / "econbiz/train.jsonl.gz"
    paths = [data / f"topical/{name}/bare.jsonl.gz" for name in (*OWN_FIELD, *OTHER_FIELDS)]
    paths += [data / "hepth/papers.jsonl.gz", data / "medline/train.jsonl.gz"]
    texts = {"econbiz, titles": [paper["title"] for paper in records(train, TRAINED, 1000)]}
    for path in paths:
        papers = [paper for paper in records(path, 100, 2 * TRIED) if paper.get("abstract")][:TRIED]
        texts[path.parent.name] = [f"{paper['title']}\n{paper['abstract']}" for paper in papers]
        texts[f"{path.parent.name}, titles"] = [paper["title"] for paper in papers]
    with imported() as workspace:
        own = workspace.home / "titles.jsonl"
        own.write_text("\n".join(map(json.dumps, records(train, 0, TRAINED))), encoding="utf-8")
        import_files(workspace, [own, data / "econbiz/stw.ttl.gz"])
        tag(workspace)

        def tagged() -> dict[str, float]:
            return {n: suggest(workspace, t)["paper"].nunique() / len(t) for n, t in texts.items()}

        with patch.object(Typicality, "with_doubts", lambda _, texts, features: features):
            shares = {"by words alone": tagged()}
        print("The share of the texts that get a heading:")
        print(pd.DataFrame(shares | {"kg": tagged()}).round(3).to_string())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
