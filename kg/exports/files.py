"""Where an export goes."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, TextIO

from kg.errors import InputError

# XML cannot hold most of these, and the rest end a line or a field, or command a terminal.
_UNSAFE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]+")


def one_line(text: str) -> str:
    return _UNSAFE.sub(" ", text).strip()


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


@contextmanager
def text_destination(path: Path | None) -> Iterator[TextIO]:
    with destination(path) as stream:
        text = io.TextIOWrapper(stream, encoding="utf-8", newline="")
        try:
            yield text
        finally:
            text.detach()


def folder_destination(path: Path) -> Path:
    if path.exists() and not path.is_dir():
        raise InputError(f"{path} is a file, and this export needs a folder.")
    path.mkdir(parents=True, exist_ok=True)
    return path
