"""Concept vectors: train them, search them, measure them."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from kg.errors import InputError, NotFoundError
from kg.filters import EVERY_PAPER, PaperFilter
from kg.graph.connection import Graph
from kg.graph.lookup import Found, current_concepts, find_concept, paper_with_id
from kg.support.wording import plural, singular
from kg.workspace import Workspace

if TYPE_CHECKING:
    from kg.analysis.evaluation.embedding import Evaluation

_COLUMNS = {
    "concepts": ["concept", "name"],
    "authors": ["author", "name", "papers"],
    "venues": ["venue", "name", "papers"],
}
# Shorter words that name no concept are more likely a slip than a description.
_FREE_TEXT_WORDS = 3
_SPARE = 10  # times as many are fetched as are wanted, since some will be left out
_LEAST_COSINE_OF_PAPERS = 0.3

log = logging.getLogger(__name__)

# The imports inside functions keep scipy and the model out of a plain `kg similar`.


def embed(workspace: Workspace, **options: Any) -> str:
    """Learn the concepts' vectors, and return a summary. The options are those of `kg embed`."""
    import msgspec

    from kg.stages.embedding.stage import Options
    from kg.stages.runner import run_stage
    from kg.text.model_files import lasting_name

    try:
        chosen = msgspec.convert(options, Options)
    except msgspec.ValidationError as error:
        raise InputError(f"Cannot embed with these options: {error}.") from error
    if chosen.encoder:
        chosen = msgspec.structs.replace(chosen, encoder=lasting_name(chosen.encoder))
    return run_stage(workspace, "embed", chosen)


def similar(
    workspace: Workspace,
    *terms: str,
    limit: int = 10,
    kind: str = "concepts",
    only: PaperFilter = EVERY_PAPER,
    as_text: bool = False,
    names: bool | None = None,
    concept_type: str | None = None,
) -> pd.DataFrame:
    """List what lies nearest to the sum of the named concepts, leaving those concepts out.

    With a filter, all vectors are made afresh from the papers that pass it. Papers are
    ranked as `search` ranks them, and the terms may then be ids of papers. `names` says whether
    the concepts' names count. By default they do not under a filter of years, since they are the
    same in every period.
    """
    text = " ".join(terms).strip()
    if not text:
        raise InputError("Give a concept or some text.")
    kind = plural(singular(kind, ("concept", "paper", "author", "venue")))
    if concept_type and kind != "concepts":
        raise InputError(f"Only concepts have the type {concept_type}, not {kind}.")
    if kind == "papers":
        if names is not None:
            raise InputError("Concepts' names play no part in finding papers.")
        return _similar_papers(workspace, terms, limit, only, as_text)
    with workspace.reading("embed") as graph:
        concepts = [] if as_text else _concepts_named(graph, terms)
        unlisted = _unlisted(workspace, concept_type) if concept_type else frozenset()
        wanted = (limit + len(concepts)) * (_SPARE if kind == "concepts" else 1) + len(unlisted)
        drops_names = _drops_names(workspace, names, only)
        if only or drops_names:
            from kg.stages.embedding.induction import FilteredVectors

            filtered = FilteredVectors(workspace, only, not drops_names)
            vectors = [filtered.vector(*found) for found in concepts]
            query = _direction(workspace, vectors, text, not drops_names)
            hits = filtered.nearest(kind, query, wanted)
        else:
            query = _direction(workspace, [_vector(workspace, found) for found in concepts], text)
            hits = _nearest(workspace, kind, query, wanted)
        asked = {found.id for found in concepts if kind == "concepts"}
        hits = [hit for hit in hits if hit[0] not in asked and hit[0] not in unlisted]
        rows = _described(graph, kind, hits[: wanted - len(unlisted)])
        if asked and not drops_names:
            rows = rows.loc[_is_borne_out(workspace, concepts, rows)]
        return rows.head(limit).reset_index(drop=True)


def evaluate_embeddings(
    workspace: Workspace, runs: int = 10, compare: bool = False
) -> "Evaluation":
    """Take Galke et al.'s measures on the top classes of the imported thesaurus.

    `compare` adds LSA, DeepWalk and the GCN, each trained now from the papers alone.
    """
    from kg.analysis.evaluation.embedding import evaluate

    with workspace.reading("embed"):
        return evaluate(workspace, runs, compare)


def _unlisted(workspace: Workspace, concept_type: str) -> frozenset[str]:
    from kg.analysis.view import GraphView

    return GraphView.of(workspace).of_type(concept_type).tree.unlisted


