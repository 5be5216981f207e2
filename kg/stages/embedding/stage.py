"""`kg embed`: trains a model or applies the saved one, and writes the concepts' vectors."""

from typing import Literal

import msgspec
import numpy as np
from msgspec.structs import replace
from scipy.sparse import csr_array

from kg.errors import NothingToDoError, NotReadyError
from kg.graph.connection import Graph
from kg.stages.embedding import catalogue
from kg.stages.embedding.corpus import DIMENSIONS
from kg.stages.embedding.inputs import EmbeddingInputs
from kg.stages.embedding.model import Embeddings, Method, Model, train
from kg.stages.embedding.names import Blend
from kg.stages.encoders import corpus_encoder
from kg.stages.runner import Job
from kg.support.arrays import Vectors
from kg.support.progress import step
from kg.support.sparse import count_words


class Options(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Those of `kg embed`."""

    method: Method = "gcn"
    preset: Literal["default", "paper"] = "default"
    names: bool | None = None  # by default, the baselines and the paper's GCN go without
    broader: bool = False
    encoder: str | None = None
    epochs: int | None = None
    seed: int = 0
    keep_model: bool = False

    def __post_init__(self) -> None:
        if self.keep_model and replace(self, keep_model=False) != Options():
            raise ValueError("a kept model keeps its own options, so give no other")


def run(job: Job, options: Options) -> str:
    with step("Reading papers"):
        inputs = EmbeddingInputs.read(job.graph)
    if len(inputs.in_use) < 2:
        raise NothingToDoError(
            "Vectors need at least two concepts that are subjects or tags of papers. "
            "Import papers with subjects, or run `kg tag`."
        )
    if options.keep_model:
        model = _saved_model(job)
        # On record stay the options that trained it, so that `kg run` can train it again.
        job.options = msgspec.json.decode(job.state.options, type=Options)
        learned = Embeddings.induce(model.require_encoder(), inputs.corpus)
    else:
        model, learned = _train(job, inputs, options)
    vectors = inputs.concept_vectors(job.graph, model, learned, job.cache_dir)
    ids = inputs.used(inputs.concepts.ids)
    model.save(job.model_dir)
    catalogue.save(job.model_dir, inputs, model.place_papers(inputs.corpus, learned, vectors))
    if learned.papers is not None:
        catalogue.write(
            job.model_dir, catalogue.TOTALS, ids, _totals(inputs.corpus.concepts, learned.papers)
        )
    with job.writing() as graph, step("Writing vectors"):
        clear(graph)
        written = _write(graph, ids, vectors)
        graph.define("embedding/index", dimensions=DIMENSIONS)
    return (
        f"{written:,} concepts have vectors, from {len(inputs.papers):,} papers"
        f"{' and their own names' if model.blend else ''} "
        f"({'saved ' if options.keep_model else ''}{model.method})."
    )


def update(job: Job, options: Options) -> str:
    """Add the papers written since the last full run, reading no older one.

    It always starts from what that run saved, so repeating it counts no paper twice.
    """
    model = Model.load(job.model_dir)
    if model.encoder is None:
        return "kept until retraining, because DeepWalk cannot place new papers."
    known, saved_totals = catalogue.read(job.model_dir, catalogue.TOTALS)
    inputs = EmbeddingInputs.read_since(job.graph, job.state.papers_trained, known)
    ids, about = inputs.used(inputs.concepts.ids), inputs.corpus.concepts
    papers = model.encoder.encode(inputs.corpus)
    totals = count_words([[id] for id in ids], known) @ saved_totals + _totals(about, papers)
    learned = Embeddings(totals[:, :-1] / totals[:, -1:], papers)
    vectors = inputs.concept_vectors(job.graph, model, learned, job.cache_dir)
    touched = inputs.corpus.concepts_in_use()
    with job.writing() as graph, step("Writing vectors"):
        placed = model.place_papers(inputs.corpus, learned, vectors)
        catalogue.save_newcomers(job.model_dir, inputs, placed)
        written = _write(graph, [ids[concept] for concept in touched], vectors[touched])
    return f"{len(inputs.papers):,} papers since training moved {written:,} concepts' vectors."


def clear(graph: Graph) -> None:
    graph.drain("embedding/clear")


def _totals(about: csr_array, papers: Vectors) -> Vectors:
    """For each concept, the sum of its papers' vectors, then their number."""
    return np.column_stack([about.T @ papers, about.sum(axis=0)])


def _write(graph: Graph, ids: list[str], vectors: Vectors) -> int:
    # A zero vector has no direction, and Neo4j can neither compare nor index it.
    rows = [{"id": id, "vector": v.tolist()} for id, v in zip(ids, vectors, strict=True) if v.any()]
    graph.write_rows("embedding/write", rows)
    return len(rows)


def _saved_model(job: Job) -> Model:
    if not job.state.model:
        raise NotReadyError("There is no saved model to keep. Run `kg embed` first.")
    return Model.load(job.workspace.models / job.state.model)


def _train(job: Job, inputs: EmbeddingInputs, options: Options) -> tuple[Model, Embeddings]:
    published = options.preset == "paper"
    with_names = (
        options.method == "gcn" and not published if options.names is None else options.names
    )
    encoder_name, names = options.encoder or corpus_encoder(job.graph), None
    # Names come first, so that an encoder that cannot be loaded wastes no training.
    if with_names:
        with step("Encoding names"):
            names = inputs.name_vectors(encoder_name, job.cache_dir)
    encoder, learned = train(inputs.corpus, options.method, published, options.seed, options.epochs)
    papers = inputs.corpus.concepts.sum(axis=0)
    blend = None if names is None else Blend.fit(encoder_name, learned.concepts, names, papers)
    return Model(options.method, encoder, blend, options.broader), learned
