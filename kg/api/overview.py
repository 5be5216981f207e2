"""The whole pipeline, and what the graph holds."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import Any

import pandas as pd

from kg.api.sources import Sources, as_paths
from kg.graph import stop_record
from kg.graph.connection import Graph
from kg.graph.stage_states import import_is_unfinished, read_states
from kg.workspace import Workspace


def run(
    workspace: Workspace,
    paths: Sources = (),
    retrain: bool = False,
    on_import: Callable[[pd.DataFrame], object] = lambda summary: None,
    **reading: Any,
) -> pd.DataFrame:
    """Import any files, as `import_files` does, then bring every stage up to date.

    `on_import` is given the import's summary before the stages begin.
    """
    from kg.api.importing import finish_import, import_files
    from kg.stages.runner import head_start, run_stale_stages

    if paths := as_paths(workspace, paths):
        preparing = nullcontext if workspace.models.exists() else partial(head_start, workspace)
        on_import(import_files(workspace, paths, around=preparing, **reading))
    with workspace.writing():
        finish_import(workspace)
        run_stale_stages(workspace, retrain)
    return stages(workspace)


def counts(workspace: Workspace) -> pd.DataFrame:
    [row] = _graph(workspace).read("store/counts")
    return pd.DataFrame(row.items(), columns=["kind", "count"])


def stages(workspace: Workspace) -> pd.DataFrame:
    states = read_states(_graph(workspace)).values()
    return pd.DataFrame(
        [(state.stage.name, state.status.value, state.summary) for state in states],
        columns=["stage", "status", "summary"],
    )


def files(workspace: Workspace) -> pd.DataFrame:
    graph = _graph(workspace)
    read = "linking unfinished" if import_is_unfinished(graph) else "imported"

    def status(file: dict[str, Any]) -> str:
        if file["removed"]:
            return "unfinished removal"
        return read if file["finished"] else "unfinished"

    return pd.DataFrame(
        [(f["path"], status(f), f["format"]) for f in graph.read("ingest/files")],
        columns=["file", "status", "format"],
    )


def status(workspace: Workspace) -> pd.DataFrame:
    """Return the counts, the stages and the files in one table, even with Neo4j stopped."""
    rows = [("count", *row, "") for row in counts(workspace).itertuples(index=False)]
    rows += [("stage", *row) for row in stages(workspace).itertuples(index=False)]
    rows += [("file", *row) for row in files(workspace).itertuples(index=False)]
    return pd.DataFrame(rows, columns=["section", "name", "value", "detail"])


def _graph(workspace: Workspace) -> Graph:
    recorded = not workspace.outside_uri and stop_record.read(workspace.server.folder)
    return recorded or workspace.graph
