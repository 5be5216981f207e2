"""Puts the papers that were not grouped into the themes that are nearest in meaning."""

from collections.abc import Iterable, Sequence
from typing import Self

import msgspec
import numpy as np

from kg.graph import shards
from kg.graph.connection import Graph
from kg.graph.subgraph import Papers
from kg.stages.encoders import paper_encoder
from kg.stages.themes.dividing import Leaf
from kg.support.arrays import Array, Vectors, blocks, unit
from kg.support.parallel import ahead
from kg.text.paper_vectors import PaperEncoder, paper_text
from kg.workspace import Workspace

_ENCODED_AT_ONCE = 25_000


class Centres(msgspec.Struct):
    """The mean of some papers' vectors by one encoder, and the direction of each leaf from it."""

    encoder: str
    is_static: bool
    mean: list[float]
    directions: list[list[float]]

    @classmethod
    def of(cls, encoder: PaperEncoder, leaves: Sequence[Vectors]) -> Self:
        mean = np.vstack(leaves).mean(axis=0)
        directions = [unit(own.mean(axis=0) - mean).tolist() for own in leaves]
        return cls(encoder.name, encoder.is_static, mean.tolist(), directions)

    def cosines(self, vectors: Vectors) -> Array:
        mean, directions = (np.array(each, np.float32) for each in (self.mean, self.directions))
        return unit(vectors - mean) @ directions.T


class Model(msgspec.Struct):
    """`multilingual` places the papers in a language other than the grouped papers' own."""

    leaves: list[Leaf]
    language: str
    centres: Centres
    multilingual: Centres | None


def encode(encoder: PaperEncoder, papers: Papers, rows: Iterable[int]) -> Vectors:
    return encoder.encode([paper_text(papers.titles[r], papers.abstracts[r]) for r in rows])


def join(workspace: Workspace, model: Model, ids: Iterable[list[str]]) -> int:
    """Return how many papers joined."""
    graph, spaces = workspace.graph, [model.centres, *filter(None, [model.multilingual])]
    encoders = [paper_encoder(workspace, space.encoder, space.is_static) for space in spaces]

    def closeness(own: list[str]) -> tuple[Array, Array]:
        papers = shards.read_shard(graph, own).papers
        chosen = ~np.isin(papers.languages, [model.language, ""]) * (len(spaces) - 1)
        cosines = np.zeros((len(papers), len(model.leaves)), np.float32)
        for number, (space, encoder) in enumerate(zip(spaces, encoders, strict=True)):
            rows = np.flatnonzero(chosen == number)
            for block in blocks(len(rows), _ENCODED_AT_ONCE):
                cosines[rows[block]] = space.cosines(encode(encoder, papers, rows[block]))
        return np.array(papers.ids, object), cosines

    joined = 0
    for own, cosines in ahead(map(closeness, ids)):
        nearest, joined = cosines.argmax(axis=1), joined + len(own)
        for number in np.unique(nearest):
            # Halved, since only their meaning is known: the typical papers stay those grouped.
            scores = cosines[nearest == number, number] / 2
            members = own[nearest == number].tolist()
            write_members(graph, model.leaves[number], members, np.array([scores, scores]))
    return joined


def write_members(graph: Graph, leaf: Leaf, ids: list[str], scores: Array) -> None:
    members = zip(ids, *scores.astype(float).round(4).tolist(), strict=True)
    rows = ({"id": id, "score": score, "subscore": subscore} for id, score, subscore in members)
    graph.write_rows("themes/write_papers", rows, **leaf._asdict())
