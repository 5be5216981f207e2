"""Writes the files of a `PaperIndex`, a shard of the papers at a time."""

import json
import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, count
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.format import open_memmap
from scipy import sparse

from kg.errors import NothingToDoError, NotReadyError
from kg.graph.connection import Graph
from kg.graph.shards import PAPERS_PER_SHARD, PaperShard, id_shards, read_shard
from kg.support.arrays import Array
from kg.support.parallel import ahead
from kg.support.progress import track
from kg.support.sparse import Matrix, matrix, row_of, unit_rows, with_values
from kg.support.spilling import Spill
from kg.text.paper_vectors import PaperEncoder, paper_text
from kg.text.tokens import tokenize

CHANGED = "The papers changed while they were indexed. Try again."
_K1, _B = 1.5, 0.75  # of BM25: how soon a word's count saturates, and how far length tells

log = logging.getLogger(__name__)


class _Counts:
    """Counts things in papers, on disk. Things are numbered as they first appear."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = defaultdict(count().__next__)
        self._shards = Spill[Matrix]()

    def add(self, papers: Sequence[Sequence[str]]) -> None:
        columns = np.fromiter(map(self.numbers.__getitem__, chain.from_iterable(papers)), np.int32)
        rows = np.repeat(np.arange(len(papers), dtype=np.int32), [*map(len, papers)])
        self._shards.append(matrix(rows, columns, (len(papers), len(self.numbers))))

    def __iter__(self) -> Iterator[Matrix]:
        for shard in self._shards:
            shard.resize(shard.shape[0], len(self.numbers))
            yield shard

    def in_order(self) -> Matrix:
        """Return papers by things, with the things sorted."""
        columns = [self.numbers[thing] for thing in sorted(self.numbers)]
        return sparse.vstack(list(self), format="csr")[:, columns].sorted_indices()


def build(graph: Graph, folder: Path, encoder: PaperEncoder) -> None:
    if not (shards := list(id_shards(graph))):
        raise NothingToDoError("There are no papers to search. Import some.")
    if encoder.is_static:
        log.info("With so many papers, their vectors are sums of word vectors: fast, but coarser.")
    folder.mkdir()
    ids, vectors = list(chain(*shards)), None
    words, works, authors = _Counts(), _Counts(), _Counts()
    years: list[int | None] = []
    keys, citations, documents = [], [], []

    def read(own: list[str]) -> tuple[PaperShard, list[list[Any]]]:
        shard, [row] = read_shard(graph, own, "authors"), graph.read("index/citations", ids=own)
        if not len(own) == len(shard.papers) == len(row["papers"]):
            raise NotReadyError(CHANGED)
        return shard, row["papers"]

    for shard, cited in track(ahead(map(read, shards)), "Indexing the papers", len(shards)):
        papers = shard.papers
        texts = list(map(paper_text, papers.titles, papers.abstracts))
        encoded = encoder.encode(texts)
        if vectors is None:
            shape = len(ids), encoded.shape[1]
            vectors = open_memmap(folder / "vectors.npy", "w+", np.float16, shape)
        vectors[len(years) : len(years) + len(papers)] = encoded
        keys.append(encoder.keys(texts))
        years += papers.years
        citations += [times for _, times in cited]
        works.add([own for own, _ in cited])
        authors.add(shard.authors)
        words.add(found := list(map(_words, papers.titles, papers.abstracts, papers.keywords)))
        # Past the size at which vectors get coarser, the pairs would take too much memory.
        if not encoder.is_static:
            documents += [[words.numbers[word] for word in own] for own in found]
    matrices = {
        "references": _weighted(works.in_order()),
        "word_pairs": _word_pairs(documents) if documents else matrix([], [], (len(ids), 0)),
        "deciles": _deciles(years, citations),
        "authors_by_papers": Matrix(authors.in_order().T),
    }
    arrays: dict[str, Array] = {
        "words": np.frombuffer(json.dumps([*words.numbers]).encode(), np.uint8),
        "authors": np.frombuffer(json.dumps(sorted(authors.numbers)).encode(), np.uint8),
        "keys": np.concatenate(keys),
        "years": np.array([year or 0 for year in years], np.int16),
        "lengths": _write_bm25(folder, words),
    }
    for name, each in matrices.items():
        arrays |= {f"{name}-{part}": getattr(each, part) for part in ("data", "indices", "indptr")}
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array)
    about = {
        "papers": ids,
        "arrays": sorted(file.stem for file in folder.iterdir()),
        "encoder": encoder.name,
        "is_static": encoder.is_static,
        "shapes": {name: each.shape for name, each in matrices.items()}
        | {"words_by_papers": (len(words.numbers), len(ids))},
    }
    (folder / "about.json").write_text(json.dumps(about), encoding="utf-8")


def _words(title: str, abstract: str, keywords: list[str]) -> list[str]:
    """Return a paper's words, of which it has at least one. A title counts twice."""
    return 2 * tokenize(title) + tokenize(" ".join([abstract, *keywords])) or [""]


