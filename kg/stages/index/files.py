"""The papers' vectors, words, references and authors, in files that are mapped when needed.

They follow from the papers alone, so a search can make them anew without writing to the graph.
"""

import hashlib
import json
import shutil
from functools import cached_property
from pathlib import Path

import numpy as np
from filelock import FileLock

from kg.errors import NotReadyError
from kg.graph.stage_states import STAGES, saved_encoder
from kg.stages.encoders import indexes, paper_encoder
from kg.stages.index.building import CHANGED, build
from kg.support.arrays import Array, Vectors
from kg.support.drafts import drafted
from kg.support.parallel import in_parallel
from kg.support.sparse import Matrix
from kg.text.paper_vectors import PaperEncoder
from kg.workspace import Workspace

_MOST_IN_MEMORY, _ROWS_AT_ONCE = 50_000, 5000


class PaperIndex:
    """Every matrix has a row for each of `ids`, or a column where its name says `by`."""

    def __init__(self, folder: Path) -> None:
        about = json.loads((folder / "about.json").read_bytes())
        self.ids: list[str] = about["papers"]
        self.encoder = PaperEncoder(about["encoder"], None, about["is_static"])
        self._shapes = about["shapes"]
        # Mapped at once, so that they outlive the folder if another command replaces it.
        self._arrays = {name: np.load(folder / f"{name}.npy", "r") for name in about["arrays"]}
        self.years: Array = self._arrays["years"]  # 0 if unknown
        self.keys: Array = self._arrays["keys"]  # of each paper's text and the encoder
        self.lengths: Array = self._arrays["lengths"]  # of the columns of `words_by_papers`
        self.words_by_papers = self._matrix("words_by_papers")  # BM25's weights
        # Rows of unit length over the works that a paper cites or is.
        self.references = self._matrix("references")
        self.word_pairs = self._matrix("word_pairs")  # likewise, of neighbouring words
        self.deciles = self._matrix("deciles")  # those of year and citations that a paper is above
        self.authors_by_papers = self._matrix("authors_by_papers")

    @cached_property
    def position(self) -> dict[str, int]:
        return {id: row for row, id in enumerate(self.ids)}

    @cached_property
    def vocabulary(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self._texts("words"))}

    @cached_property
    def authors(self) -> list[str]:
        return self._texts("authors")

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


def open_index(workspace: Workspace, encoder: str | None = None) -> PaperIndex:
    """Return the index, after building it if it is missing, outdated or damaged."""
    folder = _folder(workspace, encoder)
    if index := _opened(folder):
        return index
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(folder.parent / "lock"):
        if not _opened(folder):
            with drafted(folder) as draft:
                build(workspace.graph, draft, paper_encoder(workspace, encoder))
                if _folder(workspace, encoder) != folder:
                    raise NotReadyError(CHANGED)
                for old in indexes(workspace):
                    shutil.rmtree(old, ignore_errors=True)
    return PaperIndex(folder)


def is_built(workspace: Workspace) -> bool:
    return _folder(workspace).is_dir()


def _opened(folder: Path) -> PaperIndex | None:
    try:
        return PaperIndex(folder)
    except (OSError, ValueError, KeyError, EOFError):
        return None


def _folder(workspace: Workspace, encoder: str | None = None) -> Path:
    graph = workspace.graph
    encoder = saved_encoder(graph, "index") if encoder is None else encoder
    state = json.dumps([STAGES["index"].release, encoder or "", graph.read("index/revision")])
    return workspace.models / "index" / f"papers-{hashlib.sha256(state.encode()).hexdigest()[:16]}"
