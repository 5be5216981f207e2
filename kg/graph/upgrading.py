"""Brings a store of format 1 or 3 to today's. It reads their JSON as those releases wrote it."""

import hashlib
import json
from collections import defaultdict
from typing import Any

import msgspec

from kg.graph.connection import Graph, Row
from kg.graph.retiring import reinstate_concepts, retire_concepts

_MOST_THEME_ANCHORS = 500  # that format 3 kept
_THEME_ANCHORS = 80


def upgrade(graph: Graph, format: int) -> None:
    """Call this in a transaction, so that a kill leaves the store as it was."""
    graph.write("store/mark_outdated")
    if format < 3:
        graph.write("store/upgrade_ids")
        reinstate_concepts(graph)
        retire_concepts(graph)
    merged_away: defaultdict[str, set[str]] = defaultdict(set)
    rows = [
        _on_thing(graph, json.loads(old["content"]), merged_away)
        if "content" in (old := row["old"])
        else _on_concept(old, row["records"])
        for row in graph.read("store/old_corrections")
    ]
    keys: set[str] = set()
    for place, row in enumerate(rows):
        # Two corrections had one key once their papers were merged.
        row |= {
            "place": place,
            "key": _key(row["key"], place) if row["key"] in keys else row["key"],
        }
        keys.add(row["key"])
    graph.write("store/upgrade_corrections", rows=rows)


def _on_concept(old: Row, records: str | None) -> Row:
    removed, is_merge = old.get("removed_paper"), old["action"] == "merge"
    things, record = json.loads(old["snapshots"]), None
    asked = "verdict" if old["action"] in ("accept", "reject") else old["action"]
    about = (things[0]["id"], old["parent"] and things[-1]["id"]) if things else ("", "")
    if paper := old["paper"]:
        anchors = _anchors(removed or records) or [{"ids": [["id", paper]]}]
        record = {"id": paper, "name": anchors[0].get("title", ""), "anchors": anchors}
    return {
        "key": _key(asked, *about, paper + (removed or "")),
        "action": old["action"],
        "kind": "concept",
        "things": json.dumps([things, record]),
        "value": "" if is_merge else old["value"],
        "batch": old.get("batch", ""),
        "ids": [*filter(None, (old["concept"], old["value"] if is_merge else old["parent"]))],
        "lapsed": old.get("lapsed", False),
        "paper": paper if records and not removed else "",
    }


def _on_thing(graph: Graph, old: Row, merged_away: defaultdict[str, set[str]]) -> Row:
    kind, action, sides = old["kind"], old["action"], old["sides"]
    said = old["meaning"].removeprefix(f"{action} ").removeprefix(f"the {kind} ")
    if action == "rename":
        named = [(old["subject"], said.removesuffix(f" to {old['value']}"))]
    else:
        rest = sides[1][0].partition("\n")[0] if kind == "paper" else old["subject"]
        ids = old["subject"], old["value"] or rest
        names = said.partition(" into " if action == "merge" else " from ")[::2]
        named = [("; ".join(old["papers"]) or ids[0], names[0]), (ids[1], names[1])]
    things = []
    for place, ((id, name), side) in enumerate(zip(named, sides, strict=True)):
        # The old anchors of a thing included those of all that had been merged into it.
        is_part = action == "split" and not place
        own = [anchor for anchor in side if is_part or anchor not in merged_away[kind]] or side
        things.append({"id": id, "name": name} | _anchored(graph, kind, own, len(side)))
    if action == "merge":
        merged_away[kind].update(sides[0])
    return {
        "key": _key(kind, action, sides),
        "action": action,
        "kind": kind,
        "things": json.dumps([things, None]),
        "value": old["value"] if action == "rename" else "",
        "batch": old.get("batch", ""),
        "ids": [],
    }


def _key(*content: object) -> str:
    """Return the key that `kg correct list` showed."""
    return hashlib.sha256(msgspec.json.encode(content)).hexdigest()[:12]


def _anchored(graph: Graph, kind: str, side: list[str], size: int) -> Row:
    if kind in ("institution", "venue"):
        return {"anchors": [{"name": spelling} for spelling in side]}
    if kind == "paper":
        pairs = (anchor.partition("\n")[::2] for anchor in side)
        return {"anchors": [{"ids": [["id", id]], "title": title} for id, title in pairs]}
    mentions = [(id, "") for id in side[:_THEME_ANCHORS]]
    if kind == "author":
        mentions = [anchor.rpartition("|")[::2] for anchor in side]
    rows = graph.read("store/old_records", ids=[id for id, _ in mentions])
    known = {row["id"]: _anchors(row["records"])[0] for row in rows}
    anchors = [known.get(id, {"ids": [["id", id]]}) | {"name": name} for id, name in mentions]
    if kind == "author":
        return {"anchors": anchors}
    corpus_size = rows[0]["corpus_size"] if rows else size
    size = size if size < _MOST_THEME_ANCHORS else corpus_size
    return {"anchors": anchors, "size": size, "corpus_size": corpus_size}


def _anchors(records: str | None) -> list[dict[str, Any]]:
    anchors = [
        {field: paper[field] for field in ("title", "year", "volume", "page") if field in paper}
        | {
            "ids": [*paper["ids"].items()],
            "author": paper.get("authors", [{"name": ""}])[0]["name"],
        }
        for _, _, paper, *_ in json.loads(records or "[]")
    ]
    return sorted(anchors, key=lambda anchor: "title" not in anchor)
