"""Decide which papers count, and see how the files' records came down to them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import pandas as pd

from kg.api.remembering import remembered
from kg.corrections.log import Correction, Snapshot
from kg.editing.recording import Editor, record
from kg.editing.things import anchors_of
from kg.errors import InputError, KgError
from kg.filters import EVERY_PAPER, PaperFilter
from kg.graph.lookup import filter_parameters, find_paper, find_theme
from kg.graph.shards import count_papers
from kg.importers.records import Paper
from kg.ingest.importing import Importer
from kg.ingest.scope import ALL, left_out_by
from kg.ingest.source_records import decode
from kg.workspace import Workspace


def scope(
    workspace: Workspace,
    only: PaperFilter = EVERY_PAPER,
    without: bool = False,
    all: bool = False,
    reset: bool = False,
    papers: Sequence[str] | None = None,
    name: str = "among the listed papers",
    editor: Editor | None = None,
) -> pd.DataFrame:
    """Set which papers count, if anything is given, and return the counts that `kg scope` prints.

    The scope becomes the papers that pass the filter and are among any `papers`, which `name`
    describes. With `without`, those are taken out of the present scope instead. With `all`, errata,
    front matter and proceedings volumes count too, and `reset` returns to the default.
    """
    is_narrow = bool(only) or papers is not None
    if (without and (all or not is_narrow)) or (reset and (all or is_narrow)):
        raise InputError("--without needs a filter and no --all, and --reset goes alone.")
    if not (is_narrow or all or reset):
        return flow(workspace)
    with workspace.writing() as graph, Importer(graph) as importer:
        names = [name] * (papers is not None)
        if only.theme:  # the themes will be made anew, so its papers stand for it
            theme = find_theme(graph, only.theme)
            members = [row["id"] for row in graph.read("themes/papers_of", id=theme.id)]
            papers = members if papers is None else [*{*members} & {*papers}]
            only, names = replace(only, theme=None), [*names, f"in the theme {theme.name}"]
        importer.release()
        try:
            resolved = filter_parameters(graph, only)
            chosen = Snapshot(
                "scope",
                ", ".join([f"matching {only}"] * bool(only) + names),
                anchors=anchors_of(graph, [find_paper(graph, id).id for id in papers or ()]),
                only=PaperFilter(**{field: resolved[field] for field in asdict(only)}),
            )
            draft = Correction(
                "reject" if without else "accept", "scope", (chosen,), value=ALL * all
            )
            taken = len(left_out_by(graph, draft))
            if is_narrow and (papers == [] or taken == (0 if without else count_papers(graph))):
                raise InputError(f"There is no paper {chosen.name}, so the scope stays.")
            if without and taken == count_papers(graph):
                raise InputError("That would leave no paper, so the scope stays.")
        except KgError:
            importer.settle()
            raise
        record(graph, [draft], editor or Editor())
    return flow(workspace)


@remembered
def flow(workspace: Workspace) -> pd.DataFrame:
    """Count the records of each file, the duplicates, the excluded papers and those that count."""
    graph, records, distinct = workspace.graph, Counter[int](), 0
    for row in graph.stream("scope/records"):
        distinct += row["papers"]
        sources = decode(row["sources"] or "[]", Paper)
        records.update(
            [s.file for s in sources if not s.record.partial] or {row["file"]: row["papers"]}
        )
    # Rows of one file with one id are stored as one record, so only the import can count them.
    rows = [
        ("file", Path(file["path"]).name, max(records[file["id"]], file["papers"] or 0))
        for file in graph.read("ingest/files")
        if records[file["id"]]
    ]
    rows.append(("duplicates", "", sum(count for *_, count in rows) - distinct))
    rows += [("excluded", row["reason"], row["papers"]) for row in graph.read("scope/reasons")]
    rows.append(("analysed", "", count_papers(graph)))
    return pd.DataFrame(rows, columns=["step", "detail", "papers"])


def excluded_papers(workspace: Workspace) -> pd.DataFrame:
    """List the papers outside the scope, each with its reason."""
    rows = workspace.graph.read("scope/excluded")
    return pd.DataFrame(rows, columns=["paper", "title", "year", "reason"]).astype(
        {"year": "Int64"}
    )
