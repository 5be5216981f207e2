"""Brings files into the graph, and takes them out again."""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import msgspec

from kg.corrections.apply import apply_corrections
from kg.corrections.log import Correction, in_force, read_log
from kg.errors import InputError, NotFoundError, ServerError
from kg.graph.connection import Graph, Row
from kg.graph.retiring import reinstate_concepts
from kg.graph.stage_states import touch
from kg.importers.inputs import Input, ReadOptions
from kg.importers.records import (
    READERS_VERSION,
    Concept,
    Note,
    Page,
    Paper,
    Record,
    Skipped,
    Unused,
)
from kg.ingest.anchors import follow_papers
from kg.ingest.changes import Changes
from kg.ingest.citations import link_citations
from kg.ingest.corrected_papers import correct_papers
from kg.ingest.entities.resolving import resolve_entities
from kg.ingest.identity import IdMaker
from kg.ingest.keyed import CONCEPTS, PAGES
from kg.ingest.papers import PaperWriter
from kg.ingest.report import Report
from kg.ingest.revisions import Predecessor, find_predecessors
from kg.ingest.scope import hold_papers, release_papers
from kg.ingest.source_records import SourceRecord, decode, own_id
from kg.support.progress import step, track

BATCH_WEIGHT = 120_000  # about 10,000 bare titles, or 1,500 full records
RESAMPLE_RECORDS = 1_000
FEW_PAGES = 2_000
LONGEST_ID = 1_000  # Neo4j's index keys end at 8 kB


class Importer:
    """Use it in a `with`, and call `settle` last: it makes the edges between what has arrived."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._changes = Changes(graph)
        if graph.read("store/stages")[0]["store"].get("outdated"):
            self._changes.announce("subjects", "papers")  # which rewrites every paper that needs it
            graph.write("store/forget_outdated")
        # The pages to link anew; None for all of them.
        self._titles: list[str] | None = None if "pages" in self._changes else []
        self._papers = PaperWriter(graph, self._changes)
        self._must_release = True

    def __enter__(self) -> Self:
        try:
            self._finish_removals()
        except BaseException:
            self._papers.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._papers.close()

    def add(self, given: Input, options: ReadOptions) -> Report:
        self._reinstate_concepts()
        if given.holds == "papers":
            self._relink_subjects()
        file = _file_id(given.name)
        content = _content_digests(given.files)
        [opened] = self._graph.write(
            "ingest/begin_file",
            id=file,
            path=given.name,
            format=given.format,
            digest=hashlib.sha256(
                msgspec.json.encode((options, READERS_VERSION)) + content
            ).hexdigest(),
            bytes=hashlib.sha256(given.format.encode() + content).hexdigest(),
        )
        report = Report(given.name, given.format, file)
        batches: dict[type, list[SourceRecord[Any]]] = {Concept: [], Page: [], Paper: []}
        earlier, weight = self._predecessors(given, file, opened), 0
        try:
            for source in _sources(given, file, opened["edition"], report):
                batches[type(source.record)].append(source)
                weight += _weight(source.record)
                if weight >= BATCH_WEIGHT:
                    self._flush(batches, earlier, report)
                    weight = 0
        except InputError as error:
            report.error = str(error)
        self._flush(batches, earlier, report)
        self._papers.wait()
        if report.outcomes["new"] >= RESAMPLE_RECORDS:
            with suppress(ServerError):  # it only saves time, and a server may keep it for admins
                self._graph.write("ingest/resample")
        if not (report.records or report.error or report.may_be_empty):
            report.is_empty = not report.outcomes
            report.error = f"{given.name} gave no records (read as {given.format})."
        if report.records or not opened["is_new"]:
            self._graph.write(
                "ingest/finish_file", id=file, finished=not report.error, papers=report.papers
            )
        else:
            self._graph.write("ingest/delete_files", files=[file])
        return report

    def files_within(self, paths: Sequence[Path]) -> dict[int, str]:
        """Return the id and path of these files, and of those in these folders and archives."""
        imported = self._graph.read("ingest/files")
        chosen: dict[int, str] = {}
        for path in paths:
            spellings = (path.absolute(), path.resolve())
            within = [f for f in imported if any(map(Path(f["path"]).is_relative_to, spellings))]
            if not within:
                raise NotFoundError(f"{path} was not imported. `kg status` lists the files.")
            chosen |= {file["id"]: file["path"] for file in within}
        return chosen

    def remove(self, files: Collection[int]) -> None:
        """Take out what only these files brought."""
        # The saved models have learned from these files, so an update will not do.
        touch(self._graph, "removals")
        self._changes.announce("orphans")
        self._graph.write("ingest/mark_removed", files=list(files))
        self._finish_removals()

    def reconsider(self, staying: Sequence[Correction], withdrawn: Sequence[Correction]) -> None:
        """Call this before the log changes. `settle` then applies it to papers and names."""
        self.release()
        self._changes.announce("papers")
        if freed := [each for each in withdrawn if each.kind == "paper" and each.things]:
            on_papers = [each for each in staying if each.kind == "paper"]
            correct_papers(self._graph, self._papers, on_papers, freed)

    def release(self) -> None:
        """Bring the papers outside the scope into sight, until `settle`."""
        if self._must_release and ("scope" in self._changes or self._graph.holds("ExcludedPaper")):
            self._changes.announce("scope")
            release_papers(self._graph)
        self._must_release = False

    def rescope(self, only_narrows: bool) -> None:
        """Call this before the log changes the scope. To narrow it, none need be brought back."""
        if only_narrows and not self._changes:
            self._must_release = False
        self.release()
        self._changes.announce("scope")

    def settle(self) -> None:
        changes, graph = self._changes, self._graph
        if not changes:
            return
        with step("Linking"):
            self._reinstate_concepts()
            if "headings" in changes and graph.read("ingest/has_unsure_subjects")[0]["found"]:
                changes.announce("subjects")
            self._relink_subjects()
            if "vocabulary" in changes:
                graph.write("ingest/link_concepts")
            if "pages" in changes:
                for query in ("link_redirects", "link_pages"):
                    graph.write(f"ingest/{query}", titles=self._titles)
                self._titles = []
            if "pages" in changes or graph.holds("Page"):
                graph.write("discovery/describe")
            if "papers" in changes or "orphans" in changes:
                correct_papers(graph, self._papers, in_force(read_log(graph, "paper")))
                follow_papers(graph)
                link_citations(graph)
                resolve_entities(graph)
                graph.drain("ingest/delete_orphans")
                graph.write("ingest/record_heading_files")
            apply_corrections(graph)
            hold_papers(graph)
            changes.settle_all()
            self._must_release = True

    def _predecessors(self, given: Input, file: int, opened: Row) -> dict[int, Predecessor]:
        """It takes a first reading to know which of a changed file's records have gone."""
        if opened["is_new"] or opened["is_repeat"] or given.holds != "papers":
            return {}
        rows = self._graph.stream("ingest/papers_of_file", file=file)
        stored = (c for row in rows for c in decode(row["sources"], Paper) if c.file == file)

        def sources() -> Iterator[SourceRecord[Paper]]:
            with suppress(InputError):  # the second reading reports it
                unheard = Report(given.name, given.format, is_quiet=True)
                yield from _sources(given, file, opened["edition"], unheard)

        return find_predecessors(stored, sources(), opened["same_bytes_since"])

    def _reinstate_concepts(self) -> None:
        """Files go on naming the concepts that people merged or rejected. `settle` retires them."""
        self.release()
        if self._graph.holds("RetiredConcept"):
            self._changes.announce("corrections")
            reinstate_concepts(self._graph)

    def _flush(
        self,
        batches: dict[type, list[SourceRecord[Any]]],
        earlier: dict[int, Predecessor],
        report: Report,
    ) -> None:
        if batches[Concept]:
            report.outcomes += CONCEPTS.add(self._graph, self._changes, batches[Concept])
        if batches[Page]:
            if self._titles is not None:
                self._titles += [own_id(source.record) for source in batches[Page]]
                self._titles = self._titles if len(self._titles) <= FEW_PAGES else None
            report.outcomes += PAGES.add(self._graph, self._changes, batches[Page])
        if batches[Paper]:
            self._papers.add(batches[Paper], earlier, report)
        for batch in batches.values():
            batch.clear()

    def _relink_subjects(self) -> None:
        if "subjects" in self._changes:
            with step("Linking subjects"):
                self._papers.refresh()
            self._changes.settle("subjects")

    def _finish_removals(self) -> None:
        files = [file["id"] for file in self._graph.read("ingest/files") if file["removed"]]
        if not files:
            return
        with step("Removing"):
            self._reinstate_concepts()
            CONCEPTS.remove(self._graph, self._changes, files)
            self._titles = None
            PAGES.remove(self._graph, self._changes, files)
            # Shared nodes hold names, ids and affiliations from any file: build them anew.
            self._graph.write("ingest/delete_shared_nodes", files=files)
            self._papers.refresh(without=files)
            self._changes.settle("subjects")
            self._graph.write("ingest/delete_files", files=files)


