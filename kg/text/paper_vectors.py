"""A vector for each paper's title and abstract, which search, themes and tagging share."""

import re
from collections.abc import Sequence
from contextlib import suppress
from hashlib import blake2b
from itertools import islice
from pathlib import Path

import numpy as np

from kg.support.arrays import Array, Rows, Vectors, blocks, unit
from kg.support.progress import track
from kg.support.shipped import shipped
from kg.text.encoder import Encoder
from kg.text.vectors import text_vectors

# The transformer reads 50 to 140 abstracts a second on each core.
MOST_ENCODED = 50_000
_PAPERS_A_STEP = 250
_OPENING_WORDS, _MOST_WORDS = 28, 104
_WORD_OR_STOP = re.compile(r"\w+(?:\.\d+)?|\.")
_FUNCTION_WORDS = {"of", *shipped(__package__, "words.toml")["function"].split()}


def paper_text(title: str, abstract: str) -> str:
    return f"{title}. {abstract}" if abstract else title


def abridged(text: str) -> str:
    """Return a long text's opening, and then its words without function words and numbers.

    The transformer reads that in half the time, and finds nearly the same neighbours.
    """
    words = list(islice(_WORD_OR_STOP.finditer(text), 4 * _MOST_WORDS))
    if len(words) <= _MOST_WORDS:
        return text
    rest = (found[0].lower() for found in words[_OPENING_WORDS:])
    telling = [word for word in rest if word not in _FUNCTION_WORDS and not _is_number(word)]
    opening = text[: words[_OPENING_WORDS].start()]
    return opening + " ".join(telling[: _MOST_WORDS - _OPENING_WORDS])


def _is_number(word: str) -> bool:
    return word.replace(".", "").isdigit()


class PaperEncoder:
    """The transformer or, if `is_static`, sums of its word vectors.

    A text that the index in the folder `stored` has a vector for is not encoded again.
    """

    def __init__(
        self, name: str, cache_dir: Path | None, is_static: bool = False, stored: Path | None = None
    ) -> None:
        self.name, self.cache_dir, self.is_static = name, cache_dir, is_static
        self._encoder = Encoder(name, cache_dir, "quick")
        # The function words are English, like the default encoder.
        self._abridges = self._encoder.is_onnx and not is_static
        self._stored: dict[int, Array] = {}
        if stored and not is_static:
            with suppress(OSError, ValueError, EOFError):
                keys, vectors = (np.load(stored / f"{part}.npy") for part in ("keys", "vectors"))
                self._stored = dict(zip(keys.tolist(), vectors, strict=True))

    def keys(self, texts: Sequence[str]) -> Rows:
        """Return numbers that change with the text or the encoder."""
        manner = _MOST_WORDS if self._abridges else self.is_static
        marked = (f"{self._encoder.fingerprint} {manner} {text}" for text in texts)
        hashes = (blake2b(text.encode(errors="replace"), digest_size=8).digest() for text in marked)
        return np.frombuffer(b"".join(hashes), np.int64)

    def encode(self, texts: Sequence[str], threads: bool = True) -> Vectors:
        if self.is_static or not texts:
            return text_vectors(texts, self.name) if self.is_static else self._encoder.encode(texts)
        vectors = list(map(self._stored.get, self.keys(texts).tolist()))
        new = np.flatnonzero([vector is None for vector in vectors])
        steps = [new[rows] for rows in blocks(len(new), _PAPERS_A_STEP)]
        for rows in track(steps, "Encoding papers") if steps[1:] else steps:
            read = [abridged(texts[row]) if self._abridges else texts[row] for row in rows]
            encoded = self._encoder.encode(read, threads)
            for row, vector in zip(rows, encoded, strict=True):
                vectors[row] = vector
        # Rounded as they are stored, so that a first run gives what later ones do.
        return unit(np.array(vectors, np.float16).astype(np.float32))
