"""Uses the seconds in which a first run would wait for Neo4j: to load libraries, and to encode."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from threading import Event, Thread
from typing import Any

from kg.errors import KgError
from kg.graph.stage_states import STAGES
from kg.importers.inputs import Input, ReadOptions, find_inputs, size_of
from kg.importers.records import Paper
from kg.text.encoder import Encoder
from kg.text.languages import ENGLISH, language_of, main_language
from kg.text.paper_vectors import paper_text
from kg.workspace import Workspace

_LARGEST = 40_000_000  # bytes; the files are read twice, which pays only while they are small
_AT_ONCE = 25
_TRAINING = ("kg.stages.embedding.training", "torch._dynamo")  # an optimiser loads the latter


@contextmanager
def head_start(workspace: Workspace, paths: Sequence[str | Path], **reading: Any) -> Iterator[None]:
    """It only warms things up, so whatever fails or is left is done again in its turn."""
    files, ended = [Path(path).expanduser().resolve() for path in paths], Event()
    is_first = files and not workspace.models.exists() and size_of(files) <= _LARGEST
    if not (is_first and (inputs := _papers_among(files, reading))):
        yield
        return
    encoding = Thread(target=_encode, args=(workspace.cache, inputs, ended), daemon=True)
    starting = Thread(target=_start, args=(workspace.home, size_of(files)), daemon=True)
    try:
        for thread in (encoding, starting):
            thread.start()
        for module in (*(stage.module for stage in STAGES.values()), *_TRAINING):
            import_module(module)
        starting.join()
        yield
    finally:
        ended.set()
        encoding.join()


def _papers_among(files: list[Path], reading: dict[str, Any]) -> list[Input]:
    log = logging.getLogger(find_inputs.__module__)
    was_disabled, log.disabled = log.disabled, True  # the import says it all again
    try:
        options = ReadOptions(**{name: value for name, value in reading.items() if value})
        return [each for each in find_inputs(files, options) if each.holds == "papers"]
    finally:
        log.disabled = was_disabled


def _start(home: Path, file_bytes: int) -> None:
    with suppress(KgError, OSError), Workspace(home) as workspace:
        home.mkdir(parents=True, exist_ok=True)
        workspace.server.expect(file_bytes)
        workspace.connect(create=True)


def _encode(cache: Path, inputs: list[Input], ended: Event) -> None:
    with suppress(KgError, OSError):
        items = (item for each in inputs for item in each.read())
        papers = [item for item in items if isinstance(item, Paper) and not item.partial]
        languages = Counter(language_of(p.title, p.abstract, p.language) for p in papers)
        if main_language(languages) != ENGLISH:
            return
        papers.sort(key=lambda paper: [*paper.ids.values()])
        texts = [paper_text(paper.title, paper.abstract) for paper in papers]
        encoder = Encoder(cache_dir=cache, quick=True)
        while texts and not ended.is_set():
            # From the end, since a stage that catches up begins at the start.
            encoder.encode(texts[-_AT_ONCE:], threads=False)
            del texts[-_AT_ONCE:]
