"""Decides which records are one paper."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count, islice

import msgspec
from msgspec.structs import replace

from kg.importers.records import Paper
from kg.ingest import keys
from kg.ingest.claims import Claim, in_order, own_id, with_claim
from kg.ingest.merging import merged
from kg.ingest.revisions import Predecessor
from kg.ingest.shared_ids import MADE_UP, bare, nearness, suffixed
from kg.ingest.works import Titles, are_different_works, compare_titles

# Beyond so many works with one id, a record is compared with the first and its own namesakes.
_MOST_COMPARED = 50


@dataclass(eq=False)
class Group:
    """The claims about one paper. `stored` holds the digests of the nodes that it replaces."""

    id: str
    claims: list[Claim[Paper]]
    stored: dict[str, str | None] = field(default_factory=dict)
    changed: bool = False
    absorbed_by: "Group | None" = None
    age: int = field(default_factory=count().__next__)  # breaks ties: the earlier row wins
    paper: Paper = field(init=False)
    title_key: str | None = field(init=False)

    def __post_init__(self) -> None:
        self.set_claims(self.claims)

    def set_claims(self, claims: list[Claim[Paper]]) -> None:
        self.claims = claims
        self.paper = merged(claims)
        self.title_key = title_key_of(self.paper)

    @property
    def ids(self) -> set[str]:
        ids = {self.id}
        for claim in self.claims:
            ids.update(claim.record.ids.values())
        return ids

    @property
    def shared_ids(self) -> list[str]:
        """The bare forms of its ids that have a suffix."""
        return sorted({bare(id) for id in self.ids if id != bare(id)})

    @property
    def files(self) -> set[int]:
        """Those that describe the paper, and do not only annotate it."""
        return {claim.file for claim in self.claims if not claim.record.partial}

    @property
    def survivor(self) -> "Group":
        return self.absorbed_by.survivor if self.absorbed_by else self


class Groups:
    """Groups that new claims join: by a shared id, else by title, year and first author."""

    def __init__(self, known: Iterable[Group] = (), paths: Mapping[int, str] | None = None) -> None:
        self._all = list(known)
        self._paths = paths or {}
        self._by_id: defaultdict[str, dict[str, Group]] = defaultdict(dict)  # bare, then spelled
        self._by_id_and_title: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        # By the kinds of their ids too, so that thousands of namesakes are passed over at once.
        self._by_title: defaultdict[str, defaultdict[frozenset[str], dict[Group, None]]]
        self._by_title = defaultdict(lambda: defaultdict(dict))
        for group in self._all:
            self._index(group)

    def changed(self) -> list[Group]:
        return [group for group in self._all if group.changed and not group.absorbed_by]

    def find(self, paper: Paper) -> Group | None:
        """The paper that this record would join."""
        claim, sharing = self._spelled(Claim(0, 0, paper), set())
        found: list[Group | None] = [*sharing] or [self._twin(Group("", [claim]))]
        return min((g for g in found if g and not g.paper.partial), key=_seniority, default=None)

    def add(self, claim: Claim[Paper], old: Predecessor | None = None) -> tuple[Group, bool]:
        """The claim's group, and whether the claim made a new paper of it."""
        heir = old and self._by_id[bare(own_id(old.claim.record))].get(own_id(old.claim.record))
        if old and heir and old.claim in (heir := heir.survivor).claims:
            claim, sharing = self._spelled(old.succeeded_by(claim), {heir})
            heir.set_claims(with_claim([each for each in heir.claims if each != old.claim], claim))
            heir.changed = True
        else:
            claim, sharing = self._spelled(claim, set())
        is_new = not claim.record.partial and all(group.paper.partial for group in sharing)
        if sharing:
            group = _unite(sharing)
            claims = with_claim(group.claims, claim)
            if claims != group.claims:
                group.set_claims(claims)
                group.changed = True
        else:
            group = Group(own_id(claim.record), [claim], changed=True)
            self._all.append(group)
        if group.changed and (twin := self._twin(group)):
            group, is_new = _unite({group, twin}), False
        if is_new:
            self._take_annotations(group, claim)
        self._index(group)
        return group, is_new

    def _spelled(self, claim: Claim[Paper], known: set[Group]) -> tuple[Claim[Paper], set[Group]]:
        """The groups that the claim joins by its ids, and the claim with their spelling of those.

        An id that only other works hold gets a suffix.
        """
        paper, ids, sharing = claim.record, dict(claim.record.ids), set(known)
        for kind, id in paper.ids.items():
            if not (holders := self._by_id.get(bare(id))):
                continue
            fits = []
            for spelling in self._candidates(bare(id), paper.title):
                group = holders[spelling].survivor
                titles = Titles.SAME if group in known else _fit(claim, kind, group)
                if titles is not None:
                    near = nearness(claim.file, group.files, self._paths)
                    fits.append((group in known, titles, near, spelling == id, spelling))
            if fits:
                ids[kind] = max(fits)[-1]
                sharing.add(holders[ids[kind]].survivor)
            elif id in holders:
                ids[kind] = suffixed(id, paper, holders)
        if ids != paper.ids:
            claim = replace(claim, record=replace(paper, ids=ids))
        return claim, sharing

    def _candidates(self, id: str, title: str) -> list[str]:
        """Spellings of a bare id."""
        holders = self._by_id[id]
        if len(holders) <= _MOST_COMPARED or not title:
            return list(holders)
        namesakes = self._by_id_and_title[id, keys.name_key(title)]
        return [*islice(holders, 1), *namesakes[-_MOST_COMPARED:]]

    def _take_annotations(self, group: Group, claim: Claim[Paper]) -> None:
        """Rows that came before this paper have gone to another work with its id."""
        id = own_id(claim.record)
        for spelling in self._candidates(bare(id), claim.record.title):
            other = self._by_id[bare(id)][spelling].survivor
            taken = [
                each
                for each in other.claims
                if each.record.partial
                and own_id(each.record) == spelling
                and nearness(each.file, group.files, self._paths)
                > nearness(each.file, other.files, self._paths)
            ]
            if taken and other.files:
                other.set_claims([each for each in other.claims if each not in taken])
                other.changed = True
                moved = [
                    replace(each, record=replace(each.record, ids={"id": id})) for each in taken
                ]
                group.set_claims(in_order(group.claims + moved))

    def _index(self, group: Group) -> None:
        for id in group.ids:
            holders = self._by_id[bare(id)]
            if id != bare(id) and id not in holders:
                self._by_id_and_title[bare(id), keys.name_key(group.paper.title)].append(id)
            holders[id] = group
        if group.title_key:
            self._by_title[group.title_key][frozenset(_ids_by_kind(group))][group] = None

    def _twin(self, group: Group) -> Group | None:
        if group.title_key not in self._by_title:
            return None
        own_kinds = _ids_by_kind(group)
        twins = [
            other
            for kinds, others in self._by_title[group.title_key or ""].items()
            if kinds.isdisjoint(own_kinds)  # two ids of one kind are two papers
            for other in others
            if other is not group
            and not other.absorbed_by
            and other.title_key == group.title_key
            and not _disagree(group, other)
        ]
        return min(twins, key=lambda twin: twin.id, default=None)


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


