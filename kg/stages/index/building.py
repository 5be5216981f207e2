"""Writes the files of a `PaperIndex`."""

import json
import logging
from pathlib import Path

import numpy as np

from kg.errors import NothingToDoError
from kg.graph import subgraph
from kg.graph.connection import Graph
from kg.graph.subgraph import Papers
from kg.support.arrays import Array, blocks
from kg.support.progress import step
from kg.support.sparse import Matrix, unit_rows, with_values
from kg.text.paper_vectors import PaperEncoder, paper_text
from kg.text.tokens import tokenize

_PAPERS_A_STEP = 20_000

log = logging.getLogger(__name__)


def build(graph: Graph, folder: Path, encoder: PaperEncoder) -> None:
    papers = subgraph.read_papers(graph)
    if not papers:
        raise NothingToDoError("There are no papers to search. Import some.")
    if encoder.is_static:
        log.info("With so many papers, their vectors are sums of word vectors: fast, but coarser.")
    folder.mkdir()
    keys = _write_vectors(folder / "vectors.npy", papers, encoder)
    with step("Indexing the papers"):
        words, weights = _bm25(papers)
        authorship, authors = subgraph.read_authorship(graph, papers)
        matrices = {
            "words_by_papers": weights,
            "references": _weighted(subgraph.read_references(graph, papers, itself=True)),
            "authors_by_papers": Matrix(authorship.T),
        }
    arrays: dict[str, Array] = {
        "words": np.frombuffer(json.dumps(words).encode(), np.uint8),
        "authors": np.frombuffer(json.dumps(authors).encode(), np.uint8),
        "keys": keys,
        "years": np.array([year or 0 for year in papers.years], np.int16),
        "lengths": np.sqrt(np.bincount(weights.indices, weights.data**2, len(papers))).clip(1e-9),
    }
    for name, each in matrices.items():
        arrays |= {f"{name}-{part}": getattr(each, part) for part in ("data", "indices", "indptr")}
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array)
    about = {
        "papers": papers.ids,
        "arrays": ["vectors", *arrays],
        "encoder": encoder.name,
        "is_static": encoder.is_static,
        "shapes": {name: each.shape for name, each in matrices.items()},
    }
    (folder / "about.json").write_text(json.dumps(about), encoding="utf-8")


def _write_vectors(path: Path, papers: Papers, encoder: PaperEncoder) -> Array:
    """Return their keys."""
    vectors, keys = None, np.zeros(len(papers), np.int64)
    for rows in blocks(len(papers), _PAPERS_A_STEP):
        texts = [paper_text(papers.titles[row], papers.abstracts[row]) for row in rows]
        encoded, keys[rows] = encoder.encode(texts), encoder.keys(texts)
        if vectors is None:
            shape = len(papers), encoded.shape[1]
            vectors = np.lib.format.open_memmap(path, "w+", np.float16, shape)
        vectors[rows] = encoded
    return keys


def _bm25(papers: Papers) -> tuple[list[str], Matrix]:
    """Return the words, and their weights in each paper. A title counts twice."""
    import bm25s

    numbers = {"": 0}  # so that no paper, and no vocabulary, is empty
    documents = [
        [
            numbers.setdefault(word, len(numbers))
            for word in tokenize(" ".join([title, title, abstract, *keywords]))
        ]
        or [0]
        for title, abstract, keywords in zip(
            papers.titles, papers.abstracts, papers.keywords, strict=True
        )
    ]
    model = bm25s.BM25(auto_compile=False, csc_backend="scipy")
    model.index((documents, numbers), create_empty_token=False, show_progress=False)
    parts = tuple(model.scores[part] for part in ("data", "indices", "indptr"))
    return list(numbers), Matrix(parts, shape=(len(numbers), len(papers)))


def _weighted(cites: Matrix) -> Matrix:
    """Weigh each cited work by its rarity."""
    rarity = np.log1p(cites.shape[0] / cites.sum(axis=0).clip(1))
    return unit_rows(with_values(cites, rarity[cites.indices]))
