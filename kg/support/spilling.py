"""What would make memory grow with the corpus waits on disk."""

import pickle
import weakref
from collections.abc import Iterable, Iterator
from tempfile import TemporaryFile
from typing import Generic, TypeVar

from kg.support.caches import cache_folder

T = TypeVar("T")


class Spill(Generic[T]):
    """Items in a file without a name, which goes with this object or with the process."""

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
