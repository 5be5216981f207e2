"""Decides which records are one paper."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count, islice, product

import msgspec
from msgspec.structs import replace

from kg.importers.records import Paper
from kg.ingest import keys
from kg.ingest.duplicates import MOST_COMPARED, keys_of, versions_of, why_apart
from kg.ingest.likeness import Titles, are_different_works, compare_titles
from kg.ingest.merging import merged
from kg.ingest.revisions import Predecessor
from kg.ingest.shared_ids import MADE_UP, bare, nearness, suffixed
from kg.ingest.source_records import SourceRecord, in_order, own_id, with_source


@dataclass(eq=False)
class Group:
    """The source records of one paper. `stored` holds the digests of the nodes it replaces."""

    id: str
    sources: list[SourceRecord[Paper]]
    stored: dict[str, str | None] = field(default_factory=dict)
    changed: bool = False
    absorbed_by: "Group | None" = None
    age: int = field(default_factory=count().__next__)  # breaks ties: the earlier row wins
    paper: Paper = field(init=False)
    versions: list[Paper] = field(init=False)
    keys: set[str] = field(init=False)  # by which its duplicates find it

    def __post_init__(self) -> None:
        self.set_sources(self.sources)

    def set_sources(self, sources: list[SourceRecord[Paper]]) -> None:
        self.sources = sources
        self.paper = merged(sources)
        self.versions = versions_of(self.paper, [source.record for source in sources])
        self.keys = {key for version in self.versions for key in keys_of(version).values()}

    @property
    def ids(self) -> set[str]:
        ids = {self.id}
        for source in self.sources:
            ids.update(source.record.ids.values())
        return ids

    @property
    def shared_ids(self) -> list[str]:
        """Return the bare forms of its ids that have a suffix."""
        return sorted({bare(id) for id in self.ids if id != bare(id)})

    @property
    def files(self) -> set[int]:
        """Return the files that describe the paper, and do not only annotate it."""
        return {source.file for source in self.sources if not source.record.partial}

    @property
    def survivor(self) -> "Group":
        return self.absorbed_by.survivor if self.absorbed_by else self


class Groups:
    """The papers that new source records join: by a shared id, or else by what they say."""

    def __init__(self, known: Iterable[Group] = (), paths: Mapping[int, str] | None = None) -> None:
        self._all = list(known)
        self._paths = paths or {}
        self._by_id: defaultdict[str, dict[str, Group]] = defaultdict(dict)  # bare, then spelled
        self._by_id_and_title: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        self._by_key: defaultdict[str, dict[Group, None]] = defaultdict(dict)
        for group in self._all:
            self._index(group)

    def changed(self) -> list[Group]:
        return [group for group in self._all if group.changed and not group.absorbed_by]

    def find(self, paper: Paper) -> Group | None:
        """Return the paper that this record would join."""
        source, sharing = self._spelled(SourceRecord(0, 0, paper), set())
        found: list[Group | None] = [*sharing] or [self.twin(Group("", [source]))]
        return min((g for g in found if g and not g.paper.partial), key=_seniority, default=None)

    def add(
        self, source: SourceRecord[Paper], old: Predecessor | None = None
    ) -> tuple[Group, bool]:
        """Return the record's group, and whether the record made a new paper of it."""
        heir = old and self._by_id[bare(own_id(old.source.record))].get(own_id(old.source.record))
        if old and heir and old.source in (heir := heir.survivor).sources:
            source, sharing = self._spelled(old.succeeded_by(source), {heir})
            heir.set_sources(
                with_source([each for each in heir.sources if each != old.source], source)
            )
            heir.changed = True
        else:
            source, sharing = self._spelled(source, set())
        is_new = not source.record.partial and all(group.paper.partial for group in sharing)
        if sharing:
            group = _unite(sharing)
            sources = with_source(group.sources, source)
            if sources != group.sources:
                group.set_sources(sources)
                group.changed = True
        else:
            group = Group(own_id(source.record), [source], changed=True)
            self._all.append(group)
        while group.changed and (twin := self.twin(group)):
            group, is_new = _unite({group, twin}), False
        if is_new:
            self._take_annotations(group, source)
        self._index(group)
        return group, is_new

    def _spelled(
        self, source: SourceRecord[Paper], known: set[Group]
    ) -> tuple[SourceRecord[Paper], set[Group]]:
        """Return the record with its ids as the groups spell them, and the groups that it joins.

        An id that only other works hold gets a suffix.
        """
        paper, ids, sharing = source.record, dict(source.record.ids), set(known)
        for kind, id in paper.ids.items():
            if not (holders := self._by_id.get(bare(id))):
                continue
            fits = []
            for spelling in self._candidates(bare(id), paper.title):
                group = holders[spelling].survivor
                titles = Titles.SAME if group in known else _fit(source, kind, group)
                if titles is not None:
                    near = nearness(source.file, group.files, self._paths)
                    fits.append((group in known, titles, near, spelling == id, spelling))
            if fits:
                ids[kind] = max(fits)[-1]
                sharing.add(holders[ids[kind]].survivor)
            elif id in holders:
                ids[kind] = suffixed(id, paper, holders)
        if ids != paper.ids:
            source = replace(source, record=replace(paper, ids=ids))
        return source, sharing

    def _candidates(self, id: str, title: str) -> list[str]:
        """Return the spellings of a bare id. Of very many, only the first and the namesakes."""
        holders = self._by_id[id]
        if len(holders) <= MOST_COMPARED or not title:
            return list(holders)
        namesakes = self._by_id_and_title[id, keys.name_key(title)]
        return [*islice(holders, 1), *namesakes[-MOST_COMPARED:]]

    def _take_annotations(self, group: Group, source: SourceRecord[Paper]) -> None:
        """Take back the rows that came before this paper and went to another work with its id."""
        id = own_id(source.record)
        for spelling in self._candidates(bare(id), source.record.title):
            other = self._by_id[bare(id)][spelling].survivor
            taken = [
                each
                for each in other.sources
                if each.record.partial
                and own_id(each.record) == spelling
                and nearness(each.file, group.files, self._paths)
                > nearness(each.file, other.files, self._paths)
            ]
            if taken and other.files:
                other.set_sources([each for each in other.sources if each not in taken])
                other.changed = True
                moved = [
                    replace(each, record=replace(each.record, ids={"id": id})) for each in taken
                ]
                group.set_sources(in_order(group.sources + moved))

    def _index(self, group: Group) -> None:
        for id in group.ids:
            holders = self._by_id[bare(id)]
            if id != bare(id) and id not in holders:
                self._by_id_and_title[bare(id), keys.name_key(group.paper.title)].append(id)
            holders[id] = group
        for key in group.keys:
            self._by_key[key][group] = None

    def twin(self, group: Group) -> Group | None:
        """Return another paper that is the same work, though no id says so."""
        candidates = {
            other.survivor
            for key in group.keys
            for other in islice(reversed(self._by_key.get(key, {})), MOST_COMPARED)
        }
        twins = [
            other
            for other in candidates - {group}
            if any(why_apart(*pair) == "" for pair in product(group.versions, other.versions))
        ]
        return min(
            twins, key=lambda twin: (twin.paper.page != group.paper.page, twin.id), default=None
        )


