"""Ids that several works have, such as a row number or a book's DOI.

The first work keeps the bare id, and each later one has it with a suffix: `2@1f0c9a3e`.
"""

import re
from collections.abc import Collection, Mapping

import msgspec
from rapidfuzz.distance import Prefix

from kg.importers.identifiers import recognise
from kg.importers.records import Paper
from kg.ingest import keys

# The kind of the id that kg gives a record without one. It tells no papers apart.
MADE_UP = "kg"
# In stores of format 1, a shared DOI is followed by a space and the record's own id.
_SUFFIX = re.compile(r"(?P<id>doi:\S+) .*|(?P<other>.*)@[0-9a-f]{8}", re.DOTALL)


def bare(id: str) -> str:
    found = ("@" in id or " " in id) and _SUFFIX.fullmatch(id)
    return found["id"] or found["other"] if found else id


def suffixed(id: str, paper: Paper, taken: Collection[str]) -> str:
    """Add a suffix that is the same for the same record, whenever it is imported."""
    content = msgspec.json.encode((paper.title, paper.year, paper.page, paper.ids))
    while (spelling := f"{bare(id)}@{keys.digest(content)[:8]}") in taken:
        content += b"."
    return spelling


def is_local(kind: str, id: str) -> bool:
    """Tell whether the id may mean another paper in another file."""
    return kind in (MADE_UP, "marc") or (kind == "id" and not recognise(bare(id)))


def nearness(file: int, others: Collection[int], paths: Mapping[int, str]) -> int:
    """Return how alike the paths begin, since tables that go together share a folder or a name."""
    own = paths.get(file, "") + "\0"
    return max((Prefix.similarity(own, paths.get(f, "") + "\0") for f in others), default=0)
