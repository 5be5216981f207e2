"""Vectors of papers, authors and venues. They are many, so they live in files beside the model."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from kg.embedding.algebra import Vectors, divided
from kg.embedding.snapshot import Snapshot

# An author of one fitting paper should rank below an author of ten.
_PRIOR_PAPERS = 2
_ROWS_AT_ONCE = 100_000


def vectors_of(kind: str, snapshot: Snapshot, papers: Vectors) -> tuple[list[str], Vectors]:
    """The ids and vectors of one kind. An author or venue is its mean paper, drawn towards zero."""
    if kind == "papers":
        return snapshot.papers.ids, papers
    if kind == "authors":
        ids, members = snapshot.author_ids, csr_array(snapshot.corpus.authors.T)
    else:
        ids, members = _members(snapshot.papers.venues)
    return ids, divided(members, members.sum(axis=1) + _PRIOR_PAPERS) @ papers


def save(folder: Path, snapshot: Snapshot, papers: Vectors) -> None:
    for kind in ("papers", "authors", "venues"):
        ids, vectors = vectors_of(kind, snapshot, papers)
        np.save(folder / f"{kind}.npy", vectors.astype(np.float16), allow_pickle=False)
        (folder / f"{kind}.json").write_text(json.dumps(ids), encoding="utf-8")


def load(folder: Path, kind: str) -> tuple[list[str], NDArray[np.float16]]:
    ids = json.loads((folder / f"{kind}.json").read_text(encoding="utf-8"))
    return ids, np.load(folder / f"{kind}.npy", mmap_mode="r")


def nearest(folder: Path, kind: str, query: Vectors, limit: int) -> list[tuple[str, float]]:
    ids, vectors = load(folder, kind)
    scores = np.empty(len(ids), np.float32)
    for start in range(0, len(ids), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        scores[rows] = vectors[rows].astype(np.float32) @ query
    return best(ids, scores, limit)


def best(ids: Sequence[str], scores: Vectors, limit: int) -> list[tuple[str, float]]:
    return [(ids[row], float(scores[row])) for row in np.argsort(-scores, kind="stable")[:limit]]


def _members(labels: Sequence[str]) -> tuple[list[str], csr_array]:
    """The distinct labels, and the items that have each. An empty label is none."""
    groups = sorted(set(labels) - {""})
    row = {label: index for index, label in enumerate(groups)}
    items = [item for item, label in enumerate(labels) if label]
    cells = (np.ones(len(items)), ([row[labels[item]] for item in items], items))
    return groups, csr_array(cells, shape=(len(groups), len(labels)), dtype=np.float32)
