"""Which sentence encoder suits the papers."""

from kg.graph.connection import Graph
from kg.graph.subgraph import read_languages
from kg.text.languages import ENGLISH, MUCH
from kg.text.model_files import DEFAULT_ENCODER, MULTILINGUAL_ENCODER

FEWEST_FOREIGN = 10  # a few short titles may be mistaken, and the model is a download of 480 MB


def corpus_encoder(graph: Graph) -> str:
    papers = read_languages(graph)
    others = papers.total() - papers[ENGLISH] - papers[""]
    is_much = others >= max(FEWEST_FOREIGN, MUCH * papers.total())
    return MULTILINGUAL_ENCODER if is_much else DEFAULT_ENCODER
