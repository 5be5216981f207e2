"""Import, and its undoing."""

import logging
from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

from kg.demo import write_demo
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
    encoding: str = "utf-8",
) -> pd.DataFrame:
    """Import papers, vocabularies and Wikipedia pages. Returns a row of counts for each file."""
    options = ReadOptions(
        format=format, language=language, columns=dict(columns or {}), encoding=encoding
    )
    named = [Path(path).expanduser().resolve() for path in paths]
    inputs = find_inputs(named, options)
    with workspace.writing(create=True) as graph, Importer(graph) as importer:
        # Vocabularies first, so that no paper has to be written twice.
        inputs.sort(key=lambda source: source.holds != "concepts")
        reports = [importer.add(source, options) for source in inputs]
        if any(report.records and not _is_demo(workspace, report.file) for report in reports):
            _take_out_demo(workspace, importer)
        importer.settle()
        [waiting] = graph.read("ingest/waiting_subjects")
    _excuse_empty_members(reports, named)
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


def import_demo(workspace: Workspace) -> pd.DataFrame:
    """Import the invented example, into a workspace that holds nothing else."""
    with workspace.writing(create=True) as graph:
        if not all(_is_demo(workspace, file["path"]) for file in graph.read("ingest/files")):
            raise InputError(
                "This workspace holds your own records, which must not mix with invented ones. "
                "Try `kg demo --home kg-demo`."
            )
        write_demo(workspace.demo)
        return import_files(workspace, [workspace.demo])


def remove_files(workspace: Workspace, paths: Iterable[str | Path]) -> pd.DataFrame:
    """Take out what only these files brought. They need not exist any more."""
    with workspace.writing() as graph, Importer(graph) as importer:
        removed = importer.remove([Path(path) for path in paths])
        importer.settle()
    return pd.DataFrame({"removed": removed})


def finish_import(workspace: Workspace) -> None:
    """Link up what an interrupted import or removal left."""
    with workspace.writing() as graph, Importer(graph) as importer:
        importer.settle()


def _is_demo(workspace: Workspace, file: str) -> bool:
    # By the folder's name alone, which stays the same when a workspace is moved.
    return Path(file).parent.name == workspace.demo.name


def _take_out_demo(workspace: Workspace, importer: Importer) -> None:
    files = [file["path"] for file in workspace.graph.read("ingest/files")]
    if invented := [Path(file) for file in files if _is_demo(workspace, file)]:
        importer.remove(invented)
        log.info("Took the demo's invented records out, so that they do not mix with yours.")


def _excuse_empty_members(reports: list[Report], named: list[Path]) -> None:
    """An empty file in a folder or archive, such as an API's last page, is no error."""
    if any(report.records for report in reports):
        for report in reports:
            if report.is_empty and Path(report.file) not in named:
                report.error = ""


def _remark_on(reports: list[Report]) -> None:
    """Say each thing once, however many files it is true of."""
    files_by_remark: dict[str, list[str]] = {}
    for report in reports:
        for remark in report.remarks():
            files_by_remark.setdefault(remark, []).append(Path(report.file).name)
    for remark, (first, *others) in files_by_remark.items():
        log.info("%s%s: %s", first, f" and {len(others)} more" if others else "", remark)
