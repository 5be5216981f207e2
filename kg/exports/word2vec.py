"""The concept vectors in word2vec's text format."""

from collections import Counter
from typing import TextIO

import numpy as np

from kg.analysis.view import GraphView
from kg.exports.files import one_line
from kg.workspace import Workspace


def write(workspace: Workspace, stream: TextIO, ids: bool = False) -> None:
    """Write the most used concept first, as gensim expects. It keeps its name among namesakes."""
    with workspace.reading("embed") as graph:
        tree, rows = GraphView.of(workspace).tree, graph.read("embedding/vectors", ids=None)
        rows.sort(key=lambda row: -tree.own_papers[row["concept"]])
    seen: Counter[str] = Counter()
    stream.write(f"{len(rows)} {len(rows[0]['vector']) if rows else 0}\n")
    for row in rows:
        key = one_line(row["concept"] if ids else tree.names[row["concept"]]).replace(" ", "_")
        seen[key] += 1
        key += f"#{seen[key]}" if seen[key] > 1 else ""
        stream.write(f"{key} {' '.join(map(str, np.array(row['vector'], np.float32)))}\n")
