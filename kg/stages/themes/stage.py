"""The stage behind `kg build-themes`."""

from collections import Counter
from functools import cache
from itertools import chain, compress

import msgspec
import numpy as np
from scipy import sparse

from kg.errors import InputError, NothingToDoError
from kg.graph import shards, subgraph
from kg.graph.connection import Graph, Row
from kg.graph.stage_states import saved_encoder
from kg.stages.encoders import FEWEST_FOREIGN, corpus_encoder, paper_encoder
from kg.stages.runner import Job
from kg.stages.themes.corrections import apply_theme_corrections, lift_repairs
from kg.stages.themes.dividing import Divider
from kg.stages.themes.grouping import Wanted
from kg.stages.themes.homes import write_homes
from kg.stages.themes.identity import Numbering, report_changes
from kg.stages.themes.joining import Centres, Model, encode, join, write_members
from kg.stages.themes.labels import concept_labels, everyday_stems, word_labels
from kg.stages.themes.space import paper_space
from kg.support.sparse import Matrix, count_words
from kg.text.languages import MUCH, main_language
from kg.text.model_files import DEFAULT_ENCODER, MULTILINGUAL_ENCODER
from kg.text.paper_vectors import PaperEncoder

FEWEST_PAPERS, _FEWEST_HALVED = 20, 10
MOST_GROUPED = 20_000  # finding the nearest papers is quadratic; the others join as new ones do
FEWEST_THEMES, MOST_THEMES = 8, 15
_FOREIGN_SHARE = 0.02  # below it, the papers in other languages join by the English encoder
_TYPICAL = 8  # papers that stand for a subtheme in the multilingual encoder's space


class Options(msgspec.Struct):
    """The options of `kg build-themes`."""

    count: int | None = None
    seed: int = 0


def run(job: Job, options: Options) -> str:
    graph = job.graph
    size = shards.count_papers(graph)
    if size < FEWEST_PAPERS:
        raise NothingToDoError(f"Themes need {FEWEST_PAPERS} papers or more.")
    drawn = sorted(shards.draw_ids(graph, MOST_GROUPED))
    shard = shards.read_shard(graph, drawn, "subjects", "tags", "linked")
    language = main_language(Counter(shard.papers.languages))
    is_foreign = ~np.isin(shard.papers.languages, [language, ""])
    is_mixed = is_foreign.mean() >= MUCH
    if is_foreign.any() and not is_mixed:
        # They have only their language in common, and would become a theme.
        own = list(compress(drawn, ~is_foreign))
        shard = shards.read_shard(graph, own, "subjects", "tags", "linked")
    papers, before = shard.papers, _members(graph, drawn)
    encoder = paper_encoder(job.workspace)
    numbering = Numbering([*map(before.get, papers.ids)], graph.read("themes/used_ids")[0]["ids"])
    divider = divider_of(graph, shard, encoder, numbering, options.seed, is_mixed)
    divider.papers_each = size / len(drawn)
    if not divider.divide(np.arange(len(papers)), _wanted(len(papers), options.count)):
        raise NothingToDoError("The papers are too alike to be divided into themes.")

    leaves = divider.leaves
    centres = Centres.of(encoder, [divider.meanings[rows] for rows in leaves.values()])
    model = Model(list(leaves), language, centres, None)
    is_worth_a_model = is_foreign.sum() >= max(FEWEST_FOREIGN, _FOREIGN_SHARE * len(drawn))
    if is_worth_a_model and encoder.name == DEFAULT_ENCODER and not encoder.is_static:
        other = paper_encoder(job.workspace, MULTILINGUAL_ENCODER)
        typical = (rows[np.argsort(-divider.scores.sum(axis=0)[rows])] for rows in leaves.values())
        model.multilingual = Centres.of(
            other, [encode(other, papers, r[:_TYPICAL]) for r in typical]
        )
    (job.model_dir / "themes.json").write_bytes(msgspec.json.encode(model))
    with job.writing():
        # Nothing is cleared first, so that a run after a crash still finds the earlier ids.
        lift_repairs(graph)
        graph.write("themes/write", rows=divider.nodes, used=sorted(numbering.used))
        for leaf, rows in leaves.items():
            write_members(graph, leaf, [papers.ids[r] for r in rows], divider.scores[:, rows])
        others = (
            [id for id in ids if id not in papers.position] for ids in shards.id_shards(graph)
        )
        join(job.workspace, model, filter(None, others))
        graph.write("themes/clear", kept=[node["id"] for node in divider.nodes])
        graph.write("themes/clear_homes")
        write_homes(graph)
        apply_theme_corrections(graph)
    themes = len({leaf.theme for leaf in leaves})
    summary = f"{themes} themes and {len(divider.nodes) - themes} subthemes of {size:,} papers."
    return summary + (report_changes(before, _members(graph, drawn)) if before else "")


