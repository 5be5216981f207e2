"""Progress bars on standard error. They show only on a terminal, and vanish when done."""

import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import TypeVar

from rich.console import Console
from rich.progress import (
    BarColumn,
    Progress,
    SpinnerColumn,
    TaskProgressColumn,
    TextColumn,
    TimeElapsedColumn,
)

T = TypeVar("T")
_UPDATE_SECONDS = 0.05

console = Console(stderr=True, markup=False, emoji=False, highlight=False)
_bars = Progress(
    SpinnerColumn(),
    TextColumn("{task.description}", markup=False),
    BarColumn(),
    TaskProgressColumn(text_format_no_percentage="{task.fields[done]}"),
    TimeElapsedColumn(),
    console=console,
    transient=True,
    redirect_stdout=False,
    disable=not console.is_terminal,
)


@contextmanager
def step(description: str, total: float | None = None) -> Iterator[Callable[[int], None]]:
    """Show a bar while the block runs. Yields a function that advances it."""
    task = _bars.add_task(description, total=total, done="")
    done, next_update = 0, 0.0

    def advance(amount: int) -> None:
        nonlocal done, next_update
        done += amount
        if (now := time.monotonic()) >= next_update:
            next_update = now + _UPDATE_SECONDS
            _bars.update(task, completed=done, done=f"{done:,}")

    _bars.start()
    try:
        yield advance
    finally:
        _bars.remove_task(task)
        if not _bars.tasks:
            _bars.stop()


def track(items: Iterable[T], description: str, total: float | None = None) -> Iterator[T]:
    if total is None and isinstance(items, Sized):
        total = len(items)
    with step(description, total) as advance:
        for item in items:
            yield item
            advance(1)
