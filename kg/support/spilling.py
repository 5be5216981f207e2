"""Keeps on disk what would make memory grow with the corpus."""

import ctypes
import pickle
import sqlite3
import sys
import weakref
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from tempfile import TemporaryFile
from typing import Generic, TypeVar

import msgspec

from kg.support.caches import cache_folder

T = TypeVar("T")


def release_memory() -> None:
    """Return freed memory to the system. glibc keeps it, but makes no large array of it."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


class Spill(Generic[T]):
    """Keeps items in a file without a name, which goes with this object or with the process."""

    def __init__(self, items: Iterable[T] = ()) -> None:
        # Not the system's folder for temporary files, which is often held in memory.
        self._file = TemporaryFile(dir=cache_folder())  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._starts: list[int] = []
        for item in items:
            self.append(item)

    def append(self, item: T) -> None:
        self._starts.append(self._file.seek(0, 2))
        pickle.dump(item, self._file, pickle.HIGHEST_PROTOCOL)

    def __len__(self) -> int:
        return len(self._starts)

    def __iter__(self) -> Iterator[T]:
        for start in self._starts:
            self._file.seek(start)
            yield pickle.load(self._file)


class Buckets(Generic[T]):
    """Sorts items by key on disk, so that only one key's items are in memory at a time."""

    def __init__(self, kind: type[T]) -> None:
        self._decode = msgspec.msgpack.Decoder(kind).decode
        self._database = sqlite3.connect("")  # a file that goes with the connection
        self._database.execute("CREATE TABLE items (key TEXT, item BLOB)")

    def add(self, key: str, item: T) -> None:
        self._database.execute(
            "INSERT INTO items VALUES (?, ?)", (key, msgspec.msgpack.encode(item))
        )

    def drain(self) -> Iterator[list[T]]:
        rows = self._database.execute("SELECT * FROM items ORDER BY key")
        for _, own in groupby(rows, itemgetter(0)):
            yield [self._decode(item) for _, item in own]
        self._database.close()
