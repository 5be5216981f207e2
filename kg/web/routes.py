"""The JSON API. Each page shows what one of these functions returns."""

from typing import Annotated, Any, Literal

import pandas as pd
from fastapi import APIRouter, Body, Query

from kg.analysis import models, overview, profiles
from kg.analysis.concept_map import concept_map as lay_out
from kg.analysis.finding import ranking
from kg.analysis.finding.index import is_built
from kg.analysis.landscape import Overview
from kg.analysis.scope import Scope
from kg.analysis.search import search as by_name
from kg.analysis.view import GraphView
from kg.api.hierarchy import explain_edge
from kg.errors import InputError
from kg.filters import EVERY_PAPER, PaperFilter
from kg.graph.lookup import find_branch, find_paper, find_theme
from kg.graph.shards import count_papers
from kg.text.tokens import tokenize
from kg.web.explorer import Current
from kg.web.parameters import Examples, Id, Limit, Offset, Only, OptionalId, Question

LONGEST_TEXT = 200_000
_INDEXED_AT_ONCE = 300  # papers
_SIMILAR = 6

router = APIRouter(prefix="/api", tags=["Explorer"])


@router.get("/overview")
def home(view: Current) -> Overview:
    """What the graph holds, its themes, and what is rising."""
    return view.keep("overview", lambda: overview.overview(view))


@router.get("/search")
def search(
    view: Current,
    q: Question = "",
    limit: Limit = 10,
    offset: Offset = 0,
    kind: Literal["", "concept", "theme", "paper", "author", "institution", "venue"] = "",
) -> models.Results:
    """What has a name that the query's words begin, and the papers that answer the query."""
    found = by_name(view, q, limit, offset, kind)
    is_question = len(q.split()) > 2 or (len(q) > 3 and not any(found.totals.values()))
    if is_question and not kind and tokenize(q) and _can_rank(view):
        found.answers = find(view, EVERY_PAPER, q, limit=limit).papers
    return found


@router.get("/find")
def find(
    view: Current,
    only: Only,
    q: Question = "",
    like: Examples = None,
    unlike: Examples = None,
    limit: Limit = 25,
    offset: Offset = 0,
) -> models.Answers:
    """The papers for a question, and like or unlike some papers, as `kg search` ranks them."""
    liked, unliked = (
        [models.Link(**find_paper(view.graph, id)._asdict()) for id in dict.fromkeys(ids or ())]
        for ids in (like, unlike)
    )
    query = ranking.Query(q, [each.id for each in liked], [each.id for each in unliked])
    found = ranking.find(view, query, limit, only, offset)
    listed = [each.link(each.byline, each.venue, each.year) for each in found.papers]
    return models.Answers(
        query=q, like=liked, unlike=unliked, papers=listed, total=found.total, offset=offset
    )


def _can_rank(view: GraphView) -> bool:
    """Whether a page can have a ranking without waiting long for the papers to be indexed."""
    if view.has_kept("index"):
        return True
    papers = count_papers(view.graph)
    return papers > 1 and (papers <= _INDEXED_AT_ONCE or is_built(view.workspace))


@router.get("/concept")
def concept(view: Current, id: Id, limit: Limit = 10) -> models.Concept:
    """A concept, by its id or its name."""
    return profiles.concept(view, id, limit)


@router.get("/papers")
def papers(
    view: Current, only: Only, id: OptionalId = "", limit: Limit = 50, offset: Offset = 0
) -> models.ReadingList:
    """A reading list on a concept and those under it, or on a theme, as `kg papers` gives."""
    about, found = reading_list(view, id, only, limit, offset)
    listed = [each.link(each.byline, each.venue, each.year) for each in found.papers]
    return models.ReadingList(concept=about, papers=listed, total=found.total, offset=offset)


def reading_list(
    view: GraphView, id: str, only: PaperFilter, limit: int, offset: int = 0
) -> tuple[models.Link, models.Listing]:
    scope = Scope.of(view, id, only)
    if not (scope.concept or scope.only.theme):
        raise InputError("Name a concept or a theme.")
    about = (
        view.concept(scope.concept)
        if scope.concept
        else models.Link(**find_theme(view.graph, scope.only.theme or "")._asdict())
    )
    concepts = [scope.concept] if scope.concept else []
    return about, profiles.reading_list(view, concepts, limit, scope.only, offset=offset)


