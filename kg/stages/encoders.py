"""Which sentence encoder suits the papers."""

from kg.graph.connection import Graph
from kg.text.languages import ENGLISH
from kg.text.model_files import DEFAULT_ENCODER, MULTILINGUAL_ENCODER

_MUCH = 0.2  # of the papers
_FEWEST = 10  # a few short titles may be mistaken, and the model is a download of 480 MB


def corpus_encoder(graph: Graph) -> str:
    papers = {row["language"]: row["papers"] for row in graph.read("store/languages")}
    others = sum(papers.values()) - papers.get(ENGLISH, 0)
    is_much = others >= max(_FEWEST, _MUCH * sum(papers.values()))
    return MULTILINGUAL_ENCODER if is_much else DEFAULT_ENCODER
