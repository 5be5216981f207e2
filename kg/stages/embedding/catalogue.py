"""Vectors of papers, authors and venues. They are many, so they live in files beside the model.

Each kind has two parts: what the last full run saw, and what has arrived since.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
import pandas as pd

from kg.stages.embedding.corpus import DIMENSIONS
from kg.stages.embedding.inputs import EmbeddingInputs
from kg.support.arrays import Array, Vectors, unit
from kg.support.sparse import Matrix, count_words
from kg.support.spilling import Spill

TOTALS = "concept-totals"
KINDS = ("papers", "authors", "venues")
# An author of one fitting paper should rank below an author of ten.
_PRIOR_PAPERS = 2
_ROWS_AT_ONCE = 100_000

Part = tuple[list[str], Array]


class Placed(NamedTuple):
    """Some papers' vectors, with their authors and venues."""

    vectors: Vectors
    ids: list[str]
    author_ids: list[str]
    authors: Matrix
    venues: list[str]

    @classmethod
    def of(cls, inputs: EmbeddingInputs, vectors: Vectors) -> "Placed":
        papers = inputs.papers
        return cls(vectors, papers.ids, inputs.author_ids, inputs.corpus.authors, papers.venues)

    def totals(self, kind: str) -> tuple[list[str], Vectors]:
        """Return the sum of each author's or venue's paper vectors, and then their number."""
        if kind == "authors":
            return self.author_ids, totals(self.authors, self.vectors)
        ids = sorted(set(self.venues) - {""})
        return ids, totals(count_words([[venue] for venue in self.venues], ids), self.vectors)


def totals(members: Matrix, papers: Vectors) -> Vectors:
    return np.column_stack([members.T @ papers, members.sum(axis=0)])


def vectors_of(kind: str, inputs: EmbeddingInputs, papers: Vectors) -> tuple[list[str], Vectors]:
    if kind == "papers":
        return inputs.papers.ids, papers
    ids, sums = Placed.of(inputs, papers).totals(kind)
    return ids, _means(sums)


def save(folder: Path, shards: Iterable[Placed], count: int) -> None:
    """Save the vectors of `count` shards. An author's sums from all of them meet in a bucket."""
    papers = Spill[Part]()
    buckets = {kind: [Spill[Part]() for _ in range(count)] for kind in KINDS[1:]}
    for shard in shards:
        papers.append((shard.ids, shard.vectors.astype(np.float16)))
        for kind, own in buckets.items():
            ids, sums = shard.totals(kind)
            numbers = np.array([crc32(id.encode()) % count for id in ids])
            for number, bucket in enumerate(own):
                rows = np.flatnonzero(numbers == number)
                bucket.append(([ids[row] for row in rows], sums[rows]))
    _write_parts(folder, "papers", papers)
    for kind, own in buckets.items():
        _write_parts(folder, kind, Spill(map(_joined, own)))


def save_newcomers(folder: Path, inputs: EmbeddingInputs, papers: Vectors) -> None:
    for kind in KINDS:
        ids, vectors = vectors_of(kind, inputs, papers)
        known = set(read(folder, kind)[0])
        new = [row for row, id in enumerate(ids) if id not in known]
        write(folder, f"new-{kind}", [ids[row] for row in new], vectors[new].astype(np.float16))


def _means(sums: Vectors) -> Vectors:
    """Return each author's or venue's mean paper, drawn towards zero."""
    return sums[:, :-1] / (sums[:, -1:] + _PRIOR_PAPERS)


def _joined(bucket: Spill[Part]) -> Part:
    ids, sums = zip(*bucket, strict=True)
    distinct = sorted(set().union(*ids))
    same = count_words([[id] for own in ids for id in own], distinct)
    return distinct, _means(same.T @ np.vstack(sums)).astype(np.float16)


def _write_parts(folder: Path, name: str, parts: Spill[Part]) -> None:
    """Write the same files as `write`, a part at a time."""
    shape = (sum(len(ids) for ids, _ in parts), DIMENSIONS)
    with (folder / f"{name}.npy").open("wb") as array, (folder / f"{name}.json").open("w") as names:
        header = {"descr": "<f2", "fortran_order": False, "shape": shape}
        np.lib.format.write_array_header_1_0(array, header)
        names.write("[")
        for number, (ids, vectors) in enumerate(part for part in parts if part[0]):
            array.write(vectors.astype("<f2").tobytes())
            names.write(", " * bool(number) + json.dumps(ids)[1:-1])
        names.write("]")


def nearest(folder: Path, kind: str, query: Vectors, limit: int) -> list[tuple[str, float]]:
    hits = [hit for ids, block in _blocks(folder, kind) for hit in best(ids, block @ query, limit)]
    return sorted(hits, key=lambda hit: -hit[1])[:limit]


def best(ids: Sequence[str], scores: Vectors, limit: int) -> list[tuple[str, float]]:
    return [(ids[row], float(scores[row])) for row in np.argsort(-scores, kind="stable")[:limit]]


def paper_vectors(folder: Path, papers: Sequence[str]) -> Vectors:
    """Return the vectors of some papers, with zeros for one that has none yet."""
    wanted, vectors = pd.Index(papers), np.zeros((len(papers), DIMENSIONS), np.float32)
    for ids, block in _blocks(folder, "papers"):
        rows = wanted.get_indexer(ids)
        vectors[rows[rows >= 0]] = block[rows >= 0]
    return vectors


def concept_directions(folder: Path) -> dict[str, Vectors]:
    """Return each concept's unit vector from its papers alone, as of the last full run."""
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
