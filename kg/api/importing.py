"""Import, and its undoing."""

import logging
from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

from kg.errors import InputError
from kg.importers.inputs import ReadOptions, find_inputs
from kg.ingest.importing import Importer
from kg.ingest.report import Report
from kg.workspace import Workspace

OUTCOMES = ("new", "updated", "unchanged", "skipped")

log = logging.getLogger(__name__)


class IncompleteImportError(InputError):
    """Some files gave nothing or broke off. `summary` counts what went in all the same."""

    def __init__(self, message: str, summary: pd.DataFrame) -> None:
        super().__init__(message)
        self.summary = summary


def import_files(
    workspace: Workspace,
    paths: Iterable[str | Path],
    format: str | None = None,
    language: str = "en",
    columns: Mapping[str, str] | None = None,
) -> pd.DataFrame:
    """Import papers, vocabularies and Wikipedia pages. Returns a row of counts for each file."""
    options = ReadOptions(format=format, language=language, columns=dict(columns or {}))
    inputs = find_inputs([Path(path) for path in paths], options)
    with workspace.writing(create=True) as graph:
        importer = Importer(graph)
        # Vocabularies first, so that no paper has to be written twice.
        inputs.sort(key=lambda source: source.holds != "concepts")
        reports = [importer.add(source, options) for source in inputs]
        importer.settle()
        [waiting] = graph.read("ingest/waiting_subjects")
    _remark_on(reports)
    if waiting["subjects"]:
        log.info(
            "Subjects that match no concept yet: %s, such as %s. They link up when their "
            "vocabulary is imported.",
            f"{waiting['subjects']:,}",
            waiting["example"],
        )
    summary = pd.DataFrame(
        [[r.file, r.format, r.records, *(r.outcomes[kind] for kind in OUTCOMES)] for r in reports],
        columns=["file", "format", "records", *OUTCOMES],
    )
    if errors := [report.error for report in reports if report.error]:
        raise IncompleteImportError("\n".join(errors), summary)
    return summary


def remove_files(workspace: Workspace, paths: Iterable[str | Path]) -> pd.DataFrame:
    """Take out what only these files brought. They need not exist any more."""
    with workspace.writing() as graph:
        importer = Importer(graph)
        removed = importer.remove([Path(path) for path in paths])
        importer.settle()
    return pd.DataFrame({"removed": removed})


def finish_import(workspace: Workspace) -> None:
    """Link up what an interrupted import or removal left."""
    with workspace.writing() as graph:
        Importer(graph).settle()


def _remark_on(reports: list[Report]) -> None:
    """Say each thing once, however many files it is true of."""
    files_by_remark: dict[str, list[str]] = {}
    for report in reports:
        for remark in report.remarks():
            files_by_remark.setdefault(remark, []).append(Path(report.file).name)
    for remark, (first, *others) in files_by_remark.items():
        log.info("%s%s: %s", first, f" and {len(others)} more" if others else "", remark)
