"""Research dynamics: rising and fading concepts, one concept's history, and moving pairs."""

import logging
from collections.abc import Sequence
from typing import Literal

import pandas as pd

from kg.analysis.trends import movement, shares
from kg.analysis.trends.dated import DatedPapers, read_dated
from kg.analysis.trends.history import Period, Source
from kg.api.answers import viewing
from kg.errors import NotFoundError, NotReadyError
from kg.filters import EVERY_PAPER, PaperFilter
from kg.graph.lookup import find_concept
from kg.graph.subgraph import read_papers
from kg.stages.embedding import catalogue
from kg.stages.embedding.model import Model, fresh_paper_vectors
from kg.support.arrays import Vectors
from kg.support.wording import counted
from kg.workspace import Workspace

_VECTORS = ("tag", "embed")
_UNEVEN = "The share of the papers that have subjects, or tags, has changed over the years."

log = logging.getLogger(__name__)


def trends(
    workspace: Workspace,
    as_of: int | None = None,
    limit: int | None = None,
    only: PaperFilter = EVERY_PAPER,
    source: Source | None = None,
    trend: Literal["rising", "new", "fading"] | None = None,
    concept_type: str | None = None,
) -> pd.DataFrame:
    """List rising and new concepts, then fading ones: with no limit, up to 20 and up to 10.

    `attrs` holds the two periods compared and whether subjects or tags were counted.
    """
    with viewing(workspace, only & PaperFilter(last_year=as_of), optional=("tag",)) as view:
        dated = read_dated(view.of_type(concept_type), source)
    periods, found = dated.history.periods(), dated.trends
    if dated.steady:
        log.info("%s So shares and growth are by %s alone.", _UNEVEN, dated.steady.source)
    found = found[found["trend"] == trend] if trend else found
    found = _shortlist(found, found["trend"] == "fading", limit)
    named = _named(dated, found.index, "concept", "name")
    return _described(named.join(found.reset_index(drop=True)), dated.comparable, periods)


def concept_history(
    workspace: Workspace,
    term: str,
    as_of: int | None = None,
    neighbours: int = 5,
    only: PaperFilter = EVERY_PAPER,
    source: Source | None = None,
    concept_type: str | None = None,
) -> pd.DataFrame:
    """Return the concept's share of each year, and its nearest concepts in each period."""
    with viewing(workspace, only & PaperFilter(last_year=as_of), optional=_VECTORS) as view:
        found = find_concept(view.graph, term)
        dated = read_dated(view.of_type(concept_type), source)
        concept = dated.tree.concepts.position.get(found.id, -1)
        if concept not in dated.rolled_up.concepts.indices:
            raise NotFoundError(f"{found.name} is not among the {dated.source} of these papers.")
        vectors = _stored_paper_vectors(workspace, dated) if neighbours else None
    if undated := dated.tree.rolled_up(dated.undated)[:, [concept]].nnz:
        log.info("Left out its %s without a year.", counted(undated, "paper"))
    if dated.steady:
        log.info("%s --source %s shows a curve without that.", _UNEVEN, dated.steady.source)
    history, periods, nearest = dated.about(concept), {}, {}
    if vectors is not None:
        for period in movement.spans(history, concept):
            near = movement.neighbours(
                history, vectors, period, concept, neighbours, dated.unlisted
            )
            for year in range(period.first, period.last + 1):
                periods[year], nearest[year] = (
                    str(period),
                    [dated.tree.concepts.names[c] for c in near],
                )
    frame = shares.curve(history, concept)
    frame["period"] = [periods.get(year) for year in frame["year"]]
    frame["neighbours"] = [nearest.get(year, []) for year in frame["year"]]
    frame.attrs = {"concept": found.id, "name": found.name, "source": dated.source}
    return frame


