"""Writes a file or folder under another name first, so that it appears whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

PREFIX = ".kg-draft-"


@contextmanager
def drafted(target: Path) -> Iterator[Path]:
    """Yield a path to write to, which takes the target's place if the block ends without error."""
    with scratch_folder(target.parent) as folder:
        yield (draft := folder / target.name)
        draft.replace(target)


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Yield a private folder, which is removed afterwards or, after a kill, by the next call."""
    remove_abandoned(parent)
    with TemporaryDirectory(dir=parent, prefix=f"{PREFIX}{os.getpid()}-") as folder:
        yield Path(folder)


def remove_abandoned(parent: Path) -> None:
    """Remove the drafts that killed processes have left in a folder."""
    for folder in parent.glob(f"{PREFIX}*"):
        owner = folder.name.removeprefix(PREFIX).partition("-")[0]
        if owner.isdecimal() and not psutil.pid_exists(int(owner)):
            shutil.rmtree(folder, ignore_errors=True)
