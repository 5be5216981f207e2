"""Decides which records are one paper."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count

import msgspec
from msgspec.structs import replace

from kg.importers.records import Paper
from kg.ingest import keys
from kg.ingest.claims import Claim, in_order, own_id, with_claim
from kg.ingest.merging import merged

# The kind of the id that kg gives a record without one. It tells no papers apart.
MADE_UP = "kg"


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
    def survivor(self) -> "Group":
        return self.absorbed_by.survivor if self.absorbed_by else self


class Groups:
    """Groups that new claims join: by a shared id, else by title, year and first author."""

    def __init__(self, known: Iterable[Group] = ()) -> None:
        self._all = list(known)
        self._by_id: dict[str, Group] = {}
        self._by_title: defaultdict[str | None, list[Group]] = defaultdict(list)
        for group in self._all:
            self._index(group)

    def changed(self) -> list[Group]:
        return [group for group in self._all if group.changed and not group.absorbed_by]

    def add(self, claim: Claim[Paper]) -> tuple[Group, bool]:
        """The claim's group, and whether the claim made a new paper of it."""
        claim = self._without_borrowed_doi(claim)
        sharing = {
            self._by_id[id].survivor for id in claim.record.ids.values() if id in self._by_id
        }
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
        self._index(group)
        return group, is_new

    def _without_borrowed_doi(self, claim: Claim[Paper]) -> Claim[Paper]:
        """A supplement's abstracts, or a review's editions, can be several papers with one DOI."""
        paper = claim.record
        holder = self._by_id.get(paper.ids.get("doi", ""))
        if not holder or own_id(paper) == paper.ids["doi"]:
            return claim
        held = _ids_by_kind(holder.survivor)
        differing = {
            kind for kind in paper.ids.keys() & held.keys() if paper.ids[kind] not in held[kind]
        }
        # PubMed deletes its duplicates. Vendors keep theirs, so there the title must differ too.
        if "pmid" not in differing and (
            differing <= {"id"} or _have_like_titles(paper, holder.survivor.paper)
        ):
            return claim
        ids = paper.ids | {"doi": f"{paper.ids['doi']} {own_id(paper)}"}
        return replace(claim, record=replace(paper, ids=ids))

    def _index(self, group: Group) -> None:
        self._by_id.update(dict.fromkeys(group.ids, group))
        if group.title_key and group not in self._by_title[group.title_key]:
            self._by_title[group.title_key].append(group)

    def _twin(self, group: Group) -> Group | None:
        twins = [
            other
            for other in self._by_title.get(group.title_key, ())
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


def renumbered(paper: Paper, holder: Paper) -> Paper | None:
    """The record under an id of its own, if its id is a row number that another paper holds."""
    if len(paper.ids.items() & holder.ids.items()) > 1 or _have_like_titles(paper, holder):
        return None
    suffix = keys.digest(keys.name_key(paper.title).encode())[:8]
    return replace(paper, ids=paper.ids | {"id": f"{paper.ids['id']}@{suffix}"})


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
    first, *others = sorted(
        groups,
        key=lambda group: (
            group.paper.partial,
            not group.stored,
            group.claims[0].edition,
            group.age,
        ),
    )
    for other in others:
        first.set_claims(in_order(first.claims + other.claims))
        first.stored |= other.stored
        first.changed = True
        other.absorbed_by = first
    return first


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


def _have_like_titles(one: Paper, other: Paper) -> bool:
    mine, theirs = set(keys.words(one.title)), set(keys.words(other.title))
    return len(mine & theirs) >= 0.7 * min(len(mine), len(theirs))
