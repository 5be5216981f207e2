"""The questions about a graph, answered as typed models.

Each takes a view, which `viewing` or `exploring` gives, and which holds the filter. The explorer
makes its routes from these signatures, and the other modules of `kg.api` make frames of the models.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal

import pandas as pd

from kg.analysis import landmarks as cited
from kg.analysis import landscape, models, profiles
from kg.analysis import leaders as ranking
from kg.analysis import search as names
from kg.analysis.comparison import compare as compare
from kg.analysis.finding import ranking as finding
from kg.analysis.finding.lookups import refuse_failed_lookup
from kg.analysis.landscape import LeaderKind, Measure
from kg.analysis.models import Link
from kg.analysis.overview import branches, in_use
from kg.analysis.overview import overview as overview
from kg.analysis.paper_map import on_map as on_map
from kg.analysis.paper_map import paper_map as paper_map
from kg.analysis.profiles import concept as concept
from kg.analysis.profiles import profile as profile
from kg.analysis.scope import Scope
from kg.analysis.themes import theme as theme
from kg.analysis.themes import themes as themes
from kg.analysis.trends.history import compared_periods
from kg.analysis.view import GraphView as GraphView
from kg.errors import InputError, NotFoundError, ServerError
from kg.filters import EVERY_PAPER, PaperFilter
from kg.graph.lookup import find_branch, find_theme
from kg.graph.stage_states import STAGES
from kg.text.countries import country_name
from kg.text.tokens import tokenize
from kg.workspace import Workspace

record = profiles.paper  # without its similar papers, which cost a ranking
whole_records, _papers = finding.records, finding.papers

_SIMILAR, _CHOICES = 6, 200
_LABELLING = ("discover", "tag", "hierarchy", "themes")

NameKind = Literal["", "concept", "theme", "paper", "author", "institution", "venue"]


@contextmanager
def viewing(
    workspace: Workspace,
    only: PaperFilter = EVERY_PAPER,
    *needed: str,
    optional: tuple[str, ...] = _LABELLING,
    language: str | None = None,
    concept_type: str | None = None,
) -> Iterator[GraphView]:
    """Yield a view of the papers that pass a filter, under the checks of `Workspace.reading`."""
    with workspace.reading(*needed, optional=tuple(s for s in optional if s not in needed)):
        yield GraphView.of(workspace, language).where(only).of_type(concept_type)


@contextmanager
def exploring(workspace: Workspace, language: str | None = None) -> Iterator[GraphView]:
    """Yield the view for one request of a server, which outlives restarts of Neo4j."""
    try:
        with viewing(workspace, optional=tuple(STAGES), language=language) as view:
            yield view
    except ServerError:
        workspace.close()  # a restarted Neo4j may listen on another port
        raise


def search(
    view: GraphView, q: str = "", limit: int = 10, offset: int = 0, kind: NameKind = ""
) -> models.Results:
    """Return what has a name that the query's words begin, and the papers that answer it."""
    found = names.search(view, q, limit, offset, kind)
    is_question = len(q.split()) > 2 or (len(q) > 3 and not any(found.totals.values()))
    if not kind and tokenize(q) and finding.is_ready(view):
        try:
            refuse_failed_lookup(view, finding.index_of(view), q)
            found.answers = find(view, q, limit=limit).papers if is_question else []
        except NotFoundError as error:
            found.note, found.near = error.reason, [*error.near]
    return found


def ranked(
    view: GraphView,
    q: str = "",
    like: Sequence[str] = (),
    unlike: Sequence[str] = (),
    limit: int = 25,
    offset: int = 0,
) -> models.Listing:
    """Rank the papers for a question, and like or unlike some papers, with their whole records."""
    if tokenize(q) and not like:
        refuse_failed_lookup(view, finding.index_of(view), q)
    examples = ([each.id for each in _papers(view, given)] for given in (like, unlike))
    return finding.find(view, finding.Query(q, *examples), limit, offset)


def find(
    view: GraphView,
    q: str = "",
    like: Sequence[str] = (),
    unlike: Sequence[str] = (),
    limit: int = 25,
    offset: int = 0,
) -> models.Answers:
    """Rank the papers for a question, and like or unlike some papers, as `kg search` does."""
    nothing = models.Listing(total=0, offset=0, papers=[])
    listed = _links(ranked(view, q, like, unlike, limit, offset) if q or like else nothing)
    return models.Answers(query=q, like=_papers(view, like), unlike=_papers(view, unlike), **listed)


def reading_list(
    view: GraphView,
    terms: Sequence[str],
    limit: int,
    offset: int = 0,
    any_of: bool = False,
    narrower: bool = True,
) -> models.Listing:
    """List the papers on all of some concepts, or on any. One term may name a theme."""
    if not (terms or view.only):
        raise InputError("Name a concept or a theme, or give a filter.")
    scopes = [Scope.of(view, term) for term in terms]
    for only in (scope.only for scope in scopes if not scope.concept):
        if view.only.theme or (any_of and terms[1:]):
            raise InputError("A theme narrows a list, so give only one, and not with --any.")
        view = view.where(only)
    concepts = [scope.concept for scope in scopes if scope.concept]
    return profiles.reading_list(view, concepts, limit, any_of, narrower, offset)


