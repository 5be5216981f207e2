"""Make, list and undo corrections. Each takes effect at once, and in every later run."""

import logging
import secrets
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import reduce
from pathlib import Path

import pandas as pd
from msgspec.structs import replace

from kg.api.rulings import describe_rulings, rule, with_ruling
from kg.corrections.apply import change_corrections
from kg.corrections.listing import ABOUT_NOTHING, Described, describe
from kg.corrections.records import Correction, read_corrections
from kg.corrections.requests import Ledger, Request
from kg.corrections.rulings import Ruling, read_rulings
from kg.corrections.vosviewer import is_thesaurus, thesaurus_rows
from kg.errors import InputError, NotFoundError
from kg.graph.connection import Graph
from kg.importers.small_tables import read_table
from kg.ingest.entities.requests import make_ruling
from kg.workspace import Workspace

_MOST_FAULTS_SHOWN = 10
_SUGGESTED = {"name", "score", "matched", "similar", "title"}

log = logging.getLogger(__name__)


def correct(
    workspace: Workspace,
    action: str,
    concept: str = "",
    parent: str = "",
    paper: str = "",
    value: str = "",
    kind: str = "concept",
) -> pd.DataFrame:
    """Accept or reject a concept, its edge to `parent` or its tag on `paper`; rename or merge it.

    `value` is the new name, the concept to merge into, or the kind of an accepted edge. The action
    "finish" takes only a `paper`, and leaves it just the tags that were accepted.
    With another `kind`, `concept` names a theme, author, institution, venue or paper to merge,
    split or rename. `paper` then lists, parted by "; ", the papers to split from an author.
    """
    with workspace.writing() as graph:
        if kind != "concept":
            ruling = _ruling(graph, kind, Request(action, concept, parent, paper, value))
            rule(graph, with_ruling(read_rulings(graph), ruling))
            return _frame(graph, [], [ruling])
        return correct_together(workspace, [Request(action, concept, parent, paper, value)])


def correct_together(
    workspace: Workspace, requests: Iterable[Request], batch: str = ""
) -> pd.DataFrame:
    """Several corrections of concepts, edges or tags: all of them, or none."""
    with workspace.writing() as graph:
        ledger = Ledger(graph, batch)
        added = list(map(ledger.add, requests))
        change_corrections(graph, [*ledger.records.values()])
    return _frame(workspace.graph, added)


def new_batch() -> str:
    return f"{datetime.now():%Y%m%d-%H%M}-{secrets.token_hex(2)}"


def load_corrections(workspace: Workspace, path: str | Path) -> pd.DataFrame:
    """Add a table with the arguments of `correct` as its columns: every row, or none.

    A row with an empty action is passed over, and so is one that a list marked as about nothing.
    The table may also be a VOSviewer thesaurus, or the rows of `kg suggest` with an `action` added.
    Of those, each record that has a verdict is finished.
    """
    if is_thesaurus(Path(path)):
        rows = list(thesaurus_rows(workspace.graph, Path(path)))
    else:
        rows = list(read_table(Path(path), ("action", "concept")))
    # A misnamed "parent" would turn the rejection of an edge into that of its child.
    known = {*Request._fields, *Described._fields, "note"}
    if any("score" in row for _, row in rows):
        known |= _SUGGESTED
        rows = _reviewed(rows)
    if unknown := {column for _, row in rows for column in row if row[column]} - known:
        raise InputError(
            f"{path} has a column {min(unknown)!r}. "
            f"Use only {', '.join(Request._fields)}, kind and note."
        )
    added, ruled, faults, batch = [], [], [], new_batch()
    with workspace.writing() as graph:
        ledger = Ledger(graph, batch)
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
                        ruled.append(replace(_ruling(graph, kind, request), batch=batch))
            except (InputError, NotFoundError) as error:
                faults.append(f"line {line}: {error}")
        if faults:
            heading = f"Nothing was changed. Faulty rows in {path}: {len(faults):,}."
            raise InputError("\n".join([heading, *faults[:_MOST_FAULTS_SHOWN]]))
        if not (added or ruled):
            raise InputError(f"No row of {path} has an action.")
        if added:
            change_corrections(graph, [*ledger.records.values()])
        rule(graph, reduce(with_ruling, ruled, read_rulings(graph)))
    return _frame(workspace.graph, added, ruled)


def list_corrections(workspace: Workspace) -> pd.DataFrame:
    """Those of concepts first, each sort by age, in columns that `load_corrections` reads."""
    return _frame(
        workspace.graph, read_corrections(workspace.graph).records, read_rulings(workspace.graph)
    )


def undo_correction(workspace: Workspace, key: str) -> pd.DataFrame:
    """Withdraw a correction, or a batch. What it deleted comes back with the next `kg run`."""
    with workspace.writing() as graph:
        records, rulings = read_corrections(graph).records, read_rulings(graph)
        undone = [each for each in records if key and key in (each.key, each.batch)]
        withdrawn = [each for each in rulings if key and key in (each.key, each.batch)]
        if not (undone or withdrawn):
            raise NotFoundError(f"No correction has the key {key!r}. See `kg correct list`.")
        if undone:
            change_corrections(graph, [e for e in records if key not in (e.key, e.batch)])
        if withdrawn:
            rule(graph, [ruling for ruling in rulings if ruling not in withdrawn])
    return _frame(workspace.graph, undone, withdrawn)


def _reviewed(rows: list[tuple[int, dict[str, str]]]) -> list[tuple[int, dict[str, str]]]:
    """A row that a person added may have a name for its concept, and leave its paper out."""
    judged, last_lines, paper = [], {}, ""
    for line, row in rows:
        paper = row.get("paper") or paper
        if row["action"]:
            if not paper:  # without one, it would reject the concept everywhere
                raise InputError(f"Line {line} names no paper. Suggest for a file of records.")
            concept = row["concept"] or row.get("name", "")
            judged.append((line, row | {"paper": paper, "concept": concept}))
            last_lines[paper] = line
    return judged + [(line, {"action": "finish", "paper": p}) for p, line in last_lines.items()]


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
