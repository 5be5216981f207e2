"""Joins mentions into people: by their ids, and then by the chance that they are one person."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain, product
from typing import NamedTuple

from kg.importers.identifiers import OPENALEX
from kg.ingest.entities.clusters import LEAST_DOUBT, Clusters, Pair, distinct_ids
from kg.ingest.entities.mentions import Mention, Name, can_be_one, pooled
from kg.ingest.entities.namesakes import (
    blocks_of,
    features_of,
    name_suffices,
    pairs_of,
    shared_coauthors,
)
from kg.ingest.entities.overrides import Overrides
from kg.ingest.entities.variants import are_related, variant_pairs
from kg.ingest.entities.weights import Weights, shipped_weights
from kg.ingest.keys import person_key
from kg.ingest.paper_rows import ORCID
from kg.text.people import is_organisation

LEAST_CHANCE = 0.85
# Two ids of one database, and the evidence of many papers together, ask for more.
_LEAST_CHANCE_AGAINST_IDS = 0.99
_LEAST_POOLED_CHANCE = 0.9


class Person(NamedTuple):
    """An author's node. `mentions` are places in the list that was resolved."""

    id: str
    name: str
    orcid: str
    aliases: list[str]
    mentions: list[int]
    doubt: str


def resolve_authors(
    mentions: Sequence[Mention],
    overrides: Overrides,
    weights: Weights | None = None,
    among: int = 0,
) -> list[Person]:
    """Return the people. `among` counts the corpus's mentions, if these are only a part of them."""
    clusters = Clusters([m.anchors if overrides.anchors else () for m in mentions], overrides)
    joiner = _Joiner(mentions, clusters, weights or shipped_weights("namesakes"), among)
    ids = ((id, item) for item, m in enumerate(mentions) for id in (*m.ids, m.orcid) if id)

    def share_a_name(one: list[int], other: list[int]) -> bool:
        """Refuse a row with another person's id. A merge may have brought several names."""
        pairs = chain(((a, other[0]) for a in one), ((one[0], b) for b in other))
        return any(are_related(mentions[a].name, mentions[b].name) for a, b in pairs)

    clusters.join_alike(ids, share_a_name)
    for block in blocks_of(mentions):
        joiner.join_block(block)
    joiner.join_variants()
    return _people(clusters, mentions, joiner.doubts)


class _Joiner:
    def __init__(
        self, mentions: Sequence[Mention], clusters: Clusters, weights: Weights, among: int
    ) -> None:
        self._mentions, self._clusters, self._weights = mentions, clusters, weights
        self._among = among or len(mentions)
        self.doubts: list[Pair] = []

    def join_block(self, block: list[int]) -> None:
        """Compare the mentions, and then the people that those make."""
        mentions, of = self._mentions, self._clusters.of
        first = mentions[block[0]]
        if not first.name.given and (
            is_organisation(first.author.name) or first.name.family.isascii()
        ):
            # Nothing but the name tells one organisation from the next.
            self._clusters.join_alike(((0, item) for item in block), partial(self._fit, 0))
            return
        pairs = ((a, b) for a, b in pairs_of(mentions, block) if of[a] is not of[b])
        self._join([(self._chance(mentions[a], mentions[b]), a, b) for a, b in pairs], LEAST_CHANCE)
        if len(firsts := sorted({of[item][0] for item in block})) > 1:
            people = [self._pooled(item) for item in firsts]
            found = [
                (self._chance(people[a], people[b]), firsts[a], firsts[b])
                for a, b in pairs_of(people, range(len(people)))
            ]
            self._join(found, _LEAST_POOLED_CHANCE)
            self._doubt(found)

    def join_variants(self) -> None:
        """Join names that do not fit, where co-authors and institution agree."""
        bearers = defaultdict(set)
        for item, mention in enumerate(self._mentions):
            bearers[mention.name].add(self._clusters.of[item][0])
        found = []
        for names in variant_pairs(bearers):
            ours, theirs = ([(i, self._pooled(i)) for i in sorted(bearers[n])] for n in names)
            found += [(_signs(names, x, y), a, b) for a, x in ours for b, y in theirs]
        self._join(found, 1, is_variant=True)
        self._doubt(found)

    def _chance(self, one: Mention, other: Mention) -> float:
        chance = self._weights.chance(features_of(one, other))
        if chance < _LEAST_CHANCE_AGAINST_IDS and name_suffices(one, other, self._among):
            # A rare name in full outweighs ids, if anything else speaks for it.
            is_sure = chance >= LEAST_CHANCE and one.name.is_spelled_out
            return _LEAST_CHANCE_AGAINST_IDS if is_sure else max(chance, LEAST_CHANCE)
        return chance

    def _pooled(self, item: int) -> Mention:
        return pooled([self._mentions[each] for each in self._clusters.of[item]])

    def _join(self, pairs: Iterable[Pair], least: float, is_variant: bool = False) -> None:
        asked = set()
        for chance, *items in sorted((p for p in pairs if p[0] >= least), key=lambda p: -p[0]):
            one, other = (self._clusters.of[item][0] for item in items)
            if (one, other) not in asked:
                asked.add((one, other))
                self._clusters.join(one, other, partial(self._fit, chance, is_variant=is_variant))

    def _doubt(self, pairs: Iterable[Pair]) -> None:
        of = self._clusters.of
        for chance, one, other in pairs:
            if chance >= LEAST_DOUBT and self._fit(1, of[one], of[other], is_variant=True):
                # Two ids speak against it as much as they raise the chance that is asked for.
                has_ids = not self._fit(LEAST_CHANCE, of[one], of[other], is_variant=True)
                self.doubts.append(
                    (chance / (chance + (1 - chance) * (1 + 16 * has_ids)), one, other)
                )

    def _fit(
        self, chance: float, one: list[int], other: list[int], is_variant: bool = False
    ) -> bool:
        ours, theirs = ([self._mentions[item] for item in cluster] for cluster in (one, other))
        if any(m.orcid for m in ours) and any(m.orcid for m in theirs):
            return False
        vendors = [{_vendor(id) for m in own for id in m.ids} for own in (ours, theirs)]
        if chance < _LEAST_CHANCE_AGAINST_IDS and vendors[0] & vendors[1]:
            return False
        if chance and not {m.paper for m in ours}.isdisjoint(m.paper for m in theirs):
            return False
        pairs = product(_usual_names(ours), _usual_names(theirs))
        return is_variant or all(can_be_one(a, b) or a.block != b.block for a, b in pairs)