class IdMaker:
    """Gives the records of one file that have no id the same ids at every import."""

    def __init__(self) -> None:
        self._variants: defaultdict[str, list[str]] = defaultdict(list)

    def identified(self, paper: Paper) -> Paper:
        if paper.ids:
            return paper
        # Without what an indexer or a database adds later, so that an edited file updates.
        authors = [author.name for author in paper.authors]
        venue = paper.venue.name if paper.venue else ""
        core = (paper.title, paper.abstract, paper.year, authors, venue, paper.volume, paper.page)
        base = keys.digest(msgspec.json.encode(core))
        whole = keys.digest(msgspec.json.encode(paper))
        variants = self._variants[base]
        if whole not in variants:
            variants.append(whole)
        suffix = f"-{place + 1}" if (place := variants.index(whole)) else ""
        return replace(paper, ids={MADE_UP: f"{MADE_UP}:{base}{suffix}"})


def regroup(id: str, sources: list[SourceRecord[Paper]]) -> list[Group]:
    """Return the papers that these source records make on their own. The first keeps `id`."""
    groups = Groups()
    for source in sources:
        groups.add(source)
    parts = sorted(groups.changed(), key=lambda part: (id not in part.ids, part.paper.partial))
    if parts:
        parts[0].id = id
    return parts


def _unite(groups: set[Group]) -> Group:
    """Merge the papers into the one that was imported first, which keeps its id."""
    first, *others = sorted(groups, key=_seniority)
    for other in others:
        first.set_sources(in_order(first.sources + other.sources))
        first.stored |= other.stored
        first.changed = True
        other.absorbed_by = first
    return first


def _seniority(group: Group) -> tuple[bool, bool, int, int]:
    return group.paper.partial, not group.stored, group.sources[0].edition, group.age


def _fit(source: SourceRecord[Paper], kind: str, group: Group) -> Titles | None:
    """Return how well a record fits a group with one of its ids, or None for another work."""
    paper = source.record
    pmids = {bare(id) for each in group.sources if (id := each.record.ids.get("pmid"))}
    if pmids and "pmid" in paper.ids and bare(paper.ids["pmid"]) not in pmids:
        return None  # PubMed deletes its duplicates
    best, is_contradicted = Titles.UNLIKE, False
    for other in group.sources:
        in_one_file = (other.file, other.edition) == (source.file, source.edition)
        if are_different_works(paper, other.record, kind, in_one_file and other.row != source.row):
            is_contradicted = True
        elif paper.title and other.record.title:
            best = max(best, compare_titles(paper.title, other.record.title))
    return None if is_contradicted and best < Titles.SAME else best
