"""`kg embed`: trains a model or applies the saved one, and writes the concepts' vectors."""

from collections.abc import Iterable
from itertools import chain
from typing import Literal

import msgspec
import numpy as np
from msgspec.structs import replace

from kg.errors import NothingToDoError, NotReadyError
from kg.graph.connection import Graph
from kg.graph.shards import count_papers, draw_ids, id_shards, is_large
from kg.stages.embedding import catalogue
from kg.stages.embedding.catalogue import Placed
from kg.stages.embedding.corpus import DIMENSIONS, TRAINING_PAPERS
from kg.stages.embedding.encoders import PaperEncoder
from kg.stages.embedding.inputs import EmbeddingInputs
from kg.stages.embedding.model import Embeddings, Method, Model, train
from kg.stages.embedding.names import Blend
from kg.stages.encoders import corpus_encoder
from kg.stages.runner import Job
from kg.support.arrays import Vectors
from kg.support.parallel import ahead
from kg.support.progress import step, track
from kg.support.sparse import Matrix, count_words
from kg.support.spilling import Spill


class Options(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The options of `kg embed`."""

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

    @property
    def with_names(self) -> bool:
        is_default = self.method == "gcn" and self.preset == "default"
        return is_default if self.names is None else self.names


def run(job: Job, options: Options) -> str:
    graph, kept = job.graph, _saved_model(job) if options.keep_model else None
    with step("Reading papers"):
        inputs, is_sample = _read(graph, options)
    encoder_name, names = options.encoder or corpus_encoder(graph), None
    encoder: PaperEncoder | None
    if kept:
        # On record stay the options that trained it, so that `kg run` can train it again.
        job.options = msgspec.json.decode(job.state.options, type=Options)
        encoder = kept.require_encoder()
        learned = Embeddings.induce(encoder, inputs.corpus)
    else:
        # Names come first, so that an encoder that cannot be loaded wastes no training.
        if options.with_names:
            with step("Encoding names"):
                names = inputs.name_vectors(encoder_name, job.cache_dir)
        how = (options.method, options.preset == "paper", options.seed, options.epochs)
        encoder, learned = train(inputs.corpus, *how)
    shards, sums = _encoded(graph, inputs, learned, encoder if is_sample else None)
    if is_sample:
        learned = Embeddings(sums[:, :-1] / sums[:, -1:])
    papers = sums[:, -1].astype(np.int64)
    blend = None if names is None else Blend.fit(encoder_name, learned.concepts, names, papers)
    model = kept or Model(options.method, encoder, blend, options.broader)
    vectors = inputs.concept_vectors(graph, model, learned, job.cache_dir)
    ids = inputs.used(inputs.concepts.ids)
    model.save(job.model_dir)
    placed = (
        each._replace(vectors=model.place_papers(about, each.vectors if encoder else None, vectors))
        for about, each in shards
    )
    catalogue.save(job.model_dir, placed, len(shards))
    if encoder:
        catalogue.write(job.model_dir, catalogue.TOTALS, ids, sums)
    with job.writing() as graph, step("Writing vectors"):
        clear(graph)
        written = _write(graph, ids, vectors)
        graph.define("embedding/index", dimensions=DIMENSIONS)
    return (
        f"{written:,} concepts have vectors, from {count_papers(graph):,} papers"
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
    recent = list(chain(*id_shards(job.graph, job.state.papers_trained)))
    [inputs] = EmbeddingInputs.in_shards(job.graph, [recent], known)
    ids, about = inputs.used(inputs.concepts.ids), inputs.corpus.concepts
    papers = model.encoder.encode(inputs.corpus)
    totals = count_words([[id] for id in ids], known) @ saved_totals + catalogue.totals(
        about, papers
    )
    learned = Embeddings(totals[:, :-1] / totals[:, -1:], papers)
    vectors = inputs.concept_vectors(job.graph, model, learned, job.cache_dir)
    touched = inputs.corpus.concepts_in_use()
    with job.writing() as graph, step("Writing vectors"):
        placed = model.place_papers(about, papers, vectors)
        catalogue.save_newcomers(job.model_dir, inputs, placed)
        written = _write(graph, [ids[concept] for concept in touched], vectors[touched])
    return f"{len(inputs.papers):,} papers since training moved {written:,} concepts' vectors."


def clear(graph: Graph) -> None:
    graph.drain("embedding/clear")


def _write(graph: Graph, ids: list[str], vectors: Vectors) -> int:
    # A zero vector has no direction, and Neo4j can neither compare nor index it.
    rows = [{"id": id, "vector": v.tolist()} for id, v in zip(ids, vectors, strict=True) if v.any()]
    graph.write_rows("embedding/write", rows)
    return len(rows)


def _saved_model(job: Job) -> Model:
    if not job.state.model:
        raise NotReadyError("There is no saved model to keep. Run `kg embed` first.")
    return Model.load(job.workspace.models / job.state.model)


def _read(graph: Graph, options: Options) -> tuple[EmbeddingInputs, bool]:
    """Return what to train on, and whether it is only a sample."""
    # DeepWalk learns a table, and the published GCN names each concept: both need every paper.
    is_sample = is_large(graph) and options.method != "deepwalk" and options.preset != "paper"
    if is_sample:
        [inputs] = EmbeddingInputs.in_shards(graph, [sorted(draw_ids(graph, TRAINING_PAPERS))])
    else:
        inputs = EmbeddingInputs.read(graph)
    if len(inputs.corpus.concepts_in_use()) < 2:
        raise NothingToDoError(
            "Vectors need at least two concepts that are subjects or tags of papers. "
            "Import papers with subjects, or run `kg tag`."
        )
    return inputs, is_sample


def _encoded(
    graph: Graph, inputs: EmbeddingInputs, learned: Embeddings, encoder: PaperEncoder | None
) -> tuple[Spill[tuple[Matrix, Placed]], Vectors]:
    """Return the papers' concepts and own vectors, and the concepts' totals.

    With an `encoder`, `inputs` are only a sample, and all the papers are read in shards.
    """
    own = (
        np.zeros((len(inputs.corpus), 0), np.float32) if learned.papers is None else learned.papers
    )
    parts: Iterable[tuple[EmbeddingInputs, Vectors]] = [(inputs, own)]
    if encoder:
        read = track(ahead(EmbeddingInputs.in_shards(graph, id_shards(graph))), "Placing papers")
        parts = ((each, encoder.encode(each.corpus)) for each in read)
    shards = Spill[tuple[Matrix, Placed]]()
    sums = np.zeros((len(inputs.in_use), own.shape[1] + 1), np.float32)
    for each, vectors in parts:
        sums += catalogue.totals(each.corpus.concepts, vectors)
        shards.append((each.corpus.concepts, Placed.of(each, vectors)))
    return shards, sums
