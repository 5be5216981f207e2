"""Vectors of papers, authors and venues. They are many, so they live in files beside the model.

Each kind has two parts: what the last full run saw, and what has arrived since.
"""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from kg.stages.embedding.corpus import DIMENSIONS
from kg.stages.embedding.inputs import EmbeddingInputs
from kg.support.arrays import Vectors, unit
from kg.support.sparse import count_words, divided

TOTALS = "concept-totals"
KINDS = ("papers", "authors", "venues")
# An author of one fitting paper should rank below an author of ten.
_PRIOR_PAPERS = 2
_ROWS_AT_ONCE = 100_000


def vectors_of(kind: str, inputs: EmbeddingInputs, papers: Vectors) -> tuple[list[str], Vectors]:
    """The ids and vectors of one kind. An author or venue is its mean paper, drawn towards zero."""
    if kind == "papers":
        return inputs.papers.ids, papers
    if kind == "authors":
        ids, members = inputs.author_ids, inputs.corpus.authors.T
    else:
        ids = sorted(set(inputs.papers.venues) - {""})
        members = count_words([[venue] for venue in inputs.papers.venues], ids).T
    return ids, divided(members, members.sum(axis=1) + _PRIOR_PAPERS) @ papers


def save(folder: Path, inputs: EmbeddingInputs, papers: Vectors) -> None:
    for kind in KINDS:
        ids, vectors = vectors_of(kind, inputs, papers)
        write(folder, kind, ids, vectors.astype(np.float16))


def save_newcomers(folder: Path, inputs: EmbeddingInputs, papers: Vectors) -> None:
    for kind in KINDS:
        ids, vectors = vectors_of(kind, inputs, papers)
        known = set(read(folder, kind)[0])
        new = [row for row, id in enumerate(ids) if id not in known]
        write(folder, f"new-{kind}", [ids[row] for row in new], vectors[new].astype(np.float16))


def nearest(folder: Path, kind: str, query: Vectors, limit: int) -> list[tuple[str, float]]:
    hits = [hit for ids, block in _blocks(folder, kind) for hit in best(ids, block @ query, limit)]
    return sorted(hits, key=lambda hit: -hit[1])[:limit]


def best(ids: Sequence[str], scores: Vectors, limit: int) -> list[tuple[str, float]]:
    return [(ids[row], float(scores[row])) for row in np.argsort(-scores, kind="stable")[:limit]]


def paper_vectors(folder: Path, papers: Sequence[str]) -> Vectors:
    """A paper that has no vector yet gets zeros."""
    wanted, vectors = pd.Index(papers), np.zeros((len(papers), DIMENSIONS), np.float32)
    for ids, block in _blocks(folder, "papers"):
        rows = wanted.get_indexer(ids)
        vectors[rows[rows >= 0]] = block[rows >= 0]
    return vectors


def concept_directions(folder: Path) -> dict[str, Vectors]:
    """Each concept's unit vector from its papers alone, as of the last full run."""
    if not (folder / f"{TOTALS}.json").exists():  # DeepWalk has none
        return {}
    ids, totals = read(folder, TOTALS)
    return dict(zip(ids, unit(totals[:, :-1]), strict=True))


def write(folder: Path, name: str, ids: Sequence[str], vectors: Vectors) -> None:
    np.save(folder / f"{name}.npy", vectors, allow_pickle=False)
    (folder / f"{name}.json").write_text(json.dumps(ids), encoding="utf-8")


def read(folder: Path, name: str) -> tuple[list[str], Vectors]:
    ids = json.loads((folder / f"{name}.json").read_text(encoding="utf-8"))
    return ids, np.load(folder / f"{name}.npy", mmap_mode="r")


def _blocks(folder: Path, kind: str) -> Iterator[tuple[list[str], Vectors]]:
    for name in (kind, f"new-{kind}"):
        if name == kind or (folder / f"{name}.json").exists():
            ids, vectors = read(folder, name)
            for start in range(0, len(ids), _ROWS_AT_ONCE):
                rows = slice(start, start + _ROWS_AT_ONCE)
                yield ids[rows], vectors[rows].astype(np.float32)
