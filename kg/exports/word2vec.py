"""The concept vectors in word2vec's text format."""

from collections import Counter
from typing import TextIO

from kg.api.export import export_concepts, export_vectors
from kg.exports.files import one_line
from kg.workspace import Workspace


def write(workspace: Workspace, stream: TextIO, ids: bool = False) -> None:
    """The most used concept comes first, as gensim expects, and keeps its name among namesakes."""
    vectors = export_vectors(workspace).set_index("concept")
    concepts = export_concepts(workspace).sort_values("papers", ascending=False, kind="stable")
    concepts = concepts[concepts["concept"].isin(vectors.index)]
    matrix = vectors.loc[concepts["concept"]].to_numpy()
    seen: Counter[str] = Counter()
    stream.write(f"{len(matrix)} {matrix.shape[1]}\n")
    for label, vector in zip(concepts["concept" if ids else "name"], matrix, strict=True):
        key = one_line(label).replace(" ", "_")
        seen[key] += 1
        key += f"#{seen[key]}" if seen[key] > 1 else ""
        stream.write(f"{key} {' '.join(map(str, vector))}\n")
