"""Joins the spellings of a venue, by its name and by its ISSNs."""

from collections import Counter

from kg.graph.connection import Row
from kg.importers.records import Venue
from kg.ingest import keys
from kg.ingest.entities.clusters import Clusters, distinct_ids
from kg.ingest.entities.overrides import Overrides
from kg.ingest.paper_rows import venue_id


def resolve_venues(uses: Counter[Venue], overrides: Overrides) -> dict[Venue, Row]:
    """Return the properties of the node of each spelling."""
    spellings = sorted(uses, key=lambda v: (v.name, v.id, v.kind, v.issns))
    own_ids = list(map(venue_id, spellings))
    clusters = Clusters([[id] for id in own_ids], overrides)

    def fit(one: list[int], other: list[int]) -> bool:
        return not all(any(spellings[item].id for item in cluster) for cluster in (one, other))

    names = [" ".join(w for w in keys.words(v.name) if w not in ("the", "and")) for v in spellings]
    # A name that two venues with ids have says nothing about a venue that has none.
    holders = Counter(
        name for name, _ in {(n, v.id) for n, v in zip(names, spellings, strict=True) if v.id}
    )
    clusters.join_alike((id, item) for item, id in enumerate(own_ids))
    clusters.join_alike(((n, item) for item, n in enumerate(names) if n and holders[n] < 2), fit)
    journals = [(item, v) for item, v in enumerate(spellings) if v.kind == "journal"]
    clusters.join_alike(((issn, item) for item, v in journals for issn in v.issns), fit)

    groups = clusters.groups()
    best = [
        max(clusters.leading(g), key=lambda item: _rank(spellings[item], uses[spellings[item]]))
        for g in groups
    ]
    anchors = [sorted({own_ids[item] for item in group}) for group in groups]
    ids = distinct_ids([own_ids[item] for item in best], [*map(len, groups)], [*map(str, anchors)])
    found: dict[Venue, Row] = {}
    for id, group, named, own in zip(ids, groups, best, anchors, strict=True):
        name = clusters.given_name(group) or spellings[named].name
        node = {
            "id": id,
            "name": name,
            "kind": min({spellings[item].kind for item in group} - {"", "unknown"}, default=None),
            "issns": sorted({issn for item in group for issn in spellings[item].issns}) or None,
            "synonyms": sorted({spellings[item].name for item in group} - {name}) or None,
            "_anchors": own if own != [id] else None,
        }
        found |= dict.fromkeys((spellings[item] for item in group), node)
    return found


def _rank(venue: Venue, uses: int) -> tuple[object, ...]:
    return bool(venue.id), not venue.name.isupper(), len(venue.name), uses, venue.name
