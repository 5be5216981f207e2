"""The papers' vectors, words, references and authors, in files that are mapped when needed.

It follows from the papers alone, so it is a cache: it is made anew when they have changed.
"""

import hashlib
import json
import shutil
from functools import cached_property
from pathlib import Path

import numpy as np
from filelock import FileLock

from kg.errors import NotReadyError
from kg.graph.stage_states import saved_encoder
from kg.stages.encoders import corpus_encoder
from kg.support.arrays import Array, Vectors
from kg.support.parallel import in_parallel
from kg.support.sparse import Matrix
from kg.text.paper_vectors import PaperEncoder
from kg.workspace import Workspace

_VERSION = 1
_MOST_IN_MEMORY, _ROWS_AT_ONCE = 50_000, 5000


class PaperIndex:
    """Every matrix has a row for each of `ids`, or a column where its name says `by`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        about = json.loads((folder / "about.json").read_bytes())
        self.ids: list[str] = about["papers"]
        self.encoder = PaperEncoder(about["encoder"], None, about["is_static"])
        self._shapes = about["shapes"]
        # Mapped at once, so that they outlive the folder if another command replaces it.
        self._arrays = {file.stem: np.load(file, mmap_mode="r") for file in folder.glob("*.npy")}
        self.years: Array = self._arrays["years"]  # 0 if unknown

    @cached_property
    def position(self) -> dict[str, int]:
        return {id: row for row, id in enumerate(self.ids)}

    @cached_property
    def vocabulary(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self._texts("words"))}

    @cached_property
    def authors(self) -> list[str]:
        return self._texts("authors")

    @cached_property
    def words_by_papers(self) -> Matrix:
        """BM25's weights."""
        return self._matrix("words_by_papers")

    @cached_property
    def references(self) -> Matrix:
        """Rows of unit length over the works that a paper cites or is."""
        return self._matrix("references")

    @cached_property
    def authors_by_papers(self) -> Matrix:
        return self._matrix("authors_by_papers")

    @property
    def lengths(self) -> Array:
        """Of each paper's column of `words_by_papers`."""
        return self._arrays["lengths"]

    def vectors(self, rows: list[int]) -> Vectors:
        return self._arrays["vectors"][rows].astype(np.float32)

    def cosines(self, vector: Vectors) -> Array:
        if len(self.ids) <= _MOST_IN_MEMORY:
            return self._all_vectors @ vector
        parts = np.array_split(self._arrays["vectors"], len(self.ids) // _ROWS_AT_ONCE)
        return np.concatenate([*in_parallel(lambda rows: rows.astype(np.float32) @ vector, parts)])

    @cached_property
    def _all_vectors(self) -> Vectors:
        return self._arrays["vectors"].astype(np.float32)

    def _texts(self, name: str) -> list[str]:
        return json.loads(self._arrays[name].tobytes())

    def _matrix(self, name: str) -> Matrix:
        parts = tuple(self._arrays[f"{name}-{part}"] for part in ("data", "indices", "indptr"))
        return Matrix(parts, shape=tuple(self._shapes[name]))


def open_index(workspace: Workspace) -> PaperIndex:
    """Builds it first if it is missing, outdated or damaged."""
    folder = _folder(workspace)
    if index := _opened(folder):
        return index
    from kg.analysis.finding.building import build

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.parent / "papers.lock"):
        if not _opened(folder):
            for old in folder.parent.glob("papers-*"):
                shutil.rmtree(old, ignore_errors=True)
            draft = folder.with_suffix(".draft")
            build(workspace, draft, _chosen(workspace) or corpus_encoder(workspace.graph))
            if _folder(workspace) != folder:
                raise NotReadyError("The papers changed while they were being indexed. Try again.")
            draft.rename(folder)
    return PaperIndex(folder)


def is_built(workspace: Workspace) -> bool:
    return _folder(workspace).is_dir()


def _opened(folder: Path) -> PaperIndex | None:
    try:
        return PaperIndex(folder)
    except (OSError, ValueError, KeyError, EOFError):
        return None


def _chosen(workspace: Workspace) -> str | None:
    return saved_encoder(workspace.graph, "tag") or None


def _folder(workspace: Workspace) -> Path:
    state = [_VERSION, _chosen(workspace), workspace.graph.read("analysis/papers_revision")]
    return workspace.cache / f"papers-{hashlib.sha256(json.dumps(state).encode()).hexdigest()[:16]}"