def update(job: Job, options: Options) -> str:
    """Keep the themes, add the new papers, and find the concepts' homes by the present tags."""
    model = msgspec.json.decode((job.model_dir / "themes.json").read_bytes(), type=Model)
    with job.writing() as graph:
        was_repaired = lift_repairs(graph)
        joined = join(job.workspace, model, shards.id_shards(graph, job.since))
        if "tag" in job.state.changed:
            graph.write("themes/clear_homes")
        write_homes(graph)
        if was_repaired:
            apply_theme_corrections(graph)
    return f"{joined:,} new or changed papers joined their nearest themes."


def clear(graph: Graph) -> None:
    lift_repairs(graph)
    graph.drain("themes/clear_edges")
    graph.write("themes/clear", kept=[])
    graph.write("themes/clear_homes")


def halves(graph: Graph, ids: list[str]) -> list[tuple[Row, list[str]]]:
    """Divide a theme's papers in two, and return each half's description and papers."""
    if len(ids) >= _FEWEST_HALVED:
        shard = shards.read_shard(graph, sorted(ids), "subjects", "tags", "linked")
        name = saved_encoder(graph, "index") or corpus_encoder(graph)
        encoder = PaperEncoder(name, None, len(ids) > MOST_GROUPED)
        divider = divider_of(graph, shard, encoder, Numbering([None] * len(ids), ()), 0, False)
        if divider.divide(np.arange(len(ids)), Wanted(2, 2, len(ids) // 6, apart=0)):
            papers: dict[str, list[str]] = {leaf.theme: [] for leaf in divider.leaves}
            for leaf, rows in divider.leaves.items():
                papers[leaf.theme] += [shard.papers.ids[row] for row in rows]
            return [(node, papers[node["id"]]) for node in divider.nodes if not node["parent"]]
    raise InputError("Its papers are too few or too alike to be divided. Move some of them.")


def _members(graph: Graph, ids: list[str]) -> dict[str, Row]:
    rows = graph.stream("themes/members", ids=ids) if graph.holds("IN_THEME") else ()
    return {row["id"]: row for row in rows}


def divider_of(
    graph: Graph,
    shard: shards.PaperShard,
    encoder: PaperEncoder,
    numbering: Numbering,
    seed: int,
    is_mixed: bool,
) -> Divider:
    """Prepare to divide papers. Words are left out where they would divide them by language."""
    papers, concepts = shard.papers, subgraph.read_concepts(graph)
    meanings = encode(encoder, papers, range(len(papers)))
    held = count_words(map(chain, shard.subjects, shard.tags), concepts.ids).sign()
    texts = [
        " ".join([title, title, abstract, *keywords])
        for title, abstract, keywords in zip(
            papers.titles, papers.abstracts, papers.keywords, strict=True
        )
    ]
    references = subgraph.read_references(graph, papers)
    everyday = everyday_stems(texts)
    return Divider(
        paper_space(meanings, [""] * len(texts) if is_mixed else texts, held, references),
        meanings,
        Matrix(sparse.triu(count_words(shard.linked, papers.ids).sign())),
        np.array([max(year or 0, 0) for year in papers.years]),
        *concept_labels(concepts, held, papers.titles, everyday, encoder.encode, encoder.cache_dir),
        cache(lambda: word_labels(papers.titles, everyday, encoder.encode)),
        numbering,
        seed,
    )


def _wanted(papers: int, count: int | None) -> Wanted:
    if count is None:
        most = int(np.clip(papers // 25, 2, MOST_THEMES))
        return Wanted(int(np.clip(papers // 35, 2, FEWEST_THEMES)), most, max(4, papers // 70))
    if count > papers // 5:
        raise InputError(f"{papers:,} papers are enough for at most {papers // 5:,} themes.")
    return Wanted(count, count, max(2, papers // (6 * count)), apart=0)
