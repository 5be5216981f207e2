"""Joins the spellings of a venue, by its name and by its ISSNs."""

from collections import Counter
from collections.abc import Sequence

from kg.graph.connection import Row
from kg.importers.records import Paper, Venue
from kg.ingest import keys
from kg.ingest.entities.clusters import Clusters, Pins, distinct_ids
from kg.ingest.paper_rows import venue_row


def resolve_venues(papers: Sequence[Paper], pins: Pins) -> dict[Venue, Row]:
    """The properties of the node of each spelling."""
    uses = Counter(paper.venue for paper in papers if paper.venue)
    spellings = sorted(uses, key=lambda v: (v.name, v.id, v.kind, v.issns))
    rows = list(map(venue_row, spellings))
    clusters = Clusters([[row["id"]] for row in rows], pins)

    def fit(one: list[int], other: list[int]) -> bool:
        return not all(any(spellings[item].id for item in cluster) for cluster in (one, other))

    names = [" ".join(w for w in keys.words(v.name) if w not in ("the", "and")) for v in spellings]
    # A name that two venues with ids have says nothing about a venue that has none.
    holders = Counter(
        name for name, _ in {(n, v.id) for n, v in zip(names, spellings, strict=True) if v.id}
    )
    clusters.join_alike((row["id"], item) for item, row in enumerate(rows))
    clusters.join_alike(((n, item) for item, n in enumerate(names) if n and holders[n] < 2), fit)
    journals = [(item, v) for item, v in enumerate(spellings) if v.kind == "journal"]
    clusters.join_alike(((issn, item) for item, v in journals for issn in v.issns), fit)

    groups = clusters.groups()
    best = [max(g, key=lambda item: _rank(spellings[item], uses[spellings[item]])) for g in groups]
    anchors = [sorted({rows[item]["id"] for item in group}) for group in groups]
    ids = distinct_ids(
        [rows[item]["id"] for item in best], [*map(len, groups)], [*map(str, anchors)]
    )
    found: dict[Venue, Row] = {}
    for id, group, named, own in zip(ids, groups, best, anchors, strict=True):
        name = clusters.given_name(group) or rows[named]["name"]
        node = {
            "id": id,
            "name": name,
            "_key": rows[named]["key"],
            "kind": min(filter(None, (rows[item]["kind"] for item in group)), default=None),
            "issns": sorted({issn for item in group for issn in spellings[item].issns}) or None,
            "synonyms": sorted({spellings[item].name for item in group} - {name}) or None,
            "_anchors": own if own != [id] else None,
        }
        found |= dict.fromkeys((spellings[item] for item in group), node)
    return found


def _rank(venue: Venue, uses: int) -> tuple[object, ...]:
    return bool(venue.id), not venue.name.isupper(), len(venue.name), uses, venue.name