def converging(
    workspace: Workspace,
    term: str | None = None,
    as_of: int | None = None,
    limit: int | None = None,
    only: PaperFilter = EVERY_PAPER,
    source: Source | None = None,
    trend: Literal["converging", "diverging"] | None = None,
    concept_type: str | None = None,
) -> pd.DataFrame:
    """List the pairs that moved together, then those that moved apart: all, or a term's.

    The saved model has seen every year, so with `as_of` one is trained on the years until then.
    """
    with viewing(workspace, only & PaperFilter(last_year=as_of), optional=_VECTORS) as view:
        about = find_concept(view.graph, term).id if term else None
        texts = read_papers(view.graph, view.only)
        dated = read_dated(view.of_type(concept_type), source, texts).comparable
        corpus = dated.corpus(view.graph, texts)
        model = _saved_model(workspace) if as_of is None else None
    vectors = (
        model.encoder.encode(corpus) if model and model.encoder else fresh_paper_vectors(corpus)
    )
    place = dated.tree.concepts.position.get(about or "")
    history = dated.history if place is None else dated.about(place)
    # A small corpus has too few recent papers, but may show a change between its two halves.
    for periods in dict.fromkeys([history.periods(movement.RECENT_YEARS), history.halves()]):
        if (tested := movement.pairs(history, vectors, *periods))["moved"].any():
            break
    found = tested[tested[["concept", "other"]].eq(place).any(axis=1)] if about else tested
    # A pair stays if either of its concepts is of the type, but for the one that was asked about.
    found = found[~found[["concept", "other"]].isin({*dated.unlisted, place}).all(axis=1)]
    if not found["moved"].any():
        log.info("%s", movement.needs(found))
    found = movement.moving(found[found["trend"] == trend] if trend else found)
    found = _shortlist(found, found["trend"] == "diverging", limit).reset_index(drop=True)
    columns = [
        _named(dated, found.pop("concept"), "concept", "name"),
        _named(dated, found.pop("other"), "other", "other_name"),
        found,
    ]
    return _described(pd.concat(columns, axis=1), dated, periods)


def evaluate_trends(
    workspace: Workspace,
    as_of: Sequence[int] = (),
    limit: int = 20,
    pairs: bool = True,
    source: Source | None = None,
    only: PaperFilter = EVERY_PAPER,
) -> pd.DataFrame:
    """Count how many trends of past years still held three years later, beside a naive rule's."""
    from kg.analysis.evaluation.dynamics import back_test

    with viewing(workspace, only, optional=("tag",)) as view:
        texts = read_papers(view.graph, view.only) if pairs else None
        dated = read_dated(view, source, texts).comparable
        corpus = dated.corpus(view.graph, texts) if texts else None
    return back_test(dated.rolled_up, dated.history, corpus, as_of, limit)


def _shortlist(found: pd.DataFrame, declining: pd.Series, limit: int | None) -> pd.DataFrame:
    if limit:
        return found.head(limit)
    return pd.concat([found[~declining].head(20), found[declining].head(10)])


def _named(dated: DatedPapers, concepts: pd.Index | pd.Series, id: str, name: str) -> pd.DataFrame:
    rows = [
        (dated.tree.concepts.ids[concept], dated.tree.concepts.names[concept])
        for concept in concepts
    ]
    return pd.DataFrame(rows, columns=[id, name])


def _described(
    frame: pd.DataFrame, dated: DatedPapers, periods: tuple[Period, Period]
) -> pd.DataFrame:
    frame.attrs = {"baseline": str(periods[0]), "recent": str(periods[1]), "source": dated.source}
    return frame


def _saved_model(workspace: Workspace) -> Model | None:
    try:
        folder = workspace.model_dir("embed")
    except NotReadyError:
        return None
    return Model.load(folder)


def _stored_paper_vectors(workspace: Workspace, dated: DatedPapers) -> Vectors | None:
    try:
        folder = workspace.model_dir("embed")
    except NotReadyError:
        log.info("Run `kg embed` to see the concept's changing neighbours too.")
        return None
    return catalogue.paper_vectors(folder, dated.papers.among(dated.papers.nodes[dated.rows]).ids)