def _write_bm25(folder: Path, words: _Counts) -> Array:
    """Write words by papers, weighted as in Lucene, and return the length of each column."""
    papers_with = sum(np.bincount(shard.indices, minlength=shard.shape[1]) for shard in words)
    sizes = np.concatenate([shard.sum(axis=1) for shard in words], dtype=float)
    rarity = np.log1p((len(sizes) - papers_with + 0.5) / (papers_with + 0.5)).astype(np.float32)
    saturation = _K1 * (1 - _B + _B * sizes / sizes.mean())
    bounds = np.concatenate([[0], np.cumsum(papers_with)])
    bounds = bounds.astype(np.int32 if bounds[-1] < 2**31 else np.int64)
    np.save(folder / "words_by_papers-indptr.npy", bounds)
    data, indices = (
        open_memmap(folder / f"words_by_papers-{part}.npy", "w+", kind, (int(bounds[-1]),))
        for part, kind in (("data", np.float32), ("indices", bounds.dtype))
    )
    free, first, lengths = bounds[:-1].copy(), 0, []
    for shard in words:
        own = Matrix(shard.T)
        word, paper = row_of(own), first + own.indices
        weights = (rarity[word] * (own.data / (saturation[paper] + own.data))).astype(np.float32)
        places = (free - own.indptr[:-1])[word] + np.arange(own.nnz)
        data[places], indices[places] = weights, paper
        lengths.append(np.bincount(own.indices, weights**2))
        free, first = free + np.diff(own.indptr), first + shard.shape[0]
    return np.sqrt(np.concatenate(lengths)).clip(1e-9)


def _word_pairs(documents: list[list[int]]) -> Matrix:
    """Return the pairs of neighbouring words that two or more papers have."""
    numbers = (np.array(words, np.int64) for words in documents)
    own = [np.unique(words[:-1] << 32 | words[1:]) for words in numbers]
    _, columns, counts = np.unique(np.concatenate(own), return_inverse=True, return_counts=True)
    rows = np.repeat(np.arange(len(own)), [len(pairs) for pairs in own])
    return _weighted(matrix(rows, columns, (len(own), len(counts)))[:, counts > 1])


def _deciles(*figures: list[int | None]) -> Matrix:
    """Mark each decile that a paper's figure is above. An unknown figure gets half of each."""
    marks = []
    for values in np.array(figures, np.float32)[:, :, None]:
        known = values[~np.isnan(values)]
        deciles = np.quantile(known, np.arange(1, 10) / 10) if len(known) else []
        above = np.where(np.isnan(values), np.float32(0.5), values > deciles)
        above /= 3  # so that each figure has a length of 1 at most
        parts = np.array_split(above, 1 + len(above) // PAPERS_PER_SHARD)
        marks.append(sparse.vstack([*map(Matrix, parts)], format="csr"))
    return sparse.hstack(marks, format="csr")


def _weighted(has: Matrix) -> Matrix:
    """Weigh each cited work or pair of words by its rarity."""
    rarity = np.log1p(has.shape[0] / has.sum(axis=0).clip(1))
    return unit_rows(with_values(has, rarity[has.indices]))
