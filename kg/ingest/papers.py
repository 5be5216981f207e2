"""Writes papers, a batch a transaction."""

from collections import Counter
from collections.abc import Collection, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property, partial

import msgspec

from kg.graph.connection import Graph, Row
from kg.importers.records import Paper
from kg.ingest.changes import Changes
from kg.ingest.claims import Claim, decode, distinct, origin
from kg.ingest.identity import Group, Groups, regroup, renumbered, title_key_of
from kg.ingest.paper_batch import PaperBatch
from kg.ingest.paper_rows import paper_row
from kg.ingest.subjects import SubjectIndex

REFRESH_BATCH = 2_000


class PaperWriter:
    """Neo4j writes one batch while the next is prepared: call `wait` after the last `add`."""

    def __init__(self, graph: Graph, changes: Changes) -> None:
        self._graph = graph
        self._changes = changes
        self._background = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._keys_in_flight: set[str | None] = set()

    @cached_property
    def subjects(self) -> SubjectIndex:
        return SubjectIndex(self._graph.stream("ingest/vocabulary"))

    def add(self, claims: Sequence[Claim[Paper]]) -> Counter[str]:
        """Count the records as new, updated or unchanged; fragments without a paper as waiting."""
        groups = Groups(self._stored_groups(claims))
        joined = [groups.add(claim) for claim in claims]
        altered = self._write(groups.changed())
        return Counter(_outcome(group.survivor, is_new, altered) for group, is_new in joined)

    def without_clashes(self, claims: Sequence[Claim[Paper]]) -> list[Claim[Paper]]:
        """Two tables may each number their rows from 1: such ids must not merge papers."""
        numbered = [claim for claim in claims if claim.record.ids.get("id", "").isdecimal()]
        titled = [claim for claim in numbered if claim.record.title]
        holders = {id: group.paper for group in self._stored_groups(titled) for id in group.ids}
        cleared = []
        for claim in claims:
            number = claim.record.ids.get("id", "")
            holder = holders.get(number) if number.isdecimal() else None
            record = holder and renumbered(claim.record, holder)
            cleared.append(msgspec.structs.replace(claim, record=record) if record else claim)
        return cleared

    def refresh(self, without: Collection[int] = ()) -> None:
        """Rewrite the papers that no longer follow from their claims, less those of some files."""
        self.__dict__.pop("subjects", None)
        outdated: list[Group] = []
        gone: list[str] = []
        for stored in self._graph.stream("ingest/all_papers"):
            group = _group(stored)
            kept = [claim for claim in group.claims if claim.file not in without]
            if len(kept) < len(group.claims):
                parts = regroup(group.id, kept)
                if parts:
                    parts[0].stored = group.stored
                else:
                    gone.append(group.id)
                outdated += parts
            elif not group.paper.partial:
                row = paper_row(group, self.subjects)
                if row["properties"]["_digest"] != stored["digest"]:
                    outdated.append(group)
            if len(outdated) + len(gone) >= REFRESH_BATCH:
                self._write(outdated, gone)
                outdated, gone = [], []
        self._write(outdated, gone)
        self.wait()

    def wait(self) -> None:
        """Until the last batch is in the graph."""
        writing, self._writing, self._keys_in_flight = self._writing, None, set()
        if writing:
            writing.result()

    def _stored_groups(self, claims: Sequence[Claim[Paper]]) -> list[Group]:
        ids = distinct(id for claim in claims for id in claim.record.ids.values())
        title_keys = distinct(filter(None, (title_key_of(claim.record) for claim in claims)))
        find = partial(self._graph.read, "ingest/find_papers", ids=ids, title_keys=title_keys)
        if self._keys_in_flight.isdisjoint(ids + title_keys):
            found = find()
            if self._keys_in_flight.isdisjoint(stored["id"] for stored in found):
                return list(map(_group, found))
        self.wait()
        return list(map(_group, find()))

    def _write(self, groups: list[Group], gone: Sequence[str] = ()) -> set[Group]:
        """Return the groups whose content, not just origin, changed."""
        if not (groups or gone):
            return set()
        rows = {g: paper_row(g, self.subjects) for g in groups if not g.paper.partial}
        altered = {g for g, row in rows.items() if g.stored != {g.id: row["properties"]["_digest"]}}
        fragments = [{"id": g.id, "origin": origin(g.claims)} for g in groups if g.paper.partial]
        kept = {group.id for group in rows}
        replaced = [*gone, *(id for group in groups for id in group.stored)]
        if altered or not kept.issuperset(replaced):
            self._changes.announce("papers")
        if replaced:
            self._changes.announce("orphans")
        if self.subjects.has_grown:
            self._changes.announce("headings")
        batch = PaperBatch(list(rows.values()), fragments, replaced)
        self.wait()
        self._keys_in_flight = {key for group in groups for key in (*group.ids, group.title_key)}
        self._writing = self._background.submit(batch.commit, self._graph)
        return altered


def _group(stored: Row) -> Group:
    return Group(stored["id"], decode(stored["claims"], Paper), {stored["id"]: stored["digest"]})


def _outcome(group: Group, is_new: bool, altered: set[Group]) -> str:
    if group.paper.partial:
        return "waiting"
    return "new" if is_new else "updated" if group in altered else "unchanged"
