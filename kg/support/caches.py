"""Where kg keeps what it can fetch or work out again."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from platformdirs import user_cache_path

from kg.support.arrays import Array


def cache_folder(*parts: str) -> Path:
    """The folder for what kg installs or works out once per user."""
    folder = Path(os.environ.get("KG_CACHE") or user_cache_path("kg"), *parts).expanduser()
    folder.mkdir(parents=True, exist_ok=True)
    return folder.resolve()


def cached_arrays(path: Path, make: Callable[[], list[Array]]) -> list[Array]:
    """Made anew if the file is missing or damaged. A full or read-only disk only costs time."""
    with suppress(OSError, ValueError, EOFError, BadZipFile), np.load(path) as saved:
        return list(saved.values())
    arrays, draft = make(), path.with_suffix(f".{os.getpid()}.npz")
    with suppress(OSError):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            np.savez(draft, *arrays)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    return arrays
