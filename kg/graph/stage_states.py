"""The stages, what each depends on, and whether its output is current."""

import json
import logging
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Literal, get_args
from zlib import crc32

from kg.errors import NotReadyError
from kg.graph.connection import Graph, Row

Given = Literal["papers", "vocabulary", "pages", "corrections", "removals", "verdicts", "edges"]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Stage:
    """`module` has `Options`, `run(job, options)` and `clear(graph)`; it loads only to run.

    It may also have `update(job, options)`, which applies its saved model to new papers. That
    also serves after a new run of the stages that it `outlasts`.
    Raise `version` with any change to its code that alters its output.
    """

    name: str
    command: str
    module: str
    inputs: tuple[str, ...]
    version: int
    outlasts: tuple[str, ...] = ()
    learns: bool = True  # if not, it has no model to go on using, and simply runs again

    @cached_property
    def release(self) -> str:
        """Return its version, with a checksum of the models and word lists beside its code."""
        folder = Path(__file__).parents[2].joinpath(*self.module.split(".")[:-1])
        files = [*folder.iterdir(), *(folder.parents[1] / "text").iterdir()]
        shipped = sorted(file for file in files if file.suffix in _SHIPPED)
        return f"{self.version}-{crc32(b''.join(map(Path.read_bytes, shipped))):08x}"


_SHIPPED = (".json", ".toml", ".tsv")
# Corrections of tags and of edges are apart from those of concepts, which every stage reads.
_GIVEN = ("papers", "vocabulary", "pages", "corrections", "removals")
STAGES = {
    stage.name: stage
    for stage in (
        Stage("discover", "kg discover", "kg.stages.discovery.stage", _GIVEN, version=5),
        Stage(
            "tag", "kg tag", "kg.stages.tagging.stage", (*_GIVEN, "verdicts", "discover"), version=4
        ),
        Stage(
            "hierarchy",
            "kg build-hierarchy",
            "kg.stages.hierarchy.stage",
            (*_GIVEN, "edges", "discover", "tag"),
            version=3,
        ),
        Stage(
            "themes",
            "kg build-themes",
            "kg.stages.themes.stage",
            (*_GIVEN, "discover", "tag"),
            version=4,
            outlasts=("tag",),
        ),
        # These two come last because they create indexes, after which Neo4j plans each query anew.
        Stage(
            "embed",
            "kg embed",
            "kg.stages.embedding.stage",
            (*_GIVEN, "discover", "tag"),
            version=2,
        ),
        Stage(
            "index",
            "kg build-index",
            "kg.stages.index.stage",
            ("papers", "removals"),
            version=3,
            learns=False,
        ),
    )
}


class Status(StrEnum):
    """Whether a stage's output can be trusted."""

    NOT_RUN = "not run"
    UNFINISHED = "unfinished"
    STALE = "stale"
    SKIPPED = "skipped"
    CURRENT = "current"


@dataclass(frozen=True)
class State:
    """What the graph records of a stage's last run."""

    stage: Stage
    status: Status
    inputs: str  # the revisions of its inputs as they are now
    options: str = "{}"
    revision: str = ""  # of its output; empty when there is none
    runs: int = 0
    model: str = ""
    summary: str = ""
    papers_trained: int = 0  # the revision of the papers at its last full run
    papers_seen: int = 0  # and at its last run or update
    changed: frozenset[str] = frozenset()  # its inputs since then, and "release" for its code
    can_update: bool = False  # its saved model serves despite those changes
    was_updated: bool = False  # since its last full run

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
            changed = "kg" if "release" in self.changed else "The graph"
            log.warning("%s has changed since `%s`; `kg run` updates it.", changed, command)


def touch(graph: Graph, given: Given) -> None:
    """Call before changing what people gave, so that the stages that read it go stale."""
    graph.write("store/touch", given=given)


def import_is_unfinished(graph: Graph) -> bool:
    return bool(graph.read("store/stages")[0]["store"].get("unsettled"))


def import_warning(graph: Graph) -> str:
    """Return what a reader must be told while the graph is incomplete, or else nothing."""
    store = graph.read("store/stages")[0]["store"]
    if store.get("unsettled"):
        return "An import is running or did not finish, so the graph is incomplete."
    if store.get("outdated"):
        return "An earlier kg made this graph, so it lacks the cited works. `kg run` adds them."
    if any(file["removed"] or not file["finished"] for file in graph.read("ingest/files")):
        return "A file is only partly imported, so the graph is incomplete. `kg status` names it."
    return ""


def saved_encoder(graph: Graph, stage: str) -> str | None:
    """Return the `--encoder` that the stage last ran with."""
    return json.loads(read_states(graph)[stage].options).get("encoder")


def read_states(graph: Graph) -> dict[str, State]:
    [row] = graph.read("store/stages")
    recorded = {record["name"]: record for record in row["stages"]}
    revisions = {given: row["store"].get(given, 0) for given in get_args(Given)}
    revisions["removals"] += row["store"].get("scope", 0)  # either changes what a model may know
    states: dict[str, State] = {}
    outdated: set[str] = set()
    for name, stage in STAGES.items():
        inputs = json.dumps(
            {needed: revisions[needed] for needed in stage.inputs} | {"release": stage.release}
        )
        if record := recorded.get(name):
            state = _state(stage, record, inputs, bool(outdated.intersection(stage.inputs)))
        else:
            state = State(stage, Status.NOT_RUN, inputs)
        if state.revision and state.status is not Status.CURRENT:
            outdated.add(name)
        states[name] = state
        revisions[name] = state.revision
    return states


def _state(stage: Stage, record: Row, inputs: str, has_outdated_input: bool) -> State:
    then, now = json.loads(record["inputs"]), json.loads(inputs)
    changed = {needed for needed in now if now[needed] != then.get(needed)}
    if not record["finished"]:
        status = Status.UNFINISHED
    elif changed or has_outdated_input:
        status = Status.STALE
    else:
        status = Status.CURRENT if record["revision"] else Status.SKIPPED
    has_whole_output = bool(record["revision"]) and (
        record["finished"] or record.get("is_update", False)
    )
    outlasted = {name for name in stage.outlasts if then.get(name) and now[name]}
    kept = ("options", "revision", "runs", "model", "summary")
    return State(
        stage,
        status,
        inputs,
        papers_trained=record.get("papers_trained", 0),
        papers_seen=then.get("papers", 0),
        changed=frozenset(changed),
        can_update=stage.learns and has_whole_output and set() < changed <= {"papers", *outlasted},
        was_updated=record.get("is_update", False),
        **{key: record[key] for key in kept},
    )
