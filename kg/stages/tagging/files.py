"""Reads papers to suggest tags for, without importing them."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from kg.errors import InputError
from kg.stages.tagging.corpus import Records
from kg.stages.tagging.features import Text

log = logging.getLogger(__name__)


def read_records(paths: Sequence[Path]) -> Records:
    found = [paper for path in paths for paper in _papers(path)]
    if not found:
        raise InputError(f"There are no papers in {', '.join(map(str, paths))}.")
    return replace(Records.of_texts([text for _, text in found]), ids=[id for id, _ in found])


def _papers(path: Path) -> Iterator[tuple[str, Text]]:
    from kg.importers.detect import UnknownFormatError
    from kg.importers.inputs import find_inputs
    from kg.importers.records import Paper, Skipped
    from kg.importers.source import ReadOptions, Source

    try:
        inputs = find_inputs([path], ReadOptions())
    except UnknownFormatError:
        texts = sorted(path.glob("*.txt")) if path.is_dir() else [path]
        if not texts or texts[0].suffix.lower() not in ("", ".txt", ".md"):
            raise
        for file in texts:
            yield file.name, Text.pasted(Source(file, ReadOptions()).whole_text())
        return
    for source in inputs:
        for number, item in enumerate(source.read(), 1):
            if isinstance(item, Skipped):
                log.warning("Skipped in %s, %s: %s", source.name, item.place, item.reason)
            elif isinstance(item, Paper) and not item.partial:
                id = next(iter(item.ids.values()), f"{Path(source.name).name}:{number}")
                yield id, Text.of(item.title, item.abstract, item.keywords)