@router.get("/paper")
def paper(
    view: Current,
    id: Id,
    limit: Limit = 10,
    references_offset: Offset = 0,
    cited_by_offset: Offset = 0,
) -> models.Paper:
    """A paper, by any of its ids."""
    found = profiles.paper(view, id, limit, references_offset, cited_by_offset)
    if _can_rank(view):
        found.similar = find(view, EVERY_PAPER, like=[found.id], limit=_SIMILAR).papers
    return found


@router.get("/author")
def author(view: Current, id: Id, limit: Limit = 12, offset: Offset = 0) -> models.Profile:
    """An author's papers, themes, concepts, co-authors and venues."""
    return profiles.profile(view, "author", id, limit, offset)


@router.get("/venue")
def venue(view: Current, id: Id, limit: Limit = 12, offset: Offset = 0) -> models.Profile:
    """A venue's papers, themes, concepts and authors."""
    return profiles.profile(view, "venue", id, limit, offset)


@router.get("/institution")
def institution(view: Current, id: Id, limit: Limit = 12, offset: Offset = 0) -> models.Profile:
    """An institution's papers, themes, concepts, authors and partners."""
    return profiles.profile(view, "institution", id, limit, offset)


@router.get("/country")
def country(view: Current, id: Id, limit: Limit = 12, offset: Offset = 0) -> models.Profile:
    """The same for a country, by its name or its code."""
    return profiles.profile(view, "country", id, limit, offset)


@router.get("/hierarchy")
def hierarchy(
    view: Current,
    id: OptionalId = "",
    depth: Annotated[int, Query(ge=1, le=3)] = 1,
    limit: Limit = 100,
    offset: Offset = 0,
) -> models.Tree:
    """The branches under a concept or a theme, or else the roots, but for those with no paper."""
    tree = view.tree
    top = id if not id or id in tree.names else find_branch(view.graph, id).id
    if top and top not in tree.names and top not in tree.themes:
        raise InputError("A subtheme has no branch of its own.")
    return models.Tree(
        concept=models.Link(id=top, name=tree.name(top)) if top else None,
        lineage=view.links(reversed(tree.lineage(top))),
        branches=overview.branches(tree, top or None, depth, slice(offset, offset + limit)),
        total=len(overview.in_use(tree, top or None)),
        offset=offset,
    )


@router.get("/map")
def concept_map(view: Current) -> models.Map:
    """The most used concepts, placed by t-SNE so that those that share papers lie close."""
    return lay_out(view)


@router.get("/edge")
def edge(view: Current, child: Id, parent: Id) -> models.Explanation:
    """The evidence that one concept lies under another."""
    low, high = view.concept(child), view.concept(parent)
    reasons = _records(explain_edge(view.workspace, low.id, high.id))
    return models.Explanation.model_validate({"subject": low, "concept": high, "reasons": reasons})


@router.get("/tag")
def tag(view: Current, paper: Id, concept: Id) -> models.Explanation:
    """The evidence that a paper is about a concept."""
    found, target = find_paper(view.graph, paper), view.concept(concept)
    reasons = _records(ask_tagger(view, "explain_tag", found.id, target.id))
    return models.Explanation.model_validate(
        {"subject": found._asdict(), "concept": target, "reasons": reasons}
    )


@router.post("/suggest")
def suggest(
    view: Current,
    text: Annotated[str, Body(max_length=LONGEST_TEXT)],
    limit: Annotated[int, Body(ge=1, le=500)] = 15,
    threshold: Annotated[float | None, Body(ge=0, le=1)] = None,
) -> list[models.Suggestion]:
    """Explained concepts for a title and abstract. The default threshold is that of `kg tag`."""
    if not text.strip():
        raise InputError("Paste a title or an abstract.")
    rows = _records(ask_tagger(view, "suggest", text, limit, threshold, None, view.language))
    return [models.Suggestion.model_validate(row) for row in rows]


def ask_tagger(view: GraphView, function: str, *arguments: Any) -> pd.DataFrame:
    """One call at a time, which bounds the memory that a burst of requests can take."""
    from kg.api import tagging

    with view.tagger_turn:
        return getattr(tagging, function)(view.workspace, *arguments)


def _records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    return frame.astype(object).where(frame.notna(), None).to_dict("records")