def papers(view: GraphView, id: str = "", limit: int = 50, offset: int = 0) -> models.ReadingList:
    """List the papers on a concept and those under it, or on a theme, as `kg papers` does."""
    scope = Scope.of(view, id)
    if scope.concept:
        about = view.concept(scope.concept)
    elif theme := scope.only.theme or view.only.theme:
        about = Link(**find_theme(view.graph, theme)._asdict())
    else:
        raise InputError("Name a concept or a theme.")
    found = reading_list(view, [about.id] if id else [], limit, offset)
    return models.ReadingList(concept=about, **_links(found))


def paper(
    view: GraphView, id: str, limit: int = 10, references_offset: int = 0, cited_by_offset: int = 0
) -> models.Paper:
    """Return a paper, by any of its ids."""
    found = profiles.paper(view, id, limit, references_offset, cited_by_offset)
    if finding.is_ready(view):
        found.similar = find(view, like=[found.id], limit=_SIMILAR).papers
    return found


def years(view: GraphView, kind: str, id: str) -> list[models.Year]:
    """Count the papers of a concept, theme, author, venue, institution or country in each year."""
    return profiles.scope_of(view, kind, id).years(view)[1]


def hierarchy(
    view: GraphView, id: str = "", depth: int = 1, limit: int = 100, offset: int = 0
) -> models.Tree:
    """Return the branches under a concept or a theme, or else the roots, that have papers."""
    tree = view.tree
    top = id if not id or id in tree.names else find_branch(view.graph, id).id
    if top and top not in tree.names and top not in tree.themes:
        raise InputError("A subtheme has no branch of its own.")
    return models.Tree(
        concept=Link(id=top, name=tree.name(top)) if top else None,
        lineage=view.links(reversed(tree.lineage(top))),
        branches=branches(tree, top or None, depth, slice(offset, offset + limit)),
        total=len(in_use(tree, top or None)),
        offset=offset,
    )


def leaders(
    view: GraphView,
    kind: LeaderKind = "author",
    by: Measure = "papers",
    id: str = "",
    limit: int = 25,
    offset: int = 0,
) -> landscape.Leaders:
    """Rank those of the corpus, or of the concept or theme `id`."""
    return ranking.leaders(view, Scope.of(view, id), kind, limit, by, offset)


def landmarks(
    view: GraphView, id: str = "", missing: bool = False, limit: int = 25, offset: int = 0
) -> landscape.Landmarks:
    """Rank the works that the papers cite most. With `missing`, only those that the graph lacks."""
    return cited.landmarks(view, Scope.of(view, id), limit, offset, missing)


def edge(view: GraphView, child: str, parent: str) -> models.Explanation:
    """Return the evidence that one concept lies under another."""
    from kg.analysis.edges import reasons

    low, high = view.concept(child), view.concept(parent)
    found = [models.Reason(evidence=e, detail=d) for e, d in reasons(view.graph, low.id, high.id)]
    return models.Explanation(subject=low, concept=high, reasons=found)


def tag(view: GraphView, paper: str, concept: str) -> models.Explanation:
    """Return the evidence that a paper is about a concept."""
    from kg.api.tagging import explain_tag

    [found], target = _papers(view, [paper]), view.concept(concept)
    with view.tagger_turn:
        reasons = _records(explain_tag(view.workspace, found.id, target.id))
    return models.Explanation(subject=found, concept=target, reasons=reasons)


def suggest(
    view: GraphView, text: str, limit: int = 15, threshold: float | None = None
) -> list[models.Suggestion]:
    """Suggest concepts for a title and abstract. The default threshold is that of `kg tag`."""
    from kg.api import tagging

    if not text.strip():
        raise InputError("Paste a title or an abstract.")
    with view.tagger_turn:
        rows = tagging.suggest(view.workspace, text, limit, threshold, None, view.language)
    return [models.Suggestion(**row) for row in _records(rows)]


def choices(view: GraphView) -> dict[str, list[str]]:
    """Return the values that each filter can take in this graph, the commonest first."""

    def read() -> dict[str, list[str]]:
        dated, kinds = view.totals["years"], ("venue", "institution", "country")
        rankings = (leaders(view, kind, limit=_CHOICES) for kind in kinds)  # type: ignore[arg-type]
        return {
            "years": [
                *map(str, compared_periods(dated) if len(dated) > 1 else ()),
                *map(str, sorted(dated, reverse=True)),
            ],
            "type": [row["type"] for row in view.graph.read("analysis/types")],
            "theme": [each.name for each in themes(view).themes],
            **{found.kind: [each.name for each in found.leaders] for found in rankings},
        }

    return view.keep("choices", read)


def name_of(view: GraphView, id: str) -> str:
    """Return the name of the concept, theme, institution, venue or country with this id, or ""."""
    rows = view.graph.read("lookup/name", id=id)
    return rows[0]["name"] if rows else country_name(id) if country_name(id) != id else ""


def examples(view: GraphView) -> dict[str, Any]:
    """Return the id of one thing of each kind."""
    return view.graph.read("analysis/examples")[0]


def _links(found: models.Listing) -> dict[str, Any]:
    links = [each.link(each.byline, each.venue, each.year) for each in found.papers]
    return {"papers": links, "total": found.total, "offset": found.offset}


def _records(frame: pd.DataFrame) -> list[Any]:
    return frame.astype(object).where(frame.notna(), None).to_dict("records")
