"""Reads a VOSviewer thesaurus, whose rows say "label, replace by", as corrections."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from kg.errors import InputError, NotFoundError
from kg.graph.connection import Graph
from kg.graph.lookup import find_concept, find_named
from kg.importers.small_tables import read_table

_COLUMNS = ("label", "replace by")
_KINDS = ("concept", "author", "institution", "venue")

log = logging.getLogger(__name__)


def is_thesaurus(path: Path) -> bool:
    with suppress(InputError):
        return next(read_table(path, _COLUMNS), None) is not None
    return False


def thesaurus_rows(graph: Graph, path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Merge each label into its replacement or, if the graph lacks that, rename it.

    A concept without a replacement is rejected. What is one already, or not there, is passed over.
    """
    passed_over, renamed, done = [], dict[tuple[str, str], str](), set()
    for line, row in read_table(path, _COLUMNS):
        label, replacement = (row[column] for column in _COLUMNS)
        found = ((kind, id) for kind in _KINDS if (id := _id(graph, kind, label)))
        kind, id = next(found, ("", ""))
        key = (kind, replacement.casefold())
        target = kind and replacement and (_id(graph, kind, replacement) or renamed.get(key, ""))
        if not id or id == target or id in done or not (replacement or kind == "concept"):
            passed_over.append(label)
            continue
        done.add(id)
        if replacement and not target:
            renamed[key] = id
        action = "merge" if target else "rename" if replacement else "reject"
        yield line, {"kind": kind, "action": action, "concept": id, "value": target or replacement}
    if passed_over:
        log.info(
            "Labels that name no one thing in the graph, or need no change: %s, such as %r.",
            f"{len(passed_over):,}",
            passed_over[0],
        )
    if not done:
        raise InputError(f"No row of {path} changes anything in the graph.")


def _id(graph: Graph, kind: str, label: str) -> str:
    with suppress(NotFoundError):
        if label and kind == "concept":
            return find_concept(graph, label).id
        if label:
            return find_named(graph, kind, label, whole=True).id
    return ""
