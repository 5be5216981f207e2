"""Joins mentions into people: by their ids, and then by the chance that they are one person."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from kg.importers.identifiers import OPENALEX
from kg.ingest.entities.clusters import Clusters, distinct_ids
from kg.ingest.entities.mentions import Mention, can_be_one
from kg.ingest.entities.namesakes import (
    Weights,
    blocks_of,
    name_suffices,
    pairs_of,
    shipped_weights,
)
from kg.ingest.entities.overrides import Overrides
from kg.ingest.keys import person_key
from kg.ingest.paper_rows import ORCID
from kg.text.people import is_organisation

LEAST_CHANCE = 0.85
# OpenAlex often gives one person several ids. Other databases' ids are taken at their word.
_LEAST_CHANCE_AGAINST_IDS = 0.99


class Person(NamedTuple):
    """An author's node. `mentions` are places in the list that was resolved."""

    id: str
    name: str
    orcid: str
    aliases: list[str]
    mentions: list[int]


def resolve_authors(
    mentions: Sequence[Mention],
    overrides: Overrides,
    weights: Weights | None = None,
    among: int = 0,
) -> list[Person]:
    """Return the people. `among` counts the corpus's mentions, if these are only a part of them."""
    clusters = Clusters([m.anchors if overrides.anchors else () for m in mentions], overrides)
    clusters.join_alike((id, item) for item, m in enumerate(mentions) for id in m.ids)
    clusters.join_alike((m.orcid, item) for item, m in enumerate(mentions) if m.orcid)
    for block in blocks_of(mentions):
        first = mentions[block[0]]
        if not first.name.given and (
            is_organisation(first.author.name) or first.name.family.isascii()
        ):
            # Nothing but the name tells one organisation from the next.
            clusters.join_alike(((0, item) for item in block), partial(_fit, mentions, 0))
        elif _is_open(block, mentions, clusters) and (pairs := list(pairs_of(mentions, block))):
            chances = (weights or shipped_weights()).chances(np.array([p[2] for p in pairs], float))
            for at in np.flatnonzero(chances < LEAST_CHANCE):
                if name_suffices(
                    mentions[pairs[at][0]], mentions[pairs[at][1]], among or len(mentions)
                ):
                    chances[at] = LEAST_CHANCE
            refused = set()
            for at in np.argsort(-chances, kind="stable")[
                : np.count_nonzero(chances >= LEAST_CHANCE)
            ]:
                one, other = (clusters.of[item] for item in pairs[at][:2])
                if one is not other and (one[0], other[0]) not in refused:
                    refused.add((one[0], other[0]))  # once joined, they are never asked again
                    clusters.join(one[0], other[0], partial(_fit, mentions, chances[at]))
    return _people(clusters, mentions)


def _is_open(block: list[int], mentions: Sequence[Mention], clusters: Clusters) -> bool:
    """Whether the ids leave anything to decide."""
    if len({clusters.of[item][0] for item in block}) < 2:
        return False
    vendors = {_vendor(mentions[item].ids[0]) if mentions[item].ids else None for item in block}
    return len(vendors) > 1 or vendors <= {None, OPENALEX}


def _vendor(id: str) -> str:
    return OPENALEX if id.startswith(OPENALEX) else id.partition(":")[0] * (":" in id)


def _fit(mentions: Sequence[Mention], chance: float, one: list[int], other: list[int]) -> bool:
    ours, theirs = ([mentions[item] for item in cluster] for cluster in (one, other))
    if any(m.orcid for m in ours) and any(m.orcid for m in theirs):
        return False
    both = {_vendor(id) for m in ours for id in m.ids} & {
        _vendor(id) for m in theirs for id in m.ids
    }
    if both - ({OPENALEX} if chance >= _LEAST_CHANCE_AGAINST_IDS else set()):
        return False
    if chance and not {m.paper for m in ours}.isdisjoint(m.paper for m in theirs):
        return False
    names = {m.name for m in theirs}
    block = ours[0].name.block
    return all(
        can_be_one(name, n) or block != name.block or block != n.block
        for name in {m.name for m in ours}
        for n in names
    )


def _people(clusters: Clusters, mentions: Sequence[Mention]) -> list[Person]:
    people = []
    for group in clusters.groups():
        own = [mentions[item] for item in group]
        leading = [mentions[item] for item in clusters.leading(group)]
        # Of several spellings, the same one wins in any order: the fullest.
        name = max((m.author.name for m in leading), key=lambda name: (len(name), name))
        orcid = min((m.orcid for m in leading if m.orcid), default="")
        given = [id for m in leading for id in m.ids]
        id = min(given) if given else ORCID + orcid if orcid else f"name:{person_key(name)}"
        orcid = orcid or min((m.orcid for m in own if m.orcid), default="")
        aliases = sorted({id for m in own for id in (*m.ids, m.stated_id)})
        people.append(Person(id, clusters.given_name(group) or name, orcid, aliases, group))
    ids = distinct_ids(
        [person.id for person in people],
        [len(person.mentions) for person in people],
        [mentions[person.mentions[0]].context.ids[0] for person in people],
    )
    taken = set(ids)
    return [
        person._replace(id=id, aliases=[alias for alias in person.aliases if alias not in taken])
        for id, person in zip(ids, people, strict=True)
    ]
