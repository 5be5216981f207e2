"""Runs a stage and keeps its books, the same way for all of them."""

import hashlib
import logging
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import msgspec

from kg.errors import NothingToDoError, NotReadyError
from kg.graph.connection import Graph
from kg.progress import step
from kg.stages import STAGES, State, Status, read_states
from kg.workspace import Workspace

log = logging.getLogger(__name__)


@dataclass
class Job:
    """What a stage gets. Until it enters `writing`, its earlier output stays readable."""

    workspace: Workspace
    graph: Graph
    model_dir: Path
    state: State
    options_json: str
    has_begun: bool = False

    @property
    def cache_dir(self) -> Path:
        return self.workspace.cache

    @contextmanager
    def writing(self) -> Iterator[Graph]:
        if not self.has_begun:
            self.graph.write(
                "store/begin_stage", name=self.state.stage.name, options=self.options_json
            )
            self.has_begun = True
        yield self.graph

    def finish(self, summary: str, has_output: bool) -> None:
        # The same options and inputs give the same output, so later stages stay current.
        revision = hashlib.sha256((self.options_json + self.state.inputs).encode()).hexdigest()[:16]
        with self.writing() as graph:
            graph.write(
                "store/finish_stage",
                name=self.state.stage.name,
                inputs=self.state.inputs,
                revision=revision if has_output else "",
                model=self.model_dir.relative_to(self.workspace.models).as_posix(),
                summary=summary,
            )
        for older in self.model_dir.parent.iterdir():
            if older != self.model_dir:
                shutil.rmtree(older, ignore_errors=True)


def run_stage(workspace: Workspace, name: str, options: msgspec.Struct) -> str:
    """Run one stage with these options, and return its summary."""
    with workspace.writing():
        return _run(_new_job(workspace, name, options), options)


def run_stale_stages(workspace: Workspace) -> None:
    """Bring every stage up to date, each with the options that it last had."""
    with workspace.writing() as graph:
        for name, stage in STAGES.items():
            state = read_states(graph)[name]
            if state.status in (Status.CURRENT, Status.SKIPPED):
                continue
            module = import_module(stage.module)
            options = msgspec.json.decode(state.options, type=module.Options)
            job = _new_job(workspace, name, options)
            started = time.monotonic()
            try:
                summary = _run(job, options)
            except NothingToDoError as reason:
                with job.writing():
                    module.clear(graph)
                job.finish(str(reason), has_output=False)
                log.info("%s: skipped. %s", name, reason)
            else:
                log.info("%s: %s (%.0f s)", name, summary, time.monotonic() - started)


def _new_job(workspace: Workspace, name: str, options: msgspec.Struct) -> Job:
    graph = workspace.graph
    if graph.read("store/stages")[0]["store"].get("unsettled"):
        raise NotReadyError("An import did not finish. Repeat it, or run `kg run`.")
    states = read_states(graph)
    state = states[name]
    for earlier in states.keys() & state.stage.inputs:
        states[earlier].check_readable(required=False)
    model_dir = workspace.models / name / str(state.runs + 1)
    shutil.rmtree(model_dir, ignore_errors=True)
    model_dir.mkdir(parents=True)
    return Job(workspace, graph, model_dir, state, msgspec.json.encode(options).decode())


def _run(job: Job, options: msgspec.Struct) -> str:
    with step(job.state.stage.command):
        summary: str = import_module(job.state.stage.module).run(job, options)
    job.finish(summary, has_output=True)
    return summary
