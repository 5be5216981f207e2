"""A vector for each paper's title and abstract, which themes, search and tagging share."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from kg.support.arrays import Vectors, blocks
from kg.support.progress import step
from kg.text.encoder import Encoder
from kg.text.vectors import text_vectors

# The transformer reads about 70 abstracts a second on each core.
MOST_ENCODED = 50_000
_PAPERS_A_STEP = 250

log = logging.getLogger(__name__)


def paper_text(title: str, abstract: str) -> str:
    return f"{title}. {abstract}" if abstract else title


class PaperEncoder:
    """The transformer or, for a corpus of more than MOST_ENCODED papers, sums of word vectors."""

    def __init__(self, name: str, cache_dir: Path | None, is_static: bool = False) -> None:
        self.name, self.is_static = name, is_static
        self._encoder = Encoder(name, cache_dir, quick=True)

    @classmethod
    def for_corpus(cls, size: int, name: str, cache_dir: Path | None) -> "PaperEncoder":
        if size > MOST_ENCODED:
            log.info(
                "With over %s papers, their vectors are sums of word vectors: fast, but coarser.",
                f"{MOST_ENCODED:,}",
            )
        return cls(name, cache_dir, size > MOST_ENCODED)

    def encode(self, texts: Sequence[str]) -> Vectors:
        if self.is_static:
            return text_vectors(texts, self.name)
        if len(texts) <= _PAPERS_A_STEP:
            return self._encoder.encode(texts)
        parts = []
        with step("Encoding papers", len(texts)) as advance:
            for rows in blocks(len(texts), _PAPERS_A_STEP):
                parts.append(self._encoder.encode([texts[row] for row in rows]))
                advance(len(rows))
        return np.vstack(parts)
