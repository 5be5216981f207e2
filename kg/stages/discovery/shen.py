"""Discovery as Shen et al. (2018, section 2.1) published it: vote, filter, enrich, repeat."""

from collections import Counter

import numpy as np

from kg.stages.discovery.pages import Ballot, Grounds, Pages

# The paper picks its good types by hand. Here a type is good once most of its pages are in.
GOOD_TYPE_SHARE = 0.5
GOOD_TYPE_PAGES = 5


def discover_by_vote(
    pages: Pages, seeds: set[int], barred: set[int], ballot: Ballot, votes_needed: int
) -> dict[int, Grounds]:
    """Accept pages with more than `votes_needed` accepted neighbours, until a round adds none."""
    found: dict[int, Grounds] = {}
    waiting = {page for page, kind in enumerate(pages.kinds) if not kind} - seeds - barred
    added = set(seeds)
    while added:
        accepted = seeds | found.keys()
        asked = sorted(waiting & _sharing_a_link(pages, added))
        votes = ballot(asked, accepted)
        new = {
            page: Grounds(len(vote.voters) / vote.neighbours, [vote.describe("concepts")])
            for page, vote in zip(asked, votes, strict=True)
            if len(vote.voters) > votes_needed
        }
        new = _enrich(pages, accepted | new.keys(), waiting) | new
        found |= new
        added = set(new)
        waiting -= added
    return found


def _sharing_a_link(pages: Pages, added: set[int]) -> set[int]:
    """Return the pages that share a link with an added one. No other can have gained a vote."""
    marked = np.zeros(len(pages))
    marked[sorted(added)] = 1
    return set(np.flatnonzero(pages.links.T @ (pages.links @ marked)).tolist())


def _enrich(pages: Pages, accepted: set[int], waiting: set[int]) -> dict[int, Grounds]:
    sizes = Counter(type_ for types in pages.types for type_ in types)
    taken = Counter(type_ for page in accepted for type_ in pages.types[page])
    good = {t: n / sizes[t] for t, n in taken.items() if n >= GOOD_TYPE_PAGES}
    return {
        page: Grounds(good[type_], [f"{good[type_]:.0%} of the pages of type {type_} are concepts"])
        for page in sorted(waiting - accepted)
        for type_ in pages.types[page]
        if good.get(type_, 0) > GOOD_TYPE_SHARE
    }
