"""Chooses the sentence encoder that suits the papers."""

from pathlib import Path

from kg.graph.connection import Graph
from kg.graph.shards import count_papers
from kg.graph.stage_states import saved_encoder
from kg.graph.subgraph import read_languages
from kg.text.languages import ENGLISH, MUCH
from kg.text.model_files import DEFAULT_ENCODER, MULTILINGUAL_ENCODER
from kg.text.paper_vectors import MOST_ENCODED, PaperEncoder
from kg.workspace import Workspace

FEWEST_FOREIGN = 10  # a few short titles may be mistaken, and the model is a download of 480 MB


def corpus_encoder(graph: Graph) -> str:
    papers = read_languages(graph)
    others = papers.total() - papers[ENGLISH] - papers[""]
    is_much = others >= max(FEWEST_FOREIGN, MUCH * papers.total())
    return MULTILINGUAL_ENCODER if is_much else DEFAULT_ENCODER


def paper_encoder(
    workspace: Workspace, name: str | None = None, is_static: bool | None = None
) -> PaperEncoder:
    """Return what gives the papers their vectors: by default, the encoder of `kg build-index`."""
    graph = workspace.graph
    name = (saved_encoder(graph, "index") if name is None else name) or corpus_encoder(graph)
    is_static = count_papers(graph) > MOST_ENCODED if is_static is None else is_static
    return PaperEncoder(name, workspace.cache, is_static, min(indexes(workspace), default=None))


def indexes(workspace: Workspace) -> list[Path]:
    """Return the folders of the search index: one, unless a command was killed replacing it."""
    return list(workspace.models.glob("index/papers-*"))
