"""The stage behind `kg build-themes`."""

from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from kg.corrections.themes import apply_theme_rulings
from kg.errors import InputError, NothingToDoError
from kg.graph import subgraph
from kg.graph.connection import Graph
from kg.graph.stage_states import saved_encoder
from kg.graph.subgraph import Papers
from kg.ingest.cited import read_references
from kg.stages.encoders import corpus_encoder
from kg.stages.runner import Job
from kg.stages.themes.dividing import Divider, Leaf
from kg.stages.themes.grouping import Wanted
from kg.stages.themes.homes import SHARED, homes
from kg.stages.themes.labels import concept_labels, everyday_stems, word_labels
from kg.stages.themes.space import paper_space
from kg.support.arrays import Array, blocks, sample, unit
from kg.support.sparse import Matrix
from kg.text.paper_vectors import PaperEncoder, paper_text

FEWEST_PAPERS = 20
MOST_GROUPED = 20_000  # finding the nearest papers is quadratic; the others join as new ones do
FEWEST_THEMES, MOST_THEMES = 8, 15
_PAPERS_A_STEP = 20_000


class Options(msgspec.Struct):
    """Those of `kg build-themes`."""

    count: int | None = None
    seed: int = 0


class Model(msgspec.Struct):
    """A new paper joins the leaf whose centre its meaning is nearest to."""

    encoder: str
    is_static: bool
    leaves: list[Leaf]
    mean: list[float]
    centres: list[list[float]]

    def save(self, folder: Path) -> None:
        (folder / "themes.json").write_bytes(msgspec.json.encode(self))


def run(job: Job, options: Options) -> str:
    graph = job.graph
    everything = subgraph.read_papers(graph)
    if len(everything) < FEWEST_PAPERS:
        raise NothingToDoError(f"Themes need {FEWEST_PAPERS} papers or more.")
    papers = everything.take(sample(np.arange(len(everything)), MOST_GROUPED))
    wanted = _wanted(len(papers), options.count)
    name = saved_encoder(graph, "tag") or corpus_encoder(graph)
    encoder = PaperEncoder.for_corpus(len(everything), name, job.cache_dir)
    meanings = encoder.encode(list(map(paper_text, papers.titles, papers.abstracts)))
    concepts = subgraph.read_concepts(graph)
    held = Matrix(subgraph.read_labels(graph, papers, concepts))
    texts = [
        " ".join([title, title, abstract, *keywords])
        for title, abstract, keywords in zip(
            papers.titles, papers.abstracts, papers.keywords, strict=True
        )
    ]
    vectors = paper_space(meanings, texts, held, read_references(graph, papers).cites)
    everyday = everyday_stems(texts)
    labels, concept_ids = concept_labels(concepts, held, papers.titles, everyday, encoder.encode)
    divider = Divider(
        vectors,
        meanings,
        Matrix(subgraph.read_citations(graph, papers)),
        labels,
        concept_ids,
        cache(lambda: word_labels(papers.titles, everyday, encoder.encode)),
        options.seed,
    )
    divider.divide(np.arange(len(papers)), wanted)

    mean = meanings.mean(axis=0)
    centres = [
        unit((meanings[rows] - mean).mean(axis=0)).tolist() for rows in divider.leaves.values()
    ]
    model = Model(name, encoder.is_static, list(divider.leaves), mean.tolist(), centres)
    model.save(job.model_dir)
    with job.writing():
        clear(graph)
        graph.write("themes/write", rows=divider.nodes)
        for leaf, rows in divider.leaves.items():
            _write_members(graph, leaf, [papers.ids[r] for r in rows], divider.scores[:, rows])
        others = [row for row, id in enumerate(everything.ids) if id not in papers.position]
        _join(graph, model, encoder, everything.take(others))
        _write_homes(graph, model, everything)
        apply_theme_rulings(graph)
    themes = len({leaf.theme for leaf in model.leaves})
    subthemes = len(divider.nodes) - themes
    return f"{themes} themes and {subthemes} subthemes of {len(everything):,} papers."


def update(job: Job, options: Options) -> str:
    papers = subgraph.read_papers(job.graph, since=job.since)
    model = msgspec.json.decode((job.model_dir / "themes.json").read_bytes(), type=Model)
    encoder = PaperEncoder(model.encoder, job.cache_dir, model.is_static)
    with job.writing() as graph:
        _join(graph, model, encoder, papers)
        if homeless := [row["id"] for row in graph.read("themes/homeless")]:
            _write_homes(graph, model, subgraph.read_papers(graph, abstracts=False), homeless)
    return f"{len(papers):,} new or changed papers joined their nearest themes."


def clear(graph: Graph) -> None:
    graph.drain("themes/clear")


def _wanted(papers: int, count: int | None) -> Wanted:
    if count is None:
        most = int(np.clip(papers // 25, 2, MOST_THEMES))
        return Wanted(int(np.clip(papers // 35, 2, FEWEST_THEMES)), most, max(4, papers // 70))
    if count > papers // 5:
        raise InputError(f"{papers:,} papers are enough for at most {papers // 5:,} themes.")
    return Wanted(count, count, max(2, papers // (6 * count)))


def _join(graph: Graph, model: Model, encoder: PaperEncoder, papers: Papers) -> None:
    for rows in blocks(len(papers), _PAPERS_A_STEP):
        texts = [paper_text(papers.titles[row], papers.abstracts[row]) for row in rows]
        closeness = unit(encoder.encode(texts) - np.array(model.mean, np.float32)) @ np.transpose(
            model.centres
        )
        nearest = closeness.argmax(axis=1)
        for number in np.unique(nearest):
            # Halved, since only their meaning is known: the typical papers stay those grouped.
            scores = closeness[nearest == number, number] / 2
            ids = [papers.ids[row] for row in rows[nearest == number]]
            _write_members(graph, model.leaves[number], ids, np.array([scores, scores]))


def _write_members(graph: Graph, leaf: Leaf, ids: list[str], scores: Array) -> None:
    members = zip(ids, *scores.astype(float).round(4).tolist(), strict=True)
    rows = ({"id": id, "score": score, "subscore": subscore} for id, score, subscore in members)
    graph.write_rows("themes/write_papers", rows, **leaf._asdict())


def _write_homes(graph: Graph, model: Model, papers: Papers, only: list[str] | None = None) -> None:
    concepts, ids = subgraph.read_concepts(graph), sorted({leaf.theme for leaf in model.leaves})
    held = Matrix(subgraph.read_labels(graph, papers, concepts, only))
    themes, shares = homes(held, Matrix(subgraph.read_themes(graph, papers, ids, unmerged=True)))
    rows = (
        {
            "id": concepts.ids[concept],
            "theme": None if themes[concept] == SHARED else ids[themes[concept]],
            "score": round(float(shares[concept]), 4),
        }
        for concept in np.unique(held.indices)
    )
    graph.write_rows("themes/write_homes", rows)
