"""Where an export goes."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from kg.errors import InputError
from kg.support.drafts import drafted

# XML cannot hold most of these, and the rest end a line or a field, or command a terminal.
_UNSAFE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]+")


def one_line(text: str) -> str:
    return _UNSAFE.sub(" ", text).strip()


def file_name(*words: object) -> str:
    return "-".join(re.findall(r"\w+", " ".join(map(str, words)).lower()))[:80]


@contextmanager
def destination(output: str | Path | None, private: bool = False) -> Iterator[BinaryIO]:
    """Yield standard output, or a file that is replaced only when the export is whole."""
    if not output:
        sys.stdout.flush()
        yield sys.stdout.buffer
    elif (path := Path(output).expanduser()).exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
    elif not (target := path.resolve()).parent.is_dir():
        raise InputError(f"The folder {target.parent} does not exist.")
    else:
        with drafted(target) as draft, draft.open("wb") as stream:
            if private or target.exists():
                draft.chmod(0o600 if private else target.stat().st_mode)
            yield stream


@contextmanager
def text_destination(output: str | Path | None) -> Iterator[TextIO]:
    with destination(output) as stream:
        text = io.TextIOWrapper(stream, encoding="utf-8", newline="")
        try:
            yield text
        finally:
            text.detach()


def folder_destination(output: str | Path) -> Path:
    if (path := Path(output).expanduser()).exists() and not path.is_dir():
        raise InputError(f"{path} is a file, and this export needs a folder.")
    path.mkdir(parents=True, exist_ok=True)
    return path
