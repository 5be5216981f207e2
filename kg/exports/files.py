"""Where an export goes."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from kg.errors import InputError


@contextmanager
def destination(path: Path | None) -> Iterator[BinaryIO]:
    """Standard output, or a file that is replaced only when the export is whole."""
    if path is None:
        sys.stdout.flush()
        yield sys.stdout.buffer
    elif path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
    elif not (target := path.resolve()).parent.is_dir():
        raise InputError(f"The folder {target.parent} does not exist.")
    else:
        with TemporaryDirectory(dir=target.parent, prefix=".kg-") as folder:
            draft = Path(folder, target.name)
            with draft.open("wb") as stream:
                yield stream
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
