"""Runs a stage and keeps its books, the same way for all of them."""

import hashlib
import json
import logging
import shutil
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from itertools import chain, islice
from pathlib import Path

import msgspec
import numpy as np

from kg.errors import InputError, NothingToDoError, NotReadyError
from kg.graph.connection import Graph
from kg.graph.shards import count_papers, id_shards, is_large, read_shard
from kg.graph.stage_states import (
    STAGES,
    State,
    Status,
    import_is_unfinished,
    import_warning,
    read_states,
)
from kg.importers.inputs import Input, size_of
from kg.importers.records import Paper
from kg.stages.concept_types import write_types
from kg.stages.encoders import paper_encoder
from kg.support.parallel import meanwhile
from kg.support.progress import step
from kg.support.spilling import release_memory
from kg.text import onnx_model
from kg.text.encoder import Encoder
from kg.text.meanings import Meanings
from kg.text.model_files import DEFAULT_ENCODER
from kg.text.paper_vectors import MOST_ENCODED, PaperEncoder, paper_text
from kg.text.tokens import has_rare_word
from kg.workspace import Workspace

# Saved models serve until this share of the papers, or of their subjects, is new to them.
RETRAIN_SHARE = 0.1
_AT_ONCE = 10  # papers that are encoded beside the stages
_SMALL_IMPORT, _READ_AHEAD = 30_000_000, 2000  # bytes, and records

log = logging.getLogger(__name__)


@dataclass
class Job:
    """What a stage gets. Until it enters `writing`, its earlier output stays readable."""

    workspace: Workspace
    graph: Graph
    model_dir: Path
    state: State
    options: msgspec.Struct
    is_update: bool = False
    has_begun: bool = False

    @property
    def cache_dir(self) -> Path:
        return self.workspace.cache

    @property
    def scheduler(self) -> str | None:
        return self.workspace.scheduler

    @property
    def options_json(self) -> str:
        return msgspec.json.encode(self.options).decode()

    @property
    def since(self) -> int:
        """Return the revision of the papers that this stage saw last, for `id_shards`."""
        return self.state.papers_seen

    @contextmanager
    def writing(self) -> Iterator[Graph]:
        if not self.has_begun:
            self.graph.write(
                "store/begin_stage",
                name=self.state.stage.name,
                options=self.options_json,
                is_update=self.is_update,
            )
            self.has_begun = True
        yield self.graph

    def finish(self, summary: str, has_output: bool = True) -> None:
        record: dict[str, object] = {"inputs": self.state.inputs}
        if not self.is_update:
            # The same options and inputs give the same output, so later stages stay current.
            revision = hashlib.sha256((self.options_json + self.state.inputs).encode()).hexdigest()
            record |= {
                "revision": revision[:16] if has_output else "",
                "papers_trained": json.loads(self.state.inputs)["papers"],
                "model": self.model_dir.relative_to(self.workspace.models).as_posix(),
                "summary": summary,
            }
        with self.writing() as graph:
            graph.write("store/finish_stage", name=self.state.stage.name, record=record)
        for older in self.model_dir.parent.glob("*"):
            if older != self.model_dir and older.name.isdecimal():
                shutil.rmtree(older, ignore_errors=True)


def run_stage(workspace: Workspace, name: str, options: msgspec.Struct) -> str:
    """Run one stage in full with these options, and return its summary."""
    with workspace.writing():
        return _train(_new_job(workspace, name, msgspec.json.encode(options).decode()))


def run_stale_stages(workspace: Workspace, retrain: bool = False) -> None:
    """Bring every stage up to date, each with the options that it last had."""
    updated: list[str] = []
    has_retrained, news = False, ""
    with workspace.writing() as graph, ExitStack() as encoding:
        encoding.enter_context(meanwhile(_encoding_tasks(workspace)))
        if warning := import_warning(graph):
            log.warning("%s", warning)
        new_share = cache(partial(_new_share, graph))
        for name in STAGES:
            state = read_states(graph)[name]
            is_current = state.status in (Status.CURRENT, Status.SKIPPED)
            if is_current and not (retrain and state.was_updated):
                continue
            started = time.monotonic()
            if name == "themes":  # which needs the vectors, and encodes the rest on all cores
                encoding.close()
            can_update = state.can_update and not retrain and _has_model(workspace, state)
            if can_update and new_share(state.papers_trained)[0] <= RETRAIN_SHARE:
                summary = _update(_new_job(workspace, name, state.options, is_update=True))
                news = news or new_share(state.papers_trained)[1]
                updated.append(name)
            else:
                if can_update and not has_retrained:
                    log.info("Retraining is due: %s.", new_share(state.papers_trained)[1])
                summary = _train_or_skip(_new_job(workspace, name, state.options))
                has_retrained |= bool(state.revision) and state.stage.learns
            log.info("%s: %s (%.0f s)", name, summary, time.monotonic() - started)
    if updated:
        log.info(
            "%s: %s. Retraining is due at %s, or with `kg run --retrain`.",
            f"Not retrained were {', '.join(updated)}"
            if has_retrained
            else "Using the saved models",
            news,
            f"{RETRAIN_SHARE:.0%}",
        )


