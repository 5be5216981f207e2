"""Merges, renames and repairs the themes as people decided, also after they were made anew."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from kg.corrections.log import Correction, Snapshot, in_force, read_log
from kg.graph.connection import Graph
from kg.graph.shards import count_papers
from kg.ingest.anchors import find_anchored
from kg.stages.themes.homes import write_homes


def successors(graph: Graph, themes: Iterable[Snapshot]) -> list[str]:
    """Return the theme, before any merge, that each of these is now. It is empty if none is.

    A successor has most of the theme's papers, and they are most of its own.
    """
    found, corpus_size = [], count_papers(graph)
    for seen in themes:
        if seen.source:  # a split made it
            found.append(graph.read("themes/made", mark=seen.source)[0]["id"])
            continue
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
    models: defaultdict[str, dict[str, str | None]] = defaultdict(dict)
    entries, was_repaired = in_force(log := read_log(graph, "theme")), lift_repairs(graph)
    made = [part for each in entries if each.action == "split" for part in each.things]
    if made or was_repaired:
        graph.write("themes/make", rows=[[p.source, p.name, p.synonyms] for p in made])
    for each in entries:
        if each.action not in ("merge", "rename", "describe") or not all(
            found := successors(graph, each.things)
        ):
            continue
        source, target = (final.get(id, id) for id in (found[0], found[-1]))
        if each.action == "rename":
            names[found[0]], models[found[0]]["named_by"] = each.value, each.model or None
        elif each.action == "describe":
            models[found[0]] |= {"summary_by": each.model, "summary": each.value}
        elif source != target:
            final = {old: target if new == source else new for old, new in final.items()}
            final[source] = target
    if log:
        graph.write("corrections/themes", final=final, names=names)
    if any(each.model for each in log):
        graph.write("corrections/describe_themes", models=models)
    repairs = [each for each in entries if each.action in ("accept", "split")]
    _move(graph, repairs, final)
    graph.write("themes/hide_empty")
    if repairs or was_repaired:
        graph.write("themes/clear_homes")
        write_homes(graph)


def lift_repairs(graph: Graph) -> bool:
    """Put papers and subthemes back where the stage had them, and return whether any was not."""
    may_be_moved = graph.holds("Correction", "EmptyTheme")
    return may_be_moved and bool(graph.write("themes/lift")[0]["changes"])


def _move(graph: Graph, repairs: Sequence[Correction], final: dict[str, str]) -> None:
    """Send papers where they were put. A group takes along the subthemes that it is most of.

    So it keeps its papers through a rebuild, and gains those that arrive later.
    """
    papers: dict[str, dict[str, object]] = {}
    subthemes: dict[str, dict[str, object]] = {}
    for each in repairs:
        is_split = each.action == "split"
        groups = each.things if is_split else each.things[:1]
        for group, id in zip(
            groups, successors(graph, each.things[0 if is_split else -1 :]), strict=True
        ):
            if not id:
                continue
            # Papers that were put into a theme are not taken for its most typical.
            move: dict[str, object] = {"to": final.get(id, id), "weight": 1.0 if is_split else 0.5}
            if each.record:
                papers[each.paper] = move
                continue
            own = [paper.id for paper in find_anchored(graph, group.anchors).values()]
            for leaf in graph.read("themes/leaves", ids=own):
                papers = dict.fromkeys(leaf["papers"], move) | papers
                subthemes |= {} if is_split else {leaf["id"]: move}
            papers |= dict.fromkeys(own, move)
    for moves in (subthemes, papers):
        graph.write_rows("themes/move", ({"id": id} | move for id, move in moves.items()))
