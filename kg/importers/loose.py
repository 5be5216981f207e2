"""Reads papers that are asked about, and not imported: records of any format, or plain text."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from kg.errors import InputError
from kg.importers.detect import UnknownFormatError
from kg.importers.inputs import find_inputs
from kg.importers.records import Paper, Skipped
from kg.importers.source import ReadOptions, Source
from kg.text.tokens import title_and_rest

log = logging.getLogger(__name__)


def read_loose(paths: Sequence[str | Path]) -> list[tuple[str, Paper]]:
    """Return each paper with its own id, or else with its file's name and its place there."""
    found = [paper for path in paths for paper in _papers(Path(path).expanduser())]
    if not found:
        raise InputError(f"There are no papers in {', '.join(map(str, paths))}.")
    return found


def _papers(path: Path) -> Iterator[tuple[str, Paper]]:
    try:
        inputs = find_inputs([path], ReadOptions())
    except UnknownFormatError:
        texts = sorted(path.glob("*.txt")) if path.is_dir() else [path]
        if not texts or texts[0].suffix.lower() not in ("", ".txt", ".md"):
            raise
        for file in texts:
            yield file.name, Paper({}, *title_and_rest(Source(file, ReadOptions()).whole_text()))
        return
    for source in inputs:
        for number, item in enumerate(source.read(), 1):
            if isinstance(item, Skipped):
                log.warning("Skipped in %s, %s: %s", source.name, item.place, item.reason)
            elif isinstance(item, Paper) and not item.partial:
                id = next(iter(item.ids.values()), f"{Path(source.name).name}:{number}")
                yield id, item
