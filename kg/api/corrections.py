"""Make, list and undo corrections. Each takes effect at once, and in every later run."""

import logging
from collections.abc import Iterable, Sequence
from functools import reduce
from pathlib import Path

import pandas as pd

from kg.api.rulings import describe_rulings, rule, with_ruling
from kg.corrections.apply import apply_corrections
from kg.corrections.listing import ABOUT_NOTHING, Described, describe
from kg.corrections.records import Correction, read_corrections, write_corrections
from kg.corrections.requests import Ledger, Request
from kg.corrections.rulings import Ruling, read_rulings
from kg.corrections.vosviewer import is_thesaurus, thesaurus_rows
from kg.errors import InputError, NotFoundError
from kg.graph.connection import Graph
from kg.graph.stage_states import touch
from kg.importers.small_tables import read_table
from kg.ingest.entities.requests import make_ruling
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
    kind: str = "concept",
) -> pd.DataFrame:
    """Accept or reject a concept, its edge to `parent` or its tag on `paper`; rename or merge it.

    `value` is the new name, the concept to merge into, or the kind of an accepted edge.
    With another `kind`, `concept` names a theme, author, institution, venue or paper to merge,
    split or rename. `paper` then lists, parted by "; ", the papers to split from an author.
    """
    with workspace.writing() as graph:
        if kind != "concept":
            ruling = _ruling(graph, kind, Request(action, concept, parent, paper, value))
            rule(graph, with_ruling(read_rulings(graph), ruling))
            return _frame(graph, [], [ruling])
        ledger = Ledger(graph)
        record = ledger.add(Request(action, concept, parent, paper, value))
        _save(graph, ledger.records.values())
    return _frame(workspace.graph, [record])


def load_corrections(workspace: Workspace, path: str | Path) -> pd.DataFrame:
    """Add a table with the arguments of `correct` as its columns: every row, or none.

    A row with an empty action is passed over, and so is one that a list marked as about nothing.
    The table may also be a VOSviewer thesaurus.
    """
    if is_thesaurus(Path(path)):
        rows = list(thesaurus_rows(workspace.graph, Path(path)))
    else:
        rows = list(read_table(Path(path), ("action", "concept")))
    # A misnamed "parent" would turn the rejection of an edge into that of its child.
    known = {*Request._fields, "key", "meaning", "status", "note", "kind"}
    if unknown := {column for _, row in rows for column in row if row[column]} - known:
        raise InputError(
            f"{path} has a column {min(unknown)!r}. "
            f"Use only {', '.join(Request._fields)}, kind and note."
        )
    added, ruled, faults = [], [], []
    with workspace.writing() as graph:
        ledger = Ledger(graph)
        for line, row in rows:
            cells = {field: row.get(field, "") for field in Request._fields}
            try:
                if row.get("status", "").startswith(ABOUT_NOTHING):
                    log.warning("Passed over line %s, which %s.", line, row["status"])
                elif action := row["action"].lower():
                    request = Request(**cells | {"action": action})
                    if (kind := row.get("kind", "").lower() or "concept") == "concept":
                        added.append(ledger.add(request))
                    else:
                        ruled.append(_ruling(graph, kind, request))
            except (InputError, NotFoundError) as error:
                faults.append(f"line {line}: {error}")
        if faults:
            heading = f"Nothing was changed. Faulty rows in {path}: {len(faults):,}."
            raise InputError("\n".join([heading, *faults[:_MOST_FAULTS_SHOWN]]))
        if not (added or ruled):
            raise InputError(f"No row of {path} has an action.")
        if added:
            _save(graph, ledger.records.values())
        rule(graph, reduce(with_ruling, ruled, read_rulings(graph)))
    return _frame(workspace.graph, added, ruled)


def list_corrections(workspace: Workspace) -> pd.DataFrame:
    """Those of concepts first, each sort by age, in columns that `load_corrections` reads."""
    return _frame(
        workspace.graph, read_corrections(workspace.graph).records, read_rulings(workspace.graph)
    )


def undo_correction(workspace: Workspace, key: str) -> pd.DataFrame:
    """Withdraw a correction. What it deleted comes back with the next `kg run`."""
    with workspace.writing() as graph:
        rulings = read_rulings(graph)
        if withdrawn := [ruling for ruling in rulings if ruling.key == key]:
            rule(graph, [ruling for ruling in rulings if ruling.key != key])
            return _frame(graph, [], withdrawn)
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


def _ruling(graph: Graph, kind: str, request: Request) -> Ruling:
    if request.parent:
        raise InputError("Only a concept has a parent.")
    papers = [paper.strip() for paper in request.paper.split("; ") if paper.strip()]
    return make_ruling(graph, kind, request.action, request.concept, request.value, papers)


def _frame(
    graph: Graph, records: Iterable[Correction], rulings: Sequence[Ruling] = ()
) -> pd.DataFrame:
    return pd.DataFrame(
        [*describe(graph, records), *describe_rulings(graph, rulings)], columns=Described._fields
    )
