"""Measure vectors and trends: python benchmarks/embedding.py DATA SCORER [CASE...].

DATA holds econbiz/ and medline/ (labels, papers and gold files) and hepth/. SCORER is the
independent score.py. The cases are econbiz, medline and hepth; `--paper` adds the published GCN,
which takes minutes.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from kg.api.discovery import discover
from kg.api.dynamics import evaluate_trends, trends
from kg.api.embedding import embed, similar
from kg.api.export import export_vectors
from kg.api.importing import import_files
from kg.api.tagging import tag
from kg.stages.embedding.baselines import deepwalk
from kg.stages.embedding.inputs import EmbeddingInputs
from kg.stages.embedding.model import Embeddings, train
from kg.support.arrays import unit
from kg.workspace import Workspace
from scratch import imported

PAPERS = {"econbiz": ["train", "tib-titles"], "medline": ["train"]}
THESAURI = {"econbiz": "stw", "medline": "mesh"}
EVENTS = [
    (1996, "d-brane"),
    (1998, "ads.cft"),
    (2000, "non-?commutative field theor"),
    (2000, "tachyon condensation"),
    (2002, "pp.wave"),
]


@contextmanager
def timed() -> Iterator[list[float]]:
    """Gives the seconds on the clock and on the processors, child processes included."""
    seconds: list[float] = []
    clock, processor = time.monotonic(), sum(os.times()[:4])
    yield seconds
    seconds += [time.monotonic() - clock, sum(os.times()[:4]) - processor]


@dataclass
class Scorer:
    script: Path
    data: Path

    def __call__(self, label: str, vectors: pd.DataFrame) -> float:
        gold = [self.data / f"{name}-gold.tsv.gz" for name in ("classes", "broader")]
        with tempfile.TemporaryDirectory() as folder:
            export = Path(folder) / "vectors.tsv"
            vectors.to_csv(export, sep="\t", index=False)
            command = [sys.executable, self.script, "vectors", export, *gold]
            scores = json.loads(subprocess.check_output(command))
        line = "SVM {svm_accuracy}, V {v_measure}, parent MRR {parent_mrr}, coverage {coverage}"
        print(f"  {label}: {line.format(**scores)}", flush=True)
        return scores["svm_accuracy"]


def table(ids: list[str], vectors: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(vectors, index=ids).reset_index(names="concept")


def vectors(data: Path, script: Path, paper: bool) -> None:
    score = Scorer(script, data)
    files = [data / f"{name}.jsonl.gz" for name in PAPERS[data.name]]
    with imported(data / "labels.tsv.gz", *files) as workspace:
        # As a user runs it: the time includes loading torch, reading and writing the graph.
        with timed() as default:
            subprocess.check_output([sys.executable, "-m", "kg", "embed", "--home", workspace.home])
        score("default", export_vectors(workspace))
        if data.name == "econbiz":
            print(
                "  Tax + Theory:", "; ".join(similar(workspace, "Tax", "Theory", limit=5)["name"])
            )
        inputs = EmbeddingInputs.read(workspace.graph)
        ids = inputs.used(inputs.concepts.ids)
        with timed() as walking:
            workers = int(os.environ.get("OMP_NUM_THREADS") or os.cpu_count() or 1)
            walked = deepwalk(inputs.corpus, seed=0, walks=400, workers=workers)
        score("DeepWalk", table(ids, walked))
        for label, ours, theirs in zip(("clock", "processor"), default, walking, strict=True):
            print(
                f"  {label}: kg embed {ours:.0f} s / DeepWalk {theirs:.0f} s = {ours / theirs:.2f}"
            )
        runs = {"GCN, no names": {"names": False}, "LSA": {"method": "lsa"}}
        for label, options in (
            runs | ({"published GCN": {"preset": "paper"}} if paper else {})
        ).items():
            embed(workspace, **options)
            score(label, export_vectors(workspace))
        induction(inputs, score)
        thesaurus(workspace, data)


def induction(inputs: EmbeddingInputs, score: Scorer) -> None:
    halves = np.array_split(np.random.default_rng(0).permutation(len(inputs.corpus)), 2)
    first, second = (inputs.corpus.only(np.sort(half)) for half in halves)
    ids = [inputs.concepts.ids[inputs.in_use[c]] for c in second.concepts_in_use()]
    first, second = (half.about(half.concepts_in_use()) for half in (first, second))
    induced = Embeddings.induce(train(first)[0], second)
    applied = score("trained on the other half", table(ids, induced.concepts))
    own = score("trained on this half", table(ids, train(second)[1].concepts))
    print(f"  induction keeps {applied / own:.1%} of the SVM accuracy", flush=True)


def thesaurus(workspace: Workspace, data: Path) -> None:
    """BROADER as input, judged without the thesaurus: do an unseen paper's subjects lie close?"""
    import_files(workspace, [data / f"{THESAURI[data.name]}.ttl.gz"])
    gold = pd.read_csv(data / "test-gold.tsv", sep="\t")
    pairs = gold.merge(gold, on="paper").query("concept_x != concept_y")
    for broader in (False, True):
        embed(workspace, broader=broader)
        frame = export_vectors(workspace).set_index("concept")
        units = unit(frame.to_numpy())
        one, other = (frame.index.get_indexer(pairs[end]) for end in ("concept_x", "concept_y"))
        known = (one >= 0) & (other >= 0)
        ranks = np.argsort(np.argsort(-units @ units.T, axis=1), axis=1)[one[known], other[known]]
        print(f"  broader={broader}: co-subject MRR {np.mean(1 / ranks.clip(1)):.4f}", flush=True)


def hepth(data: Path) -> None:
    with imported(data / "papers.jsonl.gz") as workspace:
        discover(workspace)
        tag(workspace)
        for year, pattern in EVENTS:
            names = trends(workspace, as_of=year, limit=15)["name"]
            found = [
                f"{n} at {rank}" for rank, n in enumerate(names, 1) if re.match(pattern, n, re.I)
            ]
            print(f"  {year}: {found[0] if found else f'no {pattern}'}", flush=True)
        print(evaluate_trends(workspace).round(2).to_string(index=False), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("scorer", type=Path)
    parser.add_argument("cases", nargs="*", default=[*PAPERS, "hepth"])
    parser.add_argument("--paper", action="store_true")
    arguments = parser.parse_args()
    for case in arguments.cases:
        print(case, flush=True)
        if case == "hepth":
            hepth(arguments.data / case)
        else:
            vectors(arguments.data / case, arguments.scorer, arguments.paper)


if __name__ == "__main__":
    main()