def _sources(given: Input, file: int, edition: int, report: Report) -> Iterator[SourceRecord[Any]]:
    id_maker, row = IdMaker(), 0
    for item in track(given.read(), f"Importing {Path(given.name).name}"):
        if isinstance(item, Unused):
            report.note_unused(item)
            continue
        if isinstance(item, Note):
            report.notes.append(item.text)
            report.may_be_empty |= item.excuses_emptiness
            continue
        row += 1
        if isinstance(item, Skipped):
            report.skip(item)
        elif any(len(id) > LONGEST_ID for id in _ids(item)):
            report.skip(Skipped(f"record {row}", f"an id is over {LONGEST_ID:,} characters long"))
        elif isinstance(item, Paper):
            report.observe(item)
            yield SourceRecord(file, edition, id_maker.identified(item), row)
        else:
            yield SourceRecord[Any](file, edition, item)


def _ids(record: Record) -> Iterable[str]:
    if not isinstance(record, Paper):
        return [own_id(record)]
    institutions = [i for author in record.authors for i in author.institutions]
    parts = (*record.authors, *institutions, *record.subjects, record.venue)
    return [*record.ids.values(), *(part.id for part in parts if part)]


def _weight(record: Record) -> int:
    """About how many nodes and edges' worth of the server's heap its transaction takes."""
    if isinstance(record, Paper):
        lists = (record.authors, record.subjects, record.references, record.cited_works)
        return 5 + len(record.abstract) // 50 + sum(map(len, lists))
    return 10 + len(record.links) // 2 if isinstance(record, Page) else 20


def _file_id(name: str) -> int:
    # Small enough to store on every subject edge, and the same in any order of import.
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:6])


def _content_digests(files: Iterable[Path]) -> bytes:
    digests = []
    for path in files:
        with path.open("rb") as file:
            digests.append(hashlib.file_digest(file, "sha256").digest())
    return b"".join(digests)