def _drops_names(workspace: Workspace, names: bool | None, only: PaperFilter) -> bool:
    """Say whether the saved vectors have names in them that this question leaves out."""
    if names is None and not (only.first_year or only.last_year):
        return False
    from kg.stages.embedding.induction import has_names

    if not (saved := has_names(workspace)) and names:
        raise InputError("The saved vectors have no names in them. Run `kg embed --names`.")
    return saved and not names


def _similar_papers(
    workspace: Workspace, terms: Sequence[str], limit: int, only: PaperFilter, as_text: bool
) -> pd.DataFrame:
    from kg.api.searching import FIRST_COLUMNS, search

    like, words = [], []
    for term in terms:
        if not as_text and paper_with_id(workspace.graph, term):
            like.append(term)
        else:
            by_id = {} if as_text else current_concepts(workspace.graph, [term])
            words.append(by_id[term].name if by_id else term)
    return search(workspace, " ".join(words), like, (), limit, only)[FIRST_COLUMNS]


def _concepts_named(graph: Graph, terms: Sequence[str]) -> list[Found]:
    """Return the concepts that the terms name, or none if they are free text."""
    try:
        return [find_concept(graph, term) for term in terms]
    except NotFoundError as error:
        unknown = error
    whole = " ".join(terms)
    if len(terms) > 1:
        with suppress(NotFoundError):
            return [find_concept(graph, whole)]  # a name given without quotes
    if len(whole.split()) < _FREE_TEXT_WORDS:
        raise NotFoundError(f"{unknown} To search by free text, add --text.")
    log.info("%s Reading it as free text.", unknown)
    return []


def _vector(workspace: Workspace, concept: Found) -> NDArray[np.float32]:
    [row] = workspace.graph.read("embedding/concept", id=concept.id)
    if row["vector"]:
        return np.array(row["vector"], np.float32)
    from kg.stages.embedding.induction import embed_text

    log.info("%s had no paper at the last `kg embed`, so its name stands for it.", concept.name)
    return embed_text(workspace, concept.name, row["definition"])


def _direction(
    workspace: Workspace, vectors: list[NDArray[np.float32]], text: str, names: bool = True
) -> NDArray[np.float32]:
    if not vectors:
        from kg.stages.embedding.induction import embed_text

        vectors = [embed_text(workspace, text, names=names)]
    total = np.sum([v / np.linalg.norm(v) for v in vectors if v.any()], axis=0)
    if not total.any():
        raise NotFoundError(f"The papers say nothing that places {text!r}.")
    return total / np.linalg.norm(total)


def _nearest(
    workspace: Workspace, kind: str, query: NDArray[np.float32], limit: int
) -> list[tuple[str, float]]:
    if kind == "concepts":
        rows = workspace.graph.read("embedding/nearest", vector=query.tolist(), limit=limit)
        return [(row["id"], row["score"]) for row in rows]
    from kg.stages.embedding import catalogue

    return catalogue.nearest(workspace.model_dir("embed"), kind, query, limit)


def _is_borne_out(workspace: Workspace, asked: list[Found], hits: pd.DataFrame) -> list[bool]:
    """Mark the hits to keep: where a name has a rare word, the concepts' papers must be alike too.

    The encoder knows such a word only by its spelling, and takes Baclofen for Bicycling.
    """
    from kg.stages.embedding import catalogue
    from kg.text.tokens import has_rare_word

    from_papers = catalogue.concept_directions(workspace.model_dir("embed"))
    if not all(concept.id in from_papers for concept in asked):
        return [True] * len(hits)
    known = np.array([from_papers[concept.id] for concept in asked])
    is_rare = any(has_rare_word(concept.name) for concept in asked)
    return [
        id not in from_papers
        or (known @ from_papers[id]).max() >= _LEAST_COSINE_OF_PAPERS
        or not (is_rare or has_rare_word(name))
        for id, name in zip(hits["concept"], hits["name"], strict=True)
    ]


def _described(graph: Graph, kind: str, hits: list[tuple[str, float]]) -> pd.DataFrame:
    ids = {each: [id for id, _ in hits if each == kind] for each in _COLUMNS}
    details = {row["fields"][0]: row["fields"] for row in graph.read("embedding/describe", **ids)}
    rows = [[*details[id], round(score, 4)] for id, score in hits if id in details]
    return pd.DataFrame(rows, columns=[*_COLUMNS[kind], "score"])
