"""Answers from the saved model about what it has not seen: free text, or some papers only."""

from dataclasses import replace

import numpy as np

from kg.errors import NotFoundError
from kg.filters import PaperFilter
from kg.stages.embedding import catalogue
from kg.stages.embedding.corpus import loose_texts
from kg.stages.embedding.inputs import EmbeddingInputs
from kg.stages.embedding.model import Embeddings, Model
from kg.stages.embedding.names import encode_names
from kg.support.arrays import Vectors, unit
from kg.text.encoder import Encoder
from kg.text.tokens import tokenize
from kg.workspace import Workspace


def embed_text(
    workspace: Workspace, text: str, definition: str = "", names: bool = True
) -> Vectors:
    """Return the vector of a concept with this name, whose one paper has this text."""
    model = _model(workspace, names)
    encoder, whole = model.require_encoder(), f"{text} {definition}"
    has_known_word = not set(tokenize(whole)).isdisjoint(encoder.vocabulary)
    learned = encoder.encode(loose_texts([whole])) * has_known_word
    if blend := model.blend:
        name = encode_names(Encoder(blend.encoder_name, workspace.cache), [text], [definition])
        return blend.apply(learned, name)[0]
    if not has_known_word:
        raise NotFoundError(f"No word of {text!r} is known from the papers.")
    return learned[0]


def has_names(workspace: Workspace) -> bool:
    return _model(workspace, True).blend is not None


def _model(workspace: Workspace, names: bool) -> Model:
    model = Model.load(workspace.model_dir("embed"))
    return model if names else replace(model, blend=None)


class FilteredVectors:
    """The vectors that the papers which pass a filter give, with no retraining."""

    def __init__(self, workspace: Workspace, only: PaperFilter, names: bool) -> None:
        self._model = _model(workspace, names)
        encoder = self._model.require_encoder()
        self._inputs = inputs = EmbeddingInputs.read(workspace.graph, only)
        if not len(inputs.in_use):
            raise NotFoundError("No paper that passes the filters has a subject or a tag.")
        self._usage = Embeddings.induce(encoder, inputs.corpus)
        vectors = inputs.concept_vectors(workspace.graph, self._model, self._usage, workspace.cache)
        self._ids, self._vectors = inputs.used(inputs.concepts.ids), unit(vectors)

    def vector(self, concept: str, name: str) -> Vectors:
        if concept not in self._ids:
            raise NotFoundError(f"No paper that passes the filters is about {name}.")
        return self._vectors[self._ids.index(concept)]

    def nearest(self, kind: str, query: Vectors, limit: int) -> list[tuple[str, float]]:
        if kind == "concepts":
            return catalogue.best(self._ids, self._vectors @ query, limit)
        about = self._inputs.corpus.concepts
        papers = self._model.place_papers(about, self._usage.papers, self._vectors)
        ids, vectors = catalogue.vectors_of(kind, self._inputs, papers)
        present = np.flatnonzero(vectors.any(axis=1))
        return catalogue.best([ids[row] for row in present], vectors[present] @ query, limit)
