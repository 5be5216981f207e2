"""Where kg keeps what it can fetch or work out again."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar
from zipfile import BadZipFile

import numpy as np
from platformdirs import user_cache_path

from kg.support.arrays import Array
from kg.support.drafts import drafted

T = TypeVar("T")


class Kept(dict[str, Any]):
    """Makes each thing once, when it is called. Threads that need it meanwhile wait for it."""

    def __init__(self) -> None:
        self._locks: dict[str, Lock] = {}

    def __call__(self, name: str, make: Callable[[], T]) -> T:
        with self._locks.setdefault(name, Lock()):
            if name not in self:
                self[name] = make()
            return self[name]


def cache_folder(*parts: str) -> Path:
    """Return the folder for what kg installs or works out once per user."""
    folder = Path(os.environ.get("KG_CACHE") or user_cache_path("kg"), *parts).expanduser()
    folder.mkdir(parents=True, exist_ok=True)
    return folder.resolve()


def cached_arrays(path: Path, make: Callable[[], list[Array]]) -> list[Array]:
    """Load the arrays, or make and save them if the file is missing or damaged."""
    with suppress(OSError, ValueError, EOFError, BadZipFile), np.load(path) as saved:
        return list(saved.values())
    arrays = make()
    with suppress(OSError):  # a full or read-only disk only costs time
        path.parent.mkdir(parents=True, exist_ok=True)
        with drafted(path) as draft, draft.open("wb") as stream:
            np.savez(stream, *arrays)
    return arrays
