"""Merges and renames the themes as people decided, also after they were made anew."""

from collections.abc import Iterable

from kg.corrections.log import Snapshot, in_force, read_log
from kg.graph.connection import Graph
from kg.graph.shards import count_papers
from kg.ingest.anchors import find_anchored


def successors(graph: Graph, themes: Iterable[Snapshot]) -> list[str]:
    """Return the theme, before any merge, that each of these is now. It is empty if none is.

    A successor has most of the theme's papers, and they are most of its own.
    """
    found, corpus_size = [], count_papers(graph)
    for seen in themes:
        papers = [group.id for group in find_anchored(graph, seen.anchors).values()]
        rows = graph.read("corrections/themes_of", ids=papers, subthemes="." in seen.id)
        if rows:
            kept = rows[0]["papers"] / sum(row["papers"] for row in rows)
            # Papers that came since do not make it another theme.
            size = rows[0]["size"] * min(1, seen.corpus_size / corpus_size)
        found.append(
            rows[0]["theme"] if rows and kept > 0.5 and kept * seen.size > size / 2 else ""
        )
    return found


def apply_theme_corrections(graph: Graph) -> None:
    """Replay the log on the themes as the stage made them. It is safe to repeat."""
    final: dict[str, str] = {}
    names: dict[str, str] = {}
    for each in in_force(read_log(graph, "theme")):
        if not all(found := successors(graph, each.things)):
            continue
        source, target = (final.get(id, id) for id in (found[0], found[-1]))
        if each.action == "rename":
            names[found[0]] = each.value
        elif source != target:
            final = {old: target if new == source else new for old, new in final.items()}
            final[source] = target
    graph.write("corrections/themes", final=final, names=names)