def title_key_of(paper: Paper) -> str | None:
    if paper.partial or not paper.authors:
        return None
    return keys.title_key(paper.title, paper.year, paper.authors[0].name)


def regroup(id: str, claims: list[Claim[Paper]]) -> list[Group]:
    """The papers that these claims make on their own. The first keeps `id`."""
    groups = Groups()
    for claim in claims:
        groups.add(claim)
    parts = sorted(groups.changed(), key=lambda part: (id not in part.ids, part.paper.partial))
    if parts:
        parts[0].id = id
    return parts


def _unite(groups: set[Group]) -> Group:
    """The paper that was imported first takes in the others, and keeps its id."""
    first, *others = sorted(groups, key=_seniority)
    for other in others:
        first.set_claims(in_order(first.claims + other.claims))
        first.stored |= other.stored
        first.changed = True
        other.absorbed_by = first
    return first


def _seniority(group: Group) -> tuple[bool, bool, int, int]:
    return group.paper.partial, not group.stored, group.claims[0].edition, group.age


def _fit(claim: Claim[Paper], kind: str, group: Group) -> Titles | None:
    """How well a record fits a group that has one of its ids. None if it is another work."""
    paper = claim.record
    pmids = {bare(id) for each in group.claims if (id := each.record.ids.get("pmid"))}
    if pmids and "pmid" in paper.ids and bare(paper.ids["pmid"]) not in pmids:
        return None  # PubMed deletes its duplicates
    best, is_contradicted = Titles.UNLIKE, False
    for other in group.claims:
        in_one_file = (other.file, other.edition) == (claim.file, claim.edition)
        if are_different_works(paper, other.record, kind, in_one_file and other.row != claim.row):
            is_contradicted = True
        elif paper.title and other.record.title:
            best = max(best, compare_titles(paper.title, other.record.title))
    return None if is_contradicted and best < Titles.SAME else best


def _disagree(one: Group, other: Group) -> bool:
    ids, other_ids = _ids_by_kind(one), _ids_by_kind(other)
    if any(ids[kind].isdisjoint(other_ids[kind]) for kind in ids.keys() & other_ids.keys()):
        return True
    a, b = one.paper, other.paper
    details = (
        (keys.initial(a.authors[0].name), keys.initial(b.authors[0].name)),
        (keys.number(a.volume), keys.number(b.volume)),
        (keys.number(a.page), keys.number(b.page)),
    )
    return any(mine and theirs and mine != theirs for mine, theirs in details)


def _ids_by_kind(group: Group) -> dict[str, set[str]]:
    ids = defaultdict(set)
    for claim in group.claims:
        for kind, id in claim.record.ids.items():
            if kind != MADE_UP:
                ids[kind].add(id)
    return ids
