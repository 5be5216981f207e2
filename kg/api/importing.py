"""Imports files and frames, and takes them out again."""

import logging
import shutil
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path

import pandas as pd

from kg.api.sources import Sources, as_paths
from kg.corrections.log import in_force, read_log
from kg.demo import write_demo
from kg.errors import InputError
from kg.graph.stage_states import STAGES
from kg.importers.inputs import Input, ReadOptions, find_inputs, size_of
from kg.ingest.importing import Importer
from kg.ingest.report import Report, remarks
from kg.ingest.scope import BY_DEFAULT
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
    paths: Sources,
    format: str | None = None,
    language: str = "en",
    columns: Mapping[str, str] | None = None,
    encoding: str = "utf-8",
    around: Callable[[list[Input]], AbstractContextManager[object]] = nullcontext,
) -> pd.DataFrame:
    """Import papers, vocabularies and Wikipedia pages, and return a row of counts for each file.

    Once the files are known to be readable, `around` gives a context to import them in.
    """
    options = ReadOptions(
        format=format, language=language, columns=dict(columns or {}), encoding=encoding
    )
    named = [path.expanduser().resolve() for path in as_paths(workspace, paths)]
    inputs = find_inputs(named, options)
    workspace.expect(size_of(named))
    # Vocabularies first, so that no paper has to be written twice.
    inputs.sort(key=lambda source: source.holds != "concepts")
    with around(inputs), workspace.writing(create=True) as graph, Importer(graph) as importer:
        is_own = any(Path(source.name).parent.name != workspace.demo.name for source in inputs)
        if is_own and workspace.demo_files():
            _take_out_demo(workspace, importer)
            log.info("Took the demo's invented records out, so that they do not mix with yours.")
        reports = [importer.add(source, options) for source in inputs]
        importer.settle()
        for report in reports:
            if report.has_references and not graph.read("ingest/cites_any", file=report.file_id):
                report.remark_on_uncited()
        [waiting] = graph.read("ingest/waiting_subjects")
        unfit = [row for row in graph.read("scope/reasons") if row["reason"] in BY_DEFAULT]
    if unfit:
        log.info(
            "Left out of the analysis, as not papers: %s. `kg scope --list` shows them, and "
            "`kg scope --all` counts them in.",
            ", ".join(f"{row['reason']} ({row['papers']:,})" for row in unfit),
        )
    _excuse_empty_members(reports, named)
    for remark in remarks(reports):
        log.info("%s", remark)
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
        invented = workspace.demo_files()
        has_own_corrections = not invented and in_force(read_log(graph))
        if has_own_corrections or len(graph.read("ingest/files")) > len(invented):
            raise InputError(
                "This workspace holds your own records or corrections, which must not mix with "
                "invented ones. Try `kg demo --home kg-demo`."
            )
        write_demo(workspace.demo)
        return import_files(workspace, [workspace.demo])


def remove_files(workspace: Workspace, paths: Sources) -> pd.DataFrame:
    """Take out what only these files brought. They need not exist any more."""
    with workspace.writing() as graph, Importer(graph) as importer:
        chosen = importer.files_within(as_paths(workspace, paths))
        removed = sorted(chosen.values())
        if (invented := workspace.demo_files()) and {*invented} <= {*map(Path, removed)}:
            _take_out_demo(workspace, importer)
        importer.remove(chosen)
        importer.settle()
    return pd.DataFrame({"removed": removed})


def finish_import(workspace: Workspace) -> None:
    """Link up what an interrupted import or removal left."""
    with workspace.writing() as graph, Importer(graph) as importer:
        importer.settle()


def _take_out_demo(workspace: Workspace, importer: Importer) -> None:
    """Remove the demo and its results. Its files go last, so that a killed command is repeated."""
    graph, invented = workspace.graph, workspace.demo_files()
    if len(graph.read("ingest/files")) == len(invented):
        graph.write("store/forget_results")
        for stage in STAGES:
            shutil.rmtree(workspace.models / stage, ignore_errors=True)
    for file in invented:
        (workspace.demo / file.name).unlink(missing_ok=True)
    with suppress(OSError):
        workspace.demo.rmdir()
    importer.remove(importer.files_within(invented))
    importer.settle()


def _excuse_empty_members(reports: list[Report], named: list[Path]) -> None:
    """Excuse an empty file in a folder or archive, such as an API's last page."""
    if any(report.records for report in reports):
        for report in reports:
            if report.is_empty and Path(report.file) not in named:
                report.error = ""
