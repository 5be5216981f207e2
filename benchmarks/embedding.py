"""Concept vectors: python benchmarks/embedding.py DATA [SET...] [--more] [--paper].

--more adds LSA, DeepWalk, induction and the thesaurus as input. --paper adds the published GCN.
Each takes minutes.
"""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import scoring
from kg.api.embedding import embed
from kg.api.export import export_vectors
from kg.api.importing import import_files
from kg.stages.embedding.inputs import EmbeddingInputs
from kg.stages.embedding.model import Embeddings, train
from kg.support.arrays import unit
from kg.workspace import Workspace
from scratch import LABELLED, imported, print_rows, without_hierarchy

THESAURI = {"econbiz": "stw", "medline": "mesh"}
Score = Callable[[pd.DataFrame], scoring.Figures]


def table(ids: list[str], vectors: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(vectors, index=ids).reset_index(names="concept")


def measure(workspace: Workspace, folder: Path, more: bool = False, paper: bool = False) -> None:
    gold = {n: scoring.read_table(folder / f"{n}-gold.tsv.gz") for n in ("classes", "broader")}
    score, rows = partial(scoring.vectors, **gold), {}
    runs = {"default": {}, "no names": {"names": False}}
    if more:
        runs |= {method: {"method": method} for method in ("lsa", "deepwalk")}
    if paper:
        runs["published GCN"] = {"preset": "paper"}
    for label, options in runs.items():
        embed(workspace, **options)
        rows[folder.name, label] = score(export_vectors(workspace))
    print_rows(rows)
    if more:
        induction(EmbeddingInputs.read(workspace.graph), score)
        thesaurus(workspace, folder)


def induction(inputs: EmbeddingInputs, score: Score) -> None:
    halves = np.array_split(np.random.default_rng(0).permutation(len(inputs.corpus)), 2)
    first, second = (inputs.corpus.only(np.sort(half)) for half in halves)
    ids = [inputs.concepts.ids[inputs.in_use[c]] for c in second.concepts_in_use()]
    first, second = (half.about(half.concepts_in_use()) for half in (first, second))
    induced = Embeddings.induce(train(first)[0], second)
    own = train(second)[1]
    print_rows(
        {
            "trained on the other half": score(table(ids, induced.concepts)),
            "trained on this half": score(table(ids, own.concepts)),
        }
    )


def thesaurus(workspace: Workspace, data: Path) -> None:
    """BROADER as input, judged without the thesaurus: do an unseen paper's subjects lie close?"""
    import_files(workspace, [data / f"{THESAURI[data.name]}.ttl.gz"])
    gold = scoring.read_table(data / "test-gold.tsv")
    pairs = gold.merge(gold, on="paper").query("concept_x != concept_y")
    for broader in (False, True):
        embed(workspace, broader=broader)
        frame = export_vectors(workspace).set_index("concept")
        units = unit(frame.to_numpy())
        one, other = (frame.index.get_indexer(pairs[end]) for end in ("concept_x", "concept_y"))
        known = (one >= 0) & (other >= 0)
        ranks = np.argsort(np.argsort(-units @ units.T, axis=1), axis=1)[one[known], other[known]]
        print(f"  broader={broader}: co-subject MRR {np.mean(1 / ranks.clip(1)):.4f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="*", default=LABELLED)
    parser.add_argument("--more", action="store_true")
    parser.add_argument("--paper", action="store_true")
    given = parser.parse_args()
    for name in given.sets:
        with imported(*without_hierarchy(given.data / name)) as workspace:
            measure(workspace, given.data / name, given.more, given.paper)
