"""Joins the author lists that several records give for one paper."""

from collections.abc import Sequence

from msgspec.structs import replace

from kg.importers.records import Author, Institution
from kg.importers.values import unique
from kg.ingest import keys
from kg.ingest.likeness import is_one_person

_MOST_SEARCHED = 100  # in a longer list, an author is looked for only at the same position


def completed(
    authors: Sequence[Author], others: Sequence[Author]
) -> tuple[tuple[Author, ...], list[Institution]]:
    """Add to each author what the other list knows, and return the addresses of those it lacks."""
    people, left = list(authors), list[Institution]()
    for position, other in enumerate(others):
        fitting = [position] if position < len(people) and _fit(people[position], other) else []
        if not fitting and len(people) <= _MOST_SEARCHED:
            fitting = [at for at, person in enumerate(people) if _fit(person, other)]
        if len(fitting) != 1:
            left += other.institutions
        elif (person := people[fitting[0]]) != other:
            people[fitting[0]] = replace(
                person,
                name=other.name if _spells_out(other.name, person.name) else person.name,
                id=person.id or other.id,
                orcid=person.orcid or other.orcid,
                institutions=unique((*person.institutions, *other.institutions)),
            )
    return tuple(people), left


def _fit(one: Author, other: Author) -> bool:
    return bool(one.id and one.id == other.id) or bool(is_one_person(one.name, other.name))


def _spells_out(name: str, short_name: str) -> bool:
    full, short = keys.without_suffix(name), keys.without_suffix(short_name)
    has_initials = all(len(word) == 1 for word in short.given)
    return full.family == short.family and has_initials and any(len(w) > 1 for w in full.given)
