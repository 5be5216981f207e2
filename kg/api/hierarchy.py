"""Build, browse and measure the hierarchy."""

from pathlib import Path
from typing import Literal

import pandas as pd

from kg.analysis.edges import reasons
from kg.analysis.evaluation.hierarchy import agreement, shape
from kg.analysis.tree import TreeRow
from kg.api.answers import viewing
from kg.corrections.hierarchy import Constraints
from kg.errors import InputError
from kg.filters import EVERY_PAPER, PaperFilter
from kg.graph.hierarchy import read_edges
from kg.graph.lookup import find_branch
from kg.graph.stage_states import saved_encoder
from kg.graph.subgraph import Concepts, read_concepts, read_given, read_labels
from kg.importers.identifiers import concept_id
from kg.importers.small_tables import read_table
from kg.stages.hierarchy import stage
from kg.stages.runner import run_stage
from kg.support.dag import Pair
from kg.text.encoder import Encoder
from kg.text.model_files import DEFAULT_ENCODER, lasting_name
from kg.workspace import Workspace

_MIN_PAPERS = 5


def build_hierarchy(
    workspace: Workspace,
    method: Literal["evidence", "shen"] = "evidence",
    threshold: float | None = None,
    encoder: str | None = None,
) -> str:
    """Replace the learned edges and the levels, and return a summary."""
    least = stage.SHEN_THRESHOLD if threshold is None else threshold
    options = stage.Options(method, least, lasting_name(encoder or DEFAULT_ENCODER))
    return run_stage(workspace, "hierarchy", options)


def tree(
    workspace: Workspace,
    concept_id: str | None = None,
    depth: int = 2,
    language: str | None = None,
    only: PaperFilter = EVERY_PAPER,
    limit: int | None = None,
    concept_type: str | None = None,
) -> pd.DataFrame:
    """List a concept or theme, or else every root, with `depth` levels below, in display order.

    With a filter, the branches that have no paper are left out. `attrs` holds the `total` of rows.
    """
    id = find_branch(workspace.graph, concept_id).id if concept_id else None
    with viewing(workspace, only, language=language, concept_type=concept_type) as view:
        rows = view.tree.rows({id: ""} if id else view.tree.branches(None), depth)
        listed = [row for row in rows if row.papers or not only or row.concept == id]
    frame = pd.DataFrame(listed[:limit], columns=list(TreeRow._fields))
    frame.attrs = {"total": len(listed)}
    return frame


def explain_edge(workspace: Workspace, child_id: str, parent_id: str) -> pd.DataFrame:
    """Say why one concept is under another, or what there is between them if it is not."""
    with workspace.reading(optional=("tag", "hierarchy")) as graph:
        rows = list(reasons(graph, child_id, parent_id))
    return pd.DataFrame(rows, columns=["evidence", "detail"])


def evaluate_hierarchy(
    workspace: Workspace,
    gold: str | Path | None = None,
    min_papers: int = _MIN_PAPERS,
    method: Literal["evidence", "shen"] = "evidence",
) -> pd.DataFrame:
    """Measure the stored edges against a `gold` table of children and parents.

    With no table but an imported thesaurus, learn edges as if it were flat and measure those.
    With neither, only the shape can be measured.
    """
    with workspace.reading(optional=("discover", "tag")) as graph:
        concepts = read_concepts(graph)
        given = read_given(graph, concepts)
        papers = dict(enumerate(read_labels(graph, None, concepts).getnnz(axis=0).tolist()))
        if given and not gold:
            encoder = Encoder(saved_encoder(graph, "hierarchy") or DEFAULT_ENCODER, workspace.cache)
            edges = stage.learn(
                graph, concepts, Constraints(), stage.Options(method), encoder
            ).edges
            truth, given = given, []
        else:
            if method != "evidence":
                raise InputError("The stored edges are measured as they are, so give no method.")
            with workspace.reading("hierarchy"):
                edges = read_edges(graph, concepts)
            truth = _gold_pairs(Path(gold), concepts) if gold else []
    figures = shape(edges, given, {concept for concept in papers if papers[concept]})
    if not truth and min_papers != _MIN_PAPERS:
        raise InputError("A least number of papers needs a gold table or a thesaurus to judge by.")
    if truth:
        figures |= agreement(edges, truth, {c for c in papers if papers[c] >= min_papers})
    return pd.DataFrame(
        {"measure": list(figures), "value": pd.Series(figures.values(), dtype=object)}
    )


def _gold_pairs(path: Path, concepts: Concepts) -> list[Pair]:
    # Ids that the graph lacks get places too, because a path of ancestors may run through them.
    place = dict(concepts.position)
    pairs = []
    for _, row in read_table(path, ("child", "parent")):
        ends = (concept_id(row["child"]), concept_id(row["parent"]))
        child, parent = (place.setdefault(end, len(place)) for end in ends)
        pairs.append((child, parent))
    if not any(max(pair) < len(concepts) for pair in pairs):
        raise InputError(f"No row of {path} holds the ids of two concepts in the graph.")
    return pairs
