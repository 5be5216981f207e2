"""Vectors for short texts from a pretrained sentence encoder."""

import hashlib
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kg.errors import InputError
from kg.support.arrays import unit

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_TEXTS_PER_COMMIT = 4096


class Encoder:
    """A sentence-transformers model, named by hub id or folder. It uses a GPU if there is one.

    With a `cache_dir`, each text is encoded once, and torch is imported only for a new text.
    """

    def __init__(self, name: str = DEFAULT_ENCODER, cache_dir: Path | None = None) -> None:
        self.name = name
        self.cache_dir = cache_dir

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One row of unit length for each text."""
        if not texts:
            return self.encode([""])[:0]
        with closing(self._open_cache()) as cache:
            known: dict[str, bytes] = {}
            for text in dict.fromkeys(texts):
                query = cache.execute("SELECT vector FROM vectors WHERE key = ?", [_key(text)])
                known[text] = (query.fetchone() or [b""])[0]
            missing = sorted((text for text in known if not known[text]), key=len)
            for start in range(0, len(missing), _TEXTS_PER_COMMIT):
                batch = missing[start : start + _TEXTS_PER_COMMIT]
                # Rounded as in the cache, so that a first run gives what later ones do.
                encoded = self.model.encode(batch, batch_size=128, show_progress_bar=False)
                known.update(zip(batch, map(bytes, encoded.astype(np.float16)), strict=True))
                with cache:
                    cache.executemany(
                        "INSERT OR REPLACE INTO vectors VALUES (?, ?)",
                        [(_key(text), known[text]) for text in batch],
                    )
        halves = np.frombuffer(b"".join(known[text] for text in texts), np.float16)
        return unit(halves.reshape(len(texts), -1).astype(np.float32))

    @cached_property
    def model(self) -> Any:
        import torch
        from sentence_transformers import SentenceTransformer
        from transformers.utils import logging

        logging.disable_progress_bar()
        logging.set_verbosity_error()
        try:
            try:  # a model that is here already needs no network
                model = SentenceTransformer(self.name, local_files_only=True)
            except (OSError, ValueError):
                model = SentenceTransformer(self.name)
        except (OSError, ValueError) as error:
            raise InputError(
                f"Cannot load the encoder {self.name}. Connect to the internet once to download "
                "it, or name a folder that holds a sentence-transformers model."
            ) from error
        # Twice as fast where the processor has it, and far slower where it is emulated.
        has_bfloat16 = getattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)()
        return model.bfloat16() if has_bfloat16 and model.device.type == "cpu" else model

    def _open_cache(self) -> sqlite3.Connection:
        path: Path | str = ":memory:"
        if self.cache_dir:
            self.cache_dir.mkdir(parents=True, exist_ok=True)
            path = self.cache_dir / f"encodings-{_key(self.name).hex()}.sqlite"
        cache = sqlite3.connect(path, timeout=60)
        cache.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
        return cache


def lasting_name(name: str) -> str:
    """A folder by its full path, since a later command may run somewhere else."""
    folder = Path(name).expanduser()
    return str(folder.resolve()) if folder.is_dir() else name


def _key(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=12).digest()
