"""Make, list and undo corrections. Each takes effect at once, and in every later run."""

import logging
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from kg.corrections.apply import apply_corrections
from kg.corrections.listing import ABOUT_NOTHING, Described, describe
from kg.corrections.records import Correction, read_corrections, write_corrections
from kg.corrections.requests import Ledger, Request
from kg.errors import InputError, NotFoundError
from kg.graph.connection import Graph
from kg.graph.stage_states import touch
from kg.importers.small_tables import read_table
from kg.workspace import Workspace

_MOST_FAULTS_SHOWN = 10

log = logging.getLogger(__name__)


def correct(
    workspace: Workspace,
    action: str,
    concept: str,
    parent: str = "",
    paper: str = "",
    value: str = "",
) -> pd.DataFrame:
    """Accept or reject a concept, its edge to `parent` or its tag on `paper`; rename or merge it.

    `value` is the new name, the concept to merge into, or the kind of an accepted edge.
    """
    with workspace.writing() as graph:
        ledger = Ledger(graph)
        record = ledger.add(Request(action, concept, parent, paper, value))
        _save(graph, ledger.records.values())
    return _frame(workspace.graph, [record])


def load_corrections(workspace: Workspace, path: str | Path) -> pd.DataFrame:
    """Add a table with the arguments of `correct` as its columns: every row, or none.

    A row with an empty action is passed over, and so is one that a list marked as about nothing.
    """
    rows = list(read_table(Path(path), ("action", "concept")))
    # A misnamed "parent" would turn the rejection of an edge into that of its child.
    known = {*Request._fields, "key", "meaning", "status", "note"}
    if unknown := {column for _, row in rows for column in row if row[column]} - known:
        raise InputError(
            f"{path} has a column {min(unknown)!r}. Use only {', '.join(Request._fields)} and note."
        )
    added, faults = [], []
    with workspace.writing() as graph:
        ledger = Ledger(graph)
        for line, row in rows:
            cells = {field: row.get(field, "") for field in Request._fields}
            try:
                if row.get("status", "").startswith(ABOUT_NOTHING):
                    log.warning("Passed over line %s, which %s.", line, row["status"])
                elif action := row["action"].lower():
                    added.append(ledger.add(Request(**cells | {"action": action})))
            except (InputError, NotFoundError) as error:
                faults.append(f"line {line}: {error}")
        if faults:
            heading = f"Nothing was changed. Faulty rows in {path}: {len(faults):,}."
            raise InputError("\n".join([heading, *faults[:_MOST_FAULTS_SHOWN]]))
        if not added:
            raise InputError(f"No row of {path} has an action.")
        _save(graph, ledger.records.values())
    return _frame(workspace.graph, added)


def list_corrections(workspace: Workspace) -> pd.DataFrame:
    """Oldest first, in columns that `load_corrections` reads."""
    return _frame(workspace.graph, read_corrections(workspace.graph).records)


def undo_correction(workspace: Workspace, key: str) -> pd.DataFrame:
    """Withdraw a correction. What it deleted comes back with the next `kg run`."""
    with workspace.writing() as graph:
        records = {record.key: record for record in read_corrections(graph).records}
        if key not in records:
            raise NotFoundError(f"No correction has the key {key!r}. See `kg correct list`.")
        undone = records.pop(key)
        _save(graph, records.values())
    return _frame(workspace.graph, [undone])


def _save(graph: Graph, records: Iterable[Correction]) -> None:
    def save(transaction: Graph) -> None:
        before = read_corrections(transaction)
        touch(transaction, "corrections")
        write_corrections(transaction, records)
        apply_corrections(transaction, before)

    graph.atomically(save)


def _frame(graph: Graph, records: Iterable[Correction]) -> pd.DataFrame:
    return pd.DataFrame(describe(graph, records), columns=Described._fields)
