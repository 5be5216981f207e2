"""The stage behind `kg build-themes`."""

from collections.abc import Iterable
from functools import cache
from itertools import chain
from pathlib import Path

import msgspec
import numpy as np
from scipy import sparse

from kg.corrections.themes import apply_theme_rulings
from kg.errors import InputError, NothingToDoError
from kg.graph import shards, subgraph
from kg.graph.connection import Graph
from kg.graph.stage_states import saved_encoder
from kg.ingest.cited import read_references
from kg.stages.encoders import corpus_encoder
from kg.stages.runner import Job
from kg.stages.themes.dividing import Divider, Leaf
from kg.stages.themes.grouping import Wanted
from kg.stages.themes.homes import SHARED, homes
from kg.stages.themes.labels import concept_labels, everyday_stems, word_labels
from kg.stages.themes.space import paper_space
from kg.support.arrays import Array, blocks, unit
from kg.support.parallel import ahead
from kg.support.sparse import Matrix, count_words
from kg.text.paper_vectors import PaperEncoder, paper_text

FEWEST_PAPERS = 20
MOST_GROUPED = 20_000  # finding the nearest papers is quadratic; the others join as new ones do
FEWEST_THEMES, MOST_THEMES = 8, 15
_ENCODED_AT_ONCE = 5000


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
    size = shards.count_papers(graph)
    if size < FEWEST_PAPERS:
        raise NothingToDoError(f"Themes need {FEWEST_PAPERS} papers or more.")
    grouped = sorted(shards.draw_ids(graph, MOST_GROUPED))
    shard = shards.read_shard(graph, grouped, "subjects", "tags", "linked")
    papers = shard.papers
    wanted = _wanted(len(papers), options.count)
    name = saved_encoder(graph, "tag") or corpus_encoder(graph)
    encoder = PaperEncoder.for_corpus(size, name, job.cache_dir)
    meanings = encoder.encode(list(map(paper_text, papers.titles, papers.abstracts)))
    concepts = subgraph.read_concepts(graph)
    held = count_words(map(chain, shard.subjects, shard.tags), concepts.ids).sign()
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
        Matrix(sparse.triu(count_words(shard.linked, papers.ids).sign())),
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
        others = (
            [id for id in ids if id not in papers.position] for ids in shards.id_shards(graph)
        )
        _join(graph, model, encoder, filter(None, others))
        _write_homes(graph)
        apply_theme_rulings(graph)
    themes = len({leaf.theme for leaf in model.leaves})
    subthemes = len(divider.nodes) - themes
    return f"{themes} themes and {subthemes} subthemes of {size:,} papers."


def update(job: Job, options: Options) -> str:
    model = msgspec.json.decode((job.model_dir / "themes.json").read_bytes(), type=Model)
    encoder = PaperEncoder(model.encoder, job.cache_dir, model.is_static)
    with job.writing() as graph:
        joined = _join(graph, model, encoder, shards.id_shards(graph, job.since))
        _write_homes(graph)
    return f"{joined:,} new or changed papers joined their nearest themes."


def clear(graph: Graph) -> None:
    graph.drain("themes/clear_edges")
    graph.write("themes/clear")


def _wanted(papers: int, count: int | None) -> Wanted:
    if count is None:
        most = int(np.clip(papers // 25, 2, MOST_THEMES))
        return Wanted(int(np.clip(papers // 35, 2, FEWEST_THEMES)), most, max(4, papers // 70))
    if count > papers // 5:
        raise InputError(f"{papers:,} papers are enough for at most {papers // 5:,} themes.")
    return Wanted(count, count, max(2, papers // (6 * count)))


def _join(graph: Graph, model: Model, encoder: PaperEncoder, ids: Iterable[list[str]]) -> int:
    mean, centres = np.array(model.mean, np.float32), np.array(model.centres, np.float32)

    def closeness(own: list[str]) -> tuple[Array, Array]:
        papers = shards.read_shard(graph, own).papers
        texts, cosines = list(map(paper_text, papers.titles, papers.abstracts)), []
        for rows in blocks(len(texts), _ENCODED_AT_ONCE):
            cosines.append(unit(encoder.encode([texts[row] for row in rows]) - mean) @ centres.T)
        return np.array(papers.ids, object), np.vstack(cosines)

    joined = 0
    for own, cosines in ahead(map(closeness, ids)):
        nearest, joined = cosines.argmax(axis=1), joined + len(own)
        for number in np.unique(nearest):
            # Halved, since only their meaning is known: the typical papers stay those grouped.
            scores = cosines[nearest == number, number] / 2
            members = own[nearest == number].tolist()
            _write_members(graph, model.leaves[number], members, np.array([scores, scores]))
    return joined


def _write_members(graph: Graph, leaf: Leaf, ids: list[str], scores: Array) -> None:
    members = zip(ids, *scores.astype(float).round(4).tolist(), strict=True)
    rows = ({"id": id, "score": score, "subscore": subscore} for id, score, subscore in members)
    graph.write_rows("themes/write_papers", rows, **leaf._asdict())


def _write_homes(graph: Graph) -> None:
    """Of the concepts that have none."""
    if not (found := graph.read("themes/spread")):
        return
    sizes = {row["theme"]: row["papers"] for row in graph.read("themes/sizes")}
    having = [[spread.get(id, 0) for id in sizes] for spread in (dict(r["spread"]) for r in found)]
    ids, (themes, shares) = list(sizes), homes(np.array(having), np.array([*sizes.values()]))
    rows = (
        {
            "id": row["id"],
            "theme": None if theme == SHARED else ids[theme],
            "score": round(share, 4),
        }
        for row, theme, share in zip(found, themes.tolist(), shares.tolist(), strict=True)
    )
    graph.write_rows("themes/write_homes", rows)