@contextmanager
def head_start(workspace: Workspace, inputs: Sequence[Input]) -> Iterator[None]:
    """Load the stages' code while Neo4j starts, and encode papers while the block imports them."""
    if size_of({file for given in inputs for file in given.files}) >= _SMALL_IMPORT:
        yield  # a few seconds are then not worth the memory
        return
    with meanwhile([partial(workspace.connect, create=True)]):
        for module in (*(each.module for each in STAGES.values()), "kg.stages.embedding.training"):
            import_module(module)
    encoding = _tasks(PaperEncoder(DEFAULT_ENCODER, workspace.cache), _abstracts(inputs))
    with meanwhile(chain([_load_models], encoding)):
        yield


def _load_models() -> None:
    """Load the word lists and the models that every first run needs, by using each once."""
    from kg.text.words import role_of

    role_of("unlisted")
    has_rare_word("word")
    Encoder().encode(["word"])
    Meanings(["word", "term"]).synonyms(np.arange(2), least=1)


def _abstracts(inputs: Sequence[Input]) -> Iterator[str]:
    items = (item for given in inputs if given.holds == "papers" for item in given.read())
    with suppress(InputError):  # the import reports it
        for item in islice(items, _READ_AHEAD):
            if isinstance(item, Paper) and item.abstract:
                yield paper_text(item.title, item.abstract)


def _tasks(encoder: PaperEncoder, texts: Iterable[str]) -> Iterator[Callable[[], object]]:
    remaining = iter(texts)
    while some := list(islice(remaining, _AT_ONCE)):
        yield partial(encoder.encode, some, threads=False)


def _encoding_tasks(workspace: Workspace) -> Iterable[Callable[[], object]]:
    """Return tasks that cache the new papers' vectors, on the core that the stages leave idle."""
    graph, state = workspace.graph, read_states(workspace.graph)["index"]
    if state.status is Status.CURRENT or count_papers(graph) > MOST_ENCODED:
        return []
    if (encoder := paper_encoder(workspace)).name != DEFAULT_ENCODER:
        return []
    ids = list(chain(*id_shards(graph, state.papers_seen)))
    papers = read_shard(graph, ids).papers
    return _tasks(encoder, map(paper_text, papers.titles, papers.abstracts))


def _new_share(graph: Graph, since: int) -> tuple[float, str]:
    [row] = graph.read("store/new_share", since=since)
    what = "papers" if row["papers"] >= row["subjects"] else "subjects"
    return row[what], f"{row[what]:.1%} of the {what} are new since training"


def _has_model(workspace: Workspace, state: State) -> bool:
    """Tell whether the stage has the model that it needs. One without `update` saves none."""
    is_needed = hasattr(import_module(state.stage.module), "update")
    return not is_needed or (workspace.models / state.model).is_dir()


def _new_job(workspace: Workspace, name: str, options_json: str, is_update: bool = False) -> Job:
    graph = workspace.graph
    if import_is_unfinished(graph):
        raise NotReadyError("An import did not finish. Repeat it, or run `kg run`.")
    states = read_states(graph)
    state = states[name]
    options = msgspec.json.decode(options_json, type=import_module(state.stage.module).Options)
    for earlier in states.keys() & state.stage.inputs:
        states[earlier].check_readable(required=False)
    if is_update:
        model_dir = workspace.models / state.model
    else:
        model_dir = workspace.models / name / str(state.runs + 1)
        shutil.rmtree(model_dir, ignore_errors=True)
        model_dir.mkdir(mode=0o700, parents=True)
    return Job(workspace, graph, model_dir, state, options, is_update)


def _call(job: Job, function: str) -> str:
    stage = job.state.stage
    if is_large(job.graph):
        onnx_model.unload()
    release_memory()
    with step(stage.command):
        if "discover" in stage.inputs:
            write_types(job.graph, job.cache_dir)
        summary: str = getattr(import_module(stage.module), function)(job, job.options)
        if stage.name == "discover":
            write_types(job.graph, job.cache_dir)
    return summary


def _train(job: Job) -> str:
    summary = _call(job, "run")
    job.finish(summary)
    return summary


def _train_or_skip(job: Job) -> str:
    try:
        return _train(job)
    except NothingToDoError as reason:
        with job.writing() as graph:
            import_module(job.state.stage.module).clear(graph)
        job.finish(str(reason), has_output=False)
        return f"skipped. {reason}"


def _update(job: Job) -> str:
    can_apply = hasattr(import_module(job.state.stage.module), "update")
    summary = _call(job, "update") if can_apply else "kept until retraining."
    job.finish(summary)
    return summary
