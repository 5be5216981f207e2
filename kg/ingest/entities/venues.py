"""Joins the spellings of a venue and the editions of a conference, by names, ids and ISSNs."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from kg.graph.connection import Row
from kg.importers.records import Venue
from kg.ingest.entities.clusters import Clusters, Pair, distinct_ids
from kg.ingest.entities.overrides import Overrides
from kg.ingest.entities.series import Series, read_series
from kg.ingest.paper_rows import venue_id
from kg.text.capitals import without_capitals

_MOST_COMPARED = 50


def resolve_venues(uses: Counter[Venue], overrides: Overrides) -> dict[Venue, Row]:
    """Return the properties of the node of each spelling."""
    spellings = sorted(uses, key=lambda v: (-uses[v], v.name, v.id, v.kind, v.issns))
    own_ids, series = list(map(venue_id, spellings)), list(map(read_series, spellings))
    clusters = Clusters([[id] for id in own_ids], overrides)

    # Each edition of a conference may have an id of its own, and many conferences share an ISSN.
    ids = [[v.id] if v.id and not series[at].is_edition else [] for at, v in enumerate(spellings)]
    issns = [v.issns if v.kind == "journal" else () for v in spellings]
    qualifiers = [[each.qualifier] if each.qualifier else [] for each in series]

    def agree(*kinds: Sequence[Sequence[str]]) -> Callable[[list[int], list[int]], bool]:
        """Return a test that two clusters share a mark of each kind that both have."""

        def fit(*pair: list[int]) -> bool:
            sets = ([{mark for i in items for mark in kind[i]} for items in pair] for kind in kinds)
            return all(ours & theirs or not (ours and theirs) for ours, theirs in sets)

        return fit

    # A name that two venues with ids have says nothing about a venue that has none.
    titles = [(each.words, each.is_conference) for each in series]
    holders = Counter(title for title, _ in {(titles[i], *own) for i, own in enumerate(ids) if own})
    named = [item for item, title in enumerate(titles) if title[0] and holders[title] < 2]
    clusters.join_alike((id, item) for item, id in enumerate(own_ids))
    clusters.join_alike(((issn, i) for i, own in enumerate(issns) for issn in own), agree(ids))
    clusters.join_alike((((titles[i], series[i].qualifier), i) for i in named), agree(ids))
    fit = agree(ids, qualifiers, issns)
    clusters.join_alike(((titles[item], item) for item in named), fit)
    pairs = [*_alike(series)]
    for _, one, other in (pair for pair in pairs if pair[0] == 1):
        clusters.join(one, other, fit)
    doubts = [pair for pair in pairs if fit(clusters.of[pair[1]], clusters.of[pair[2]])]
    return _nodes(clusters, spellings, series, uses, doubts)


def _alike(series: list[Series]) -> Iterator[Pair]:
    """Yield the conferences that share an acronym, and the titles that another may abbreviate."""
    holders: defaultdict[object, dict[tuple[str, ...], int]] = defaultdict(dict)
    for item, each in enumerate(series):
        holders[tuple(word[0] for word in each.words)].setdefault(each.words, item)
        if each.is_conference and each.qualifier:
            holders[each.qualifier].setdefault(each.words, item)
    for key, titles in holders.items():
        for ours, one in titles.items():
            others = {t: item for t, item in islice(titles.items(), _MOST_COMPARED) if item != one}
            if isinstance(key, str):
                for theirs, other in others.items():
                    a, b = ({word[:5] for word in title if word != key} for title in (ours, theirs))
                    share = len(a & b) / min(len(a), len(b)) if a and b else 1
                    yield 1 if share > 0.5 else share, one, other
            elif ours[1:]:
                full = [title for title in others if all(map(str.startswith, title, ours))]
                for theirs in full:
                    cuts = sum(len(b) > len(a) + 1 for a, b in zip(ours, theirs, strict=True))
                    is_short = cuts + ("j" in ours or "." in series[one].name) > 1
                    if series[one].is_conference == series[others[theirs]].is_conference:
                        yield 1 if is_short and len(full) == 1 else 0.4, one, others[theirs]


def _nodes(
    clusters: Clusters,
    spellings: list[Venue],
    series: list[Series],
    uses: Counter[Venue],
    doubts: list[Pair],
) -> dict[Venue, Row]:
    def rank(item: int) -> tuple[object, ...]:
        """Prefer a full name in small letters, and the name that most editions have."""
        venue, each = spellings[item], series[item]
        fullness = editions[each.words] if each.is_edition else len("".join(each.words))
        fullness *= len(each.words) > 1
        has_acronym = each.is_conference and bool(each.qualifier)
        return bool(venue.id), fullness, not venue.name.isupper(), has_acronym, -item

    groups, editions = clusters.groups(), Counter(each.words for each in series)
    best = [max(clusters.leading(group), key=rank) for group in groups]
    anchors = [sorted({venue_id(spellings[item]) for item in group}) for group in groups]
    wanted = [venue_id(spellings[item]) for item in best]
    sizes = [sum(uses[spellings[item]] for item in group) for group in groups]
    ids = distinct_ids(wanted, sizes, [*map(str, anchors)])
    found: dict[Venue, Row] = {}
    for at, doubted in enumerate(clusters.doubts(ids, doubts, sizes)):
        own = [spellings[item] for item in groups[at]]
        name = clusters.given_name(groups[at]) or without_capitals(series[best[at]].name)
        node = {
            "id": ids[at],
            "name": name,
            "kind": min({venue.kind for venue in own} - {"", "unknown"}, default=None),
            "issns": sorted({issn for venue in own for issn in venue.issns}),
            "synonyms": sorted({v.name for v in own if v.name.lower() != name.lower()}),
            "_anchors": anchors[at] if anchors[at] != [ids[at]] else None,
            "_doubt": doubted,
        }
        found |= dict.fromkeys(own, node)
    return found
