"""Which concepts are studied together: those that share more papers than chance would give."""

import numpy as np

from kg.analysis.models import Link, counted
from kg.analysis.view import GraphView
from kg.support.arrays import Array

# Counting only what exceeds this multiple of chance keeps hubs such as "Humans" at the end.
_LIFT = 3
_LEAST_LIFT = 1.2


def association(shared: Array, expected: Array) -> Array:
    """Standard deviations by which the shared papers exceed a multiple of the expected ones."""
    return (shared - _LIFT * expected) / np.sqrt(expected + 1)


def related(view: GraphView, id: str, limit: int) -> list[Link]:
    """Other than its parents and those under it. The score is the share of its papers."""
    tree = view.tree
    family = tree.family(id)
    relatives = {*family, *tree.parents.get(id, ())}
    rows = [
        r for r in view.graph.read("analysis/companions", family=family) if r["id"] not in relatives
    ]
    for row in rows:
        row["expected"] = row["own"] * row["papers"] / row["corpus"]
    rows = [
        row
        for row in rows
        if row["shared"] >= max(_LEAST_LIFT * row["expected"], min(2, row["own"] / 3))
    ]
    rows.sort(key=lambda row: (-association(row["shared"], row["expected"]), row["id"]))
    return [
        Link(
            id=row["id"],
            name=tree.names[row["id"]],
            detail=f"shares {counted(row['shared'], 'paper')}, "
            f"{row['shared'] / row['expected']:.1f} times chance",
            score=row["shared"] / row["own"],
        )
        for row in rows[:limit]
    ]
