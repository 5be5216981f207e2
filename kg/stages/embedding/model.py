"""A trained model: how it is fitted, applied to any papers, saved and loaded."""

import json
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Literal

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file
from scipy.sparse import csr_array

from kg.errors import NotReadyError
from kg.stages.embedding.corpus import PAPERS_AT_ONCE, Corpus
from kg.stages.embedding.encoders import Gcn, Lsa, PaperEncoder, PublishedGcn
from kg.stages.embedding.names import Blend
from kg.support.arrays import Vectors, blocks, unit
from kg.support.sparse import shares

FORMAT = 1
Method = Literal["gcn", "deepwalk", "lsa"]
_PARTS: dict[str, Callable[..., Any]] = {
    part.__name__: part for part in (Gcn, PublishedGcn, Lsa, Blend)
}
_THESAURUS_WEIGHT = 0.5


@dataclass(frozen=True)
class Embeddings:
    """What the papers say: a vector a concept and, from an inductive method, a vector a paper."""

    concepts: Vectors
    papers: Vectors | None = None

    @classmethod
    def induce(cls, encoder: PaperEncoder, corpus: Corpus) -> "Embeddings":
        papers = encoder.encode(corpus)
        return cls(shares(csr_array(corpus.concepts.T)) @ papers, papers)


def train(
    corpus: Corpus,
    method: Method = "gcn",
    published: bool = False,
    seed: int = 0,
    epochs: int | None = None,
) -> tuple[PaperEncoder | None, Embeddings]:
    """Train on concepts that all have a paper. DeepWalk learns a table, and gives no encoder."""
    encoder: PaperEncoder
    if method == "gcn":
        from kg.stages.embedding.training import train_gcn, train_published_gcn

        encoder = (train_published_gcn if published else train_gcn)(corpus, seed, epochs)
    else:
        from kg.stages.embedding.baselines import PUBLISHED_WALKS, WALKS, deepwalk, train_lsa

        if method == "deepwalk":
            walks = PUBLISHED_WALKS if published else WALKS
            return None, Embeddings(deepwalk(corpus, seed, walks, epochs))
        encoder = train_lsa(corpus, seed)
    return encoder, Embeddings.induce(encoder, corpus)


def fresh_paper_vectors(corpus: Corpus) -> Vectors:
    """Encode papers with a default GCN that is trained on them and has seen no others."""
    from kg.stages.embedding.training import train_gcn

    return train_gcn(corpus, seed=0).encode(corpus)


def along_thesaurus(vectors: Vectors, broader: csr_array) -> Vectors:
    """Convolve once more, with no weights to learn, over broader and narrower concepts."""
    vectors = unit(vectors)
    return vectors + _THESAURUS_WEIGHT * (shares(csr_array(broader + broader.T)) @ vectors)


@dataclass(frozen=True)
class Model:
    """All that `kg embed` saves."""

    method: Method
    encoder: PaperEncoder | None
    blend: Blend | None
    uses_thesaurus: bool = False

    def require_encoder(self) -> PaperEncoder:
        if self.encoder is None:
            raise NotReadyError(
                "DeepWalk cannot place papers or text that it was not trained on. "
                "Run `kg embed` for a model that can."
            )
        return self.encoder

    def place_papers(self, about: csr_array, own: Vectors | None, concepts: Vectors) -> Vectors:
        """Place papers in the concepts' space, by their concepts and their own text."""
        concepts = unit(concepts)
        placed = np.empty((about.shape[0], concepts.shape[1]), np.float32)
        for papers in blocks(about.shape[0], PAPERS_AT_ONCE):
            vectors = unit(about[papers] @ concepts)
            if own is not None:
                vectors += unit(
                    self.blend.without_names(own[papers]) if self.blend else own[papers]
                )
            placed[papers] = unit(vectors)
        return placed

    def save(self, folder: Path) -> None:
        described: dict[str, Any] = {"format": FORMAT}
        arrays = {}
        for role, part in vars(self).items():
            described[role] = part
            if isinstance(part, PaperEncoder | Blend):
                described[role] = {"kind": type(part).__name__}
                for field in fields(part):
                    if isinstance(value := getattr(part, field.name), np.ndarray):
                        arrays[f"{role}.{field.name}"] = _halved_if_exact(value)
                    else:
                        described[role][field.name] = value
        save_file(arrays, folder / "weights.safetensors")
        (folder / "model.json").write_text(json.dumps(described), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> "Model":
        try:
            described = json.loads((folder / "model.json").read_text(encoding="utf-8"))
            if (found := described.pop("format")) > FORMAT:
                raise NotReadyError(
                    f"The model has format {found}, and this kg reads up to {FORMAT}. Upgrade kg."
                )
            for key, array in load_file(folder / "weights.safetensors").items():
                role, name = key.split(".")
                described[role][name] = array.astype(np.float32, copy=False)
        except (OSError, ValueError, SafetensorError) as error:
            raise NotReadyError("The saved model cannot be read. Run `kg embed`.") from error
        for role in ("encoder", "blend"):
            if part := described[role]:
                described[role] = _PARTS[part.pop("kind")](**part)
        return cls(**described)


def _halved_if_exact(array: Vectors) -> Vectors:
    half = array.astype(np.float16)
    return np.ascontiguousarray(half if np.array_equal(half, array) else array)
