"""Merges and renames the themes as people ruled, also after they were made anew."""

from collections import Counter
from zlib import crc32

from kg.corrections.rulings import Ruling, read_rulings
from kg.graph.connection import Graph

_MOST_ANCHORS = 500
_LEAST_SHARE = 1 / 3  # of a theme's papers, that its successor must have


def theme_anchors(graph: Graph, id: str) -> tuple[str, ...]:
    papers = [row["id"] for row in graph.stream("themes/papers_of", id=id)]
    return tuple(sorted(papers, key=lambda paper: crc32(paper.encode()))[:_MOST_ANCHORS])


def successors(graph: Graph, ruling: Ruling, final: dict[str, str]) -> list[str]:
    """Today's theme for each side, or none if one has dissolved. `final` says what is merged."""
    found = []
    for side in ruling.sides:
        rows = graph.read("themes/of_papers", ids=list(side), subthemes="." in ruling.subject)
        votes = Counter[str](final.get(row["theme"]) or row["theme"] for row in rows)
        best = max(sorted(votes), key=votes.__getitem__, default="")
        if not votes or votes[best] < _LEAST_SHARE * len(rows):
            return []
        found.append(best)
    return found


def apply_theme_rulings(graph: Graph) -> None:
    """Safe to repeat."""
    final: dict[str, str] = {}
    names: dict[str, str] = {}
    for ruling in read_rulings(graph):
        if ruling.kind == "theme" and (found := successors(graph, ruling, final)):
            if ruling.action == "rename":
                names[found[0]] = ruling.value
            elif found[0] != found[1]:
                final = {old: found[1] if new == found[0] else new for old, new in final.items()}
                final[found[0]] = found[1]
    graph.write("themes/apply_rulings", final=final, names=names)