def _signs(names: tuple[Name, Name], one: Mention, other: Mention) -> float:
    """Return 1 where two signs agree on the bearers of two variants, and else a rough chance."""
    is_common = any(name.is_one_syllable for name in names)
    is_full = all(name.is_spelled_out for name in names) and not is_common
    short, long = sorted(({*name.words} for name in names), key=len)
    coauthors = shared_coauthors(one, other)
    signs = min(coauthors, 1 if one.workplaces and other.workplaces else 2)
    signs += bool(one.workplaces & other.workplaces) + (is_full and short <= long)
    signs -= is_common and coauthors < 2
    return 1 if signs > 1 else (signs + is_full) / 4


def _vendor(id: str) -> str:
    return OPENALEX if id.startswith(OPENALEX) else id.partition(":")[0] * (":" in id)


def _usual_names(own: Sequence[Mention]) -> set[Name]:
    """Return the commonest name in full and those that fit it, which leaves out the slips."""
    uses = Counter(m.name for m in own)
    usual = max(uses, key=lambda name: (name.is_spelled_out, uses[name], len(name.words), name))
    return {name for name in uses if can_be_one(name, usual)}


def _fullness(name: str) -> tuple[object, ...]:
    """Rank a name by its letters, so that a stray apostrophe or full stop does not win."""
    is_clean = not re.search(r"',|[a-z]{3}\.", name)
    return not name.isupper(), sum(map(str.isalpha, name)), is_clean, len(name), name


def _people(clusters: Clusters, mentions: Sequence[Mention], doubts: list[Pair]) -> list[Person]:
    people, groups = [], clusters.groups()
    for group in groups:
        own = [mentions[item] for item in group]
        leading = [mentions[item] for item in clusters.leading(group)]
        usual = _usual_names(leading)
        # Of several spellings, the same one wins in any order: the fullest.
        printed = (m.author.name for m in leading if m.name in usual)
        name = max(printed, key=_fullness)
        orcid = min((m.orcid for m in leading if m.orcid), default="")
        given = [id for m in leading for id in m.ids]
        id = min(given) if given else ORCID + orcid if orcid else f"name:{person_key(name)}"
        orcid = orcid or min((m.orcid for m in own if m.orcid), default="")
        aliases = sorted({id for m in own for id in (*m.ids, m.stated_id)})
        people.append(Person(id, clusters.given_name(group) or name, orcid, aliases, group, ""))
    sizes = [*map(len, groups)]
    ids = distinct_ids(
        [person.id for person in people],
        sizes,
        [mentions[person.mentions[0]].context.ids[0] for person in people],
    )
    taken = set(ids)
    return [
        person._replace(id=id, aliases=[a for a in person.aliases if a not in taken], doubt=own)
        for id, person, own in zip(ids, people, clusters.doubts(ids, doubts, sizes), strict=True)
    ]
