"""Annif's ensemble of Omikuji Bonsai and MLLM, 3 to 1. Run this with a Python that has Annif.

python benchmarks/rivals/annif_ensemble.py train FOLDER SET
python benchmarks/rivals/annif_ensemble.py suggest FOLDER PAPERS.jsonl.gz > tags.tsv

SET holds a vocabulary (*.ttl.gz) and train.jsonl.gz; a name that ends in -de marks German labels.
`train` keeps the models in FOLDER, and prints the seconds that training them took, without the
loading of the vocabulary. `suggest` prints the ten best subjects of each paper.
"""

import argparse
import gzip
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

# Bonsai's settings are those of Annif's own documentation.
PROJECTS = """
[DEFAULT]
language = {code}
analyzer = snowball({language})
vocab = subjects
limit = 100

[bonsai]
backend = omikuji
cluster_balanced = False
cluster_k = 100
max_depth = 3
ngram = 2
min_df = 2

[mllm]
backend = mllm

[ensemble]
backend = ensemble
sources = bonsai:3,mllm:1
"""
MLLM_PAPERS = 3000  # it fits a few weights only, and reads slowly
BATCH = 32  # as in Annif's own commands


def read(file: Path) -> list[dict[str, Any]]:
    with gzip.open(file) as lines:
        return [json.loads(line) for line in lines]


def text_of(paper: dict[str, Any]) -> str:
    return " ".join([*paper["title"].split(), "¤", *paper.get("abstract", "").split()])


def annif(folder: Path, *arguments: str) -> None:
    program = Path(sys.executable).with_name("annif")
    subprocess.run([program, *arguments], cwd=folder, check=True, stdout=sys.stderr)


def train(folder: Path, data: Path) -> None:
    from nltk.tokenize.punkt import PunktParameters, save_punkt_params

    # Annif would download the sentence splitter's parameters. Untrained ones need no network.
    splitter = folder / "nltk_data" / "tokenizers" / "punkt_tab" / "english"
    splitter.mkdir(mode=0o700, parents=True, exist_ok=True)
    save_punkt_params(PunktParameters(), dir=str(splitter))

    code, language = ("de", "german") if data.name.endswith("-de") else ("en", "english")
    (folder / "projects.cfg").write_text(PROJECTS.format(code=code, language=language))
    [vocabulary] = data.glob("*.ttl.gz")
    (folder / "subjects.ttl").write_bytes(gzip.decompress(vocabulary.read_bytes()))
    with (folder / "train.tsv").open("w", encoding="utf-8") as examples:
        for paper in read(data / "train.jsonl.gz"):
            subjects = " ".join(f"<{subject}>" for subject in paper["subjects"])
            print(text_of(paper), subjects, sep="\t", file=examples)
    annif(folder, "load-vocab", "--force", "subjects", "subjects.ttl")

    begun, jobs = time.perf_counter(), f"--jobs={os.cpu_count()}"
    annif(folder, "train", "bonsai", "train.tsv", jobs)
    annif(folder, "train", "mllm", "train.tsv", jobs, f"--docs-limit={MLLM_PAPERS}")
    print(f"{time.perf_counter() - begun:.1f}")


def suggest(folder: Path, file: Path) -> None:
    from annif.corpus import Document
    from annif.registry import AnnifRegistry

    # Omikuji logs to standard output, so the rows keep that to themselves.
    sys.stdout = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)
    registry = AnnifRegistry(str(folder / "projects.cfg"), str(folder / "data"), False)
    ensemble, papers = registry.get_projects()["ensemble"], read(file)
    print("paper", "concept", "score", sep="\t")
    for start in range(0, len(papers), BATCH):
        batch = papers[start : start + BATCH]
        found = ensemble.suggest([Document(text=text_of(paper)) for paper in batch])
        for paper, hits in zip(batch, found.filter(limit=10), strict=True):
            for hit in hits:
                print(paper["id"], ensemble.subjects[hit.subject_id].uri, hit.score, sep="\t")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["train", "suggest"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("input", type=Path, metavar="SET|PAPERS")
    given = parser.parse_args()
    folder = given.folder.resolve()
    os.environ["NLTK_DATA"] = str(folder / "nltk_data")  # NLTK reads it when it is imported
    (train if given.action == "train" else suggest)(folder, given.input.resolve())


if __name__ == "__main__":
    main()
