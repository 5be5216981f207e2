"""Writes papers, each batch in one transaction."""

from collections import defaultdict, deque
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from itertools import product
from typing import NamedTuple

from kg.graph.connection import Graph, Row
from kg.importers.records import Paper
from kg.ingest.changes import Changes
from kg.ingest.duplicates import MOST_COMPARED, keys_of, why_apart
from kg.ingest.identity import Group, Groups, regroup
from kg.ingest.paper_batch import PaperBatch
from kg.ingest.paper_rows import paper_row
from kg.ingest.report import Report
from kg.ingest.revisions import Predecessor
from kg.ingest.shared_ids import bare
from kg.ingest.source_records import SourceRecord, decode, distinct, origin
from kg.ingest.subjects import SubjectIndex

REFRESH_BATCH = 2_000


class _Flight(NamedTuple):
    """A batch that has been sent and may not have committed yet."""

    ids: set[str]
    groups: list[Group]
    batch: PaperBatch
    committed: Future[None]

    def may_hold(self, papers: Mapping[str, list[Paper]]) -> bool:
        """Tell whether one of these papers, listed by key, may be a duplicate of one of its own."""
        return any(
            why_apart(paper, version) is not None
            for group in self.groups
            for key in group.keys & papers.keys()
            for paper, version in product(papers[key][:MOST_COMPARED], group.versions)
        )


class PaperWriter:
    """One batch commits while the next is sent and a third is prepared: call `wait` at the end."""

    def __init__(self, graph: Graph, changes: Changes) -> None:
        self._graph = graph
        self._changes = changes
        self._background = ThreadPoolExecutor(2)
        self._in_flight: deque[_Flight] = deque()

    @cached_property
    def subjects(self) -> SubjectIndex:
        graph = self._graph
        return SubjectIndex(graph.stream("ingest/vocabulary") if graph.holds("Concept") else ())

    def add(
        self,
        sources: Sequence[SourceRecord[Paper]],
        earlier: Mapping[int, Predecessor],
        report: Report,
    ) -> None:
        """Count the records as new, updated or unchanged; fragments without a paper as waiting."""
        replaced = [earlier[source.row].source for source in sources if source.row in earlier]
        stored = self._stored_groups([source.record for source in (*sources, *replaced)])
        groups = Groups(stored, self._paths())
        joined = [groups.add(source, earlier.get(source.row)) for source in sources]
        altered = self._write(groups.changed())
        for group, is_new in joined:
            report.outcomes[_outcome(group.survivor, is_new, altered)] += 1
            if is_new:
                report.shared_ids += group.shared_ids[:1]

    def refresh(self, without: Collection[int] = ()) -> None:
        """Rewrite the papers that no longer follow from their records, less those of some files."""
        self.__dict__.pop("subjects", None)
        outdated: list[Group] = []
        gone: list[str] = []
        for stored in self._graph.stream("ingest/all_papers"):
            group = _group(stored)
            kept = [source for source in group.sources if source.file not in without]
            if len(kept) < len(group.sources):
                parts = regroup(group.id, kept)
                if parts:
                    parts[0].stored = group.stored
                else:
                    gone.append(group.id)
                outdated += parts
            elif not group.paper.partial and (
                paper_row(group, self.subjects).digest != stored["digest"]
            ):
                outdated.append(group)
            if len(outdated) + len(gone) >= REFRESH_BATCH:
                self._write(outdated, gone)
                outdated, gone = [], []
        self._write(outdated, gone)
        self.wait()

    def replace(self, groups: list[Group]) -> None:
        """Write papers that a correction has merged or split."""
        self._write(groups)
        self.wait()

    def wait(self, but_for: int = 0) -> None:
        """Wait until the batches are in the graph, but for the last few."""
        while len(self._in_flight) > but_for:
            self._in_flight.popleft().committed.result()

    def close(self) -> None:
        """Let the batches under way end, whatever becomes of them: they hold connections."""
        self._background.shutdown()

    def _is_in_flight(self, ids: list[str]) -> bool:
        return not all(flight.ids.isdisjoint(ids) for flight in self._in_flight)

    def _paths(self) -> dict[int, str]:
        return {file["id"]: file["path"] for file in self._graph.read("ingest/files")}

    def _stored_groups(self, papers: Sequence[Paper]) -> list[Group]:
        ids, by_key = _keys_of(papers)
        if not (self._is_in_flight(ids) or any(f.may_hold(by_key) for f in self._in_flight)):
            found = read_groups(self._graph, ids, by_key)
            if not self._is_in_flight([group.id for group in found]):
                return found
        self.wait()
        return read_groups(self._graph, ids, by_key)

    def _write(self, groups: list[Group], gone: Sequence[str] = ()) -> set[Group]:
        """Return the groups whose content, not just origin, changed."""
        if not (groups or gone):
            return set()
        rows = {g: paper_row(g, self.subjects) for g in groups if not g.paper.partial}
        altered = {g for g, row in rows.items() if g.stored != {g.id: row.digest}}
        fragments = [
            {
                "id": group.id,
                "origin": origin(group.sources),
                "shared_ids": group.shared_ids or None,
            }
            for group in groups
            if group.paper.partial
        ]
        kept = {group.id for group in rows}
        replaced = dict.fromkeys(gone) | {
            id: g.id if g in rows else None for g in groups for id in g.stored
        }
        if altered or not kept.issuperset(replaced):
            self._changes.announce("papers")
        if replaced:
            self._changes.announce("orphans")
        if self.subjects.has_grown:
            self._changes.announce("headings")
        batch = PaperBatch(list(rows.values()), fragments, replaced)
        ids = {id for group in groups for id in (*group.ids, *group.shared_ids)}
        self.wait(but_for=1)
        for flight in self._in_flight:
            flight.batch.written.wait()
        committed = self._background.submit(batch.commit, self._graph)
        self._in_flight.append(_Flight(ids, groups, batch, committed))
        return altered


def find_papers(graph: Graph, records: Sequence[Paper]) -> list[str | None]:
    """Return the id of the stored paper that each record describes."""
    groups = Groups(read_similar(graph, records))
    return [group.id if group else None for group in map(groups.find, records)]


def read_similar(graph: Graph, records: Sequence[Paper]) -> list[Group]:
    """Return the stored papers that these records could join."""
    return read_groups(graph, *_keys_of(records))


def _keys_of(papers: Sequence[Paper]) -> tuple[list[str], dict[str, list[Paper]]]:
    by_key = defaultdict(list)
    for paper in papers:
        for key in keys_of(paper).values():
            by_key[key].append(paper)
    return distinct(bare(id) for paper in papers for id in paper.ids.values()), by_key


def read_groups(graph: Graph, ids: list[str], keys: Collection[str] = ()) -> list[Group]:
    if not graph.holds("Paper", "Fragment", "ExcludedPaper"):
        return []
    return list(map(_group, graph.read("ingest/find_papers", ids=ids, keys=list(keys))))


def _group(stored: Row) -> Group:
    return Group(stored["id"], decode(stored["sources"], Paper), {stored["id"]: stored["digest"]})


def _outcome(group: Group, is_new: bool, altered: set[Group]) -> str:
    if group.paper.partial:
        return "waiting"
    return "new" if is_new else "updated" if group in altered else "unchanged"
