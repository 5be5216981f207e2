"""The stages, what each depends on, and whether its output is current."""

import json
import logging
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from kg.errors import NotReadyError
from kg.graph.connection import Graph

Given = Literal["papers", "vocabulary", "pages", "corrections"]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Stage:
    """`module` has `Options`, `run(job, options)` and `clear(graph)`; it loads only to run."""

    name: str
    command: str
    module: str
    inputs: tuple[str, ...]


_GIVEN = ("papers", "vocabulary", "pages", "corrections")
STAGES = {
    stage.name: stage
    for stage in (
        Stage("discover", "kg discover", "kg.discovery.stage", _GIVEN),
        Stage("tag", "kg tag", "kg.tagging.stage", (*_GIVEN, "discover")),
        Stage(
            "hierarchy", "kg build-hierarchy", "kg.hierarchy.stage", (*_GIVEN, "discover", "tag")
        ),
        Stage("embed", "kg embed", "kg.embedding.stage", (*_GIVEN, "discover", "tag")),
    )
}


class Status(StrEnum):
    NOT_RUN = "not run"
    UNFINISHED = "unfinished"
    STALE = "stale"
    SKIPPED = "skipped"
    CURRENT = "current"


@dataclass(frozen=True)
class State:
    stage: Stage
    status: Status
    inputs: str  # the revisions of its inputs as they are now
    options: str = "{}"
    revision: str = ""  # of its output; empty when there is none
    runs: int = 0
    model: str = ""
    summary: str = ""

    def check_readable(self, required: bool, warn: bool = True) -> None:
        command = self.stage.command
        if self.status is Status.UNFINISHED:
            raise NotReadyError(
                f"`{command}` is running or did not finish. Wait for it, or run `kg run`."
            )
        if required and not self.revision:
            reason = f" {self.summary}" if self.status is Status.SKIPPED else ""
            raise NotReadyError(f"Run `{command}` first.{reason}")
        if warn and self.revision and self.status is Status.STALE:
            log.warning("The graph has changed since `%s`; `kg run` updates it.", command)


def touch(graph: Graph, given: Given) -> None:
    """Call before changing what people gave, so that the stages that read it go stale."""
    graph.write("store/touch", given=given)


def read_states(graph: Graph) -> dict[str, State]:
    [row] = graph.read("store/stages")
    recorded = {record["name"]: record for record in row["stages"]}
    revisions = {given: row["store"].get(given, 0) for given in _GIVEN}
    states: dict[str, State] = {}
    outdated: set[str] = set()
    for name, stage in STAGES.items():
        inputs = json.dumps({needed: revisions[needed] for needed in stage.inputs})
        if record := recorded.get(name):
            if not record["finished"]:
                status = Status.UNFINISHED
            elif record["inputs"] != inputs or outdated.intersection(stage.inputs):
                status = Status.STALE
            else:
                status = Status.CURRENT if record["revision"] else Status.SKIPPED
            kept = {key: record[key] for key in ("options", "revision", "runs", "model", "summary")}
            state = State(stage, status, inputs, **kept)
        else:
            state = State(stage, Status.NOT_RUN, inputs)
        if state.revision and state.status is not Status.CURRENT:
            outdated.add(name)
        states[name] = state
        revisions[name] = state.revision
    return states
