"""Makes one record of what several files said about the same thing."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from kg.importers.records import LABELS, Author, Concept, Page, Paper
from kg.ingest.claims import Claim, distinct, own_id

_PAPER_VALUES = ("title", "abstract", "year", "type", "volume", "page", "language")
_PAPER_LISTS = (
    *("institutions", "unified_institutions", "countries"),
    *("keywords", "subjects", "references", "cited_works"),
)


def merged(claims: Sequence[Claim[Paper]]) -> Paper:
    """A later record with the same id corrects an earlier one; otherwise the fuller one leads."""
    if len(claims) == 1:
        return claims[0].record
    records = [claim.record for claim in reversed(claims)]
    fullness: Counter[str] = Counter()
    for record in records:
        fullness[own_id(record)] = max(fullness[own_id(record)], len(record.abstract))
    records.sort(key=lambda record: (-fullness[own_id(record)], own_id(record)))
    authored = max(records, key=lambda record: _detail(record.authors))
    venues = [record.venue for record in records if record.venue]
    return Paper(
        ids={kind: id for record in reversed(records) for kind, id in record.ids.items()},
        cited_by=max((r.cited_by for r in records if r.cited_by is not None), default=None),
        venue=max(venues, key=lambda venue: bool(venue.id), default=None),
        authors=authored.authors,
        authors_truncated=authored.authors_truncated,
        retracted=any(record.retracted for record in records),
        partial=all(record.partial for record in records),
        **{field: _first(records, field) for field in _PAPER_VALUES},
        **{field: _union(records, field) for field in _PAPER_LISTS},
    )


def merged_concept(claims: Sequence[Claim[Concept]]) -> Concept:
    """The latest edition that speaks of a field decides it."""
    fields: dict[str, Any] = {
        field: value
        for claim in claims
        for field in Concept.__struct_fields__
        if (value := getattr(claim.record, field)) is not None
    }
    # Publishers often give each language a file of its own.
    for claim in reversed(claims[:-1]):
        said = fields.get("statements", ())
        spoken = {tag for property, _, tag in said if property in LABELS} | {"", None}
        if others := tuple(s for s in claim.record.statements or () if s[2] not in spoken):
            fields["statements"] = tuple(distinct((*said, *others)))
    return Concept(**fields)


def merged_page(claims: Sequence[Claim[Page]]) -> Page:
    """Text, links and types may come from different dumps; the latest says what the title is."""
    records = [claim.record for claim in reversed(claims)]
    latest = next((record for record in records if not record.partial), records[0])
    return Page(
        latest.title,
        text=_first(records, "text"),
        types=tuple(sorted(_union(records, "types"))),
        links=tuple(sorted(_union(records, "links"))),
        redirect=latest.redirect,
        disambiguation=any(record.disambiguation for record in records),
        partial=latest.partial,
    )


def _detail(authors: Sequence[Author]) -> tuple[int, ...]:
    return (
        len(authors),
        sum(bool(author.id) + bool(author.orcid) for author in authors),
        sum(len(author.institutions) for author in authors),
    )


def _first(records: Sequence[Paper | Page], field: str) -> Any:
    values = [getattr(record, field) for record in records]
    return next(filter(None, values), values[0])


def _union(records: Iterable[Paper | Page], field: str) -> Any:
    return tuple(distinct(chain.from_iterable(getattr(record, field) for record in records)))
