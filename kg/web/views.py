"""The JSON API. Each page shows what one of these functions returns."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from math import log
from typing import Annotated, Any
from urllib.parse import quote

import pandas as pd
from fastapi import APIRouter, Body, Query

from kg.api import dynamics, overview, reading
from kg.api.hierarchy import explain_edge
from kg.api.show import LISTS
from kg.errors import InputError, NotFoundError, NothingToDoError
from kg.filters import PaperFilter
from kg.graph.lookup import find_concept, find_paper
from kg.web import models
from kg.web.atlas import MOST_FIELDS, Atlas
from kg.web.edition import Current, Edition
from kg.web.models import Branch, Link, Year
from kg.web.search import Hit

LONGEST_TEXT = 200_000
Id = Annotated[str, Query(min_length=1, max_length=2000)]
Filter = Annotated[str, Query(max_length=200)]
Limit = Annotated[int, Query(ge=1, le=500)]
_MOST_RELATIVES = 24
_RISING = 8
_QUERIES_AT_ONCE = 4
_LEAST_COSINE = 0.1  # a small graph has fewer related concepts than a list has room for

router = APIRouter(prefix="/api", tags=["Explorer"])


@router.get("/overview")
def home(edition: Current) -> models.Overview:
    """What the graph holds, its top-level fields, and what is rising."""
    return edition.keep("overview", lambda: _overview(edition))


@router.get("/search")
def search(
    edition: Current, q: Annotated[str, Query(max_length=1000)] = "", limit: Limit = 10
) -> models.Results:
    """The concepts, papers, authors and venues in whose names the query's words begin words."""
    found = {
        kind: [_described(kind, hit) for hit in index.find(q, limit)]
        for kind, index in edition.indexes.items()
    }
    return models.Results(query=q, **found)


@router.get("/concept")
def concept(edition: Current, id: Id, limit: Limit = 10) -> models.Concept:
    """A concept, by its id or its name."""
    found = _concept(edition, id)
    limits = dict.fromkeys(("show/parents", "show/children"), max(limit, _MOST_RELATIVES))
    with ThreadPoolExecutor(_QUERIES_AT_ONCE) as pool:
        [about], [more], *rest = pool.map(
            lambda query: edition.read(query, id=found.id, limit=limits.get(query, limit)),
            ["show/concept", "web/concept", *(f"show/{name}" for name in LISTS)],
        )
    lists = dict(zip(LISTS, rest, strict=True))
    lists["related"] = [row for row in lists["related"] if row["score"] >= _LEAST_COSINE]
    page = more["page"] and quote(more["page"].replace(" ", "_"), safe="()_,")
    return models.Concept.model_validate(
        about
        | lists
        | {
            "id": found.id,
            "name": found.name,
            "paper_count": about["papers"],
            "wikipedia": page and f"https://en.wikipedia.org/wiki/{page}",
            "lineage": _links(edition.atlas, reversed(edition.atlas.lineage(found.id))),
            "years": _years(edition, more["years"]),
        }
    )


@router.get("/papers")
def papers(
    edition: Current,
    id: Id,
    years: Filter = "",
    type: Filter = "",
    venue: Filter = "",
    institution: Filter = "",
    country: Filter = "",
    limit: Limit = 50,
) -> models.ReadingList:
    """A reading list on a concept and those under it, as `kg papers` gives."""
    found = _concept(edition, id)
    others = {"type": type, "venue": venue, "institution": institution, "country": country}
    only = PaperFilter.parse(years, **{name: text.strip() or None for name, text in others.items()})
    rows = _records(reading.papers(edition.workspace, found.id, limit=limit, only=only))
    listed = [
        Link(
            id=row["paper"],
            name=row["title"] or "[no title]",
            detail=_source(row),
            score=row["score"],
        )
        for row in rows
    ]
    return models.ReadingList(concept=found, papers=listed)


@router.get("/paper")
def paper(edition: Current, id: Id, limit: Limit = 10) -> models.Paper:
    """A paper, by any of its ids."""
    found = find_paper(edition.workspace.graph, id)
    return models.Paper.model_validate(edition.read("web/paper", id=found.id, limit=limit)[0])


@router.get("/author")
def author(edition: Current, id: Id, limit: Limit = 12) -> models.Profile:
    """An author's papers, concepts, co-authors and venues."""
    return _profile(edition, "author", id, limit)


@router.get("/venue")
def venue(edition: Current, id: Id, limit: Limit = 12) -> models.Profile:
    """A venue's papers, concepts and authors."""
    return _profile(edition, "venue", id, limit)


@router.get("/hierarchy")
def hierarchy(
    edition: Current,
    id: Annotated[str, Query(max_length=2000)] = "",
    depth: Annotated[int, Query(ge=1, le=3)] = 1,
) -> models.Tree:
    """The branches under a concept, or else the roots. Those with no paper are left out."""
    atlas, top = edition.atlas, _concept(edition, id) if id else None
    return models.Tree(
        concept=top,
        lineage=_links(atlas, reversed(atlas.lineage(top.id))) if top else [],
        branches=_branches(atlas, top.id if top else None, depth),
    )


@router.get("/map")
def concept_map(edition: Current) -> models.Map:
    """The most used concepts, their vectors projected on a plane by t-SNE."""
    atlas = edition.atlas
    number: dict[str | None, int] = {field: place for place, field in enumerate(atlas.fields)}
    points = [
        models.Point(
            id=id,
            name=atlas.names[id],
            x=x,
            y=y,
            papers=atlas.papers[id],
            field=number.get(atlas.field_of.get(id)),
        )
        for id, (x, y) in edition.places.items()
    ]
    points.sort(key=lambda point: -point.papers)
    fields = _links(atlas, atlas.fields)
    return models.Map(fields=fields, points=points, concepts_in_use=len(+atlas.papers))


@router.get("/edge")
def edge(edition: Current, child: Id, parent: Id) -> models.Explanation:
    """The evidence that one concept lies under another."""
    low, high = _concept(edition, child), _concept(edition, parent)
    reasons = _records(explain_edge(edition.workspace, low.id, high.id))
    return models.Explanation.model_validate({"subject": low, "concept": high, "reasons": reasons})


@router.get("/tag")
def tag(edition: Current, paper: Id, concept: Id) -> models.Explanation:
    """The evidence that a paper is about a concept."""
    found, target = find_paper(edition.workspace.graph, paper), _concept(edition, concept)
    reasons = _records(edition.ask_tagger("explain_tag", found.id, target.id))
    return models.Explanation.model_validate(
        {"subject": found._asdict(), "concept": target, "reasons": reasons}
    )


@router.post("/suggest")
def suggest(
    edition: Current,
    text: Annotated[str, Body(max_length=LONGEST_TEXT)],
    limit: Annotated[int, Body(ge=1, le=500)] = 15,
    threshold: Annotated[float | None, Body(ge=0, le=1)] = None,
) -> list[models.Suggestion]:
    """Explained concepts for a title and abstract. The default threshold is that of `kg tag`."""
    if not text.strip():
        raise InputError("Paste a title or an abstract.")
    rows = _records(edition.ask_tagger("suggest", text, limit, threshold))
    return [models.Suggestion.model_validate(row) for row in rows]


def years_of(edition: Edition, kind: str, id: str) -> list[Year]:
    if kind != "concept":
        return _profile(edition, kind, id, 1).years
    return _years(edition, edition.read("web/concept", id=_concept(edition, id).id)[0]["years"])


def counted(number: float, noun: str) -> str:
    return f"{number:,.0f} {noun}{'' if number == 1 else 's'}"


def _overview(edition: Edition) -> models.Overview:
    [held], venues = edition.read("store/counts"), edition.totals["venues"]
    kinds = {f"{kind}s": venues.pop(kind, 0) for kind in ("journal", "conference")}
    counts = {name: held[name] for name in ("papers", "authors", "institutions")} | kinds
    counts |= {"other venues": sum(venues.values()), "concepts": held["concepts"]}
    main = _records(overview.main_concepts(edition.workspace, MOST_FIELDS))
    return models.Overview(
        counts=counts,
        years=_years(edition, edition.totals["years"].items()),
        fields=_branches(edition.atlas, None, depth=2, most=MOST_FIELDS),
        concepts=[Link(id=row["concept"], name=row["name"], score=row["papers"]) for row in main],
        trends=_trends(edition),
        stages={name: state.status.value for name, state in edition.states.items()},
        warning=edition.incomplete,
    )


def _trends(edition: Edition) -> models.Trends:
    try:
        frame = dynamics.trends(edition.workspace, limit=_RISING)
    except NothingToDoError as error:
        return models.Trends(note=str(error))
    rising = [
        models.Rising(
            id=row["concept"],
            name=row["name"],
            new=row["trend"] == "new",
            growth=row["growth"],
            years=years_of(edition, "concept", row["concept"]),
        )
        for row in _records(frame[frame["trend"] != "fading"])
    ]
    periods = "in {recent} against {baseline}".format(**frame.attrs)
    nothing = f"No concept has gained more than chance would give, {periods}."
    return models.Trends(note=f"Share of papers {periods}." if rising else nothing, rising=rising)


def _profile(edition: Edition, kind: str, id: str, limit: int) -> models.Profile:
    ids = {"author": None, "venue": None, kind: id}
    if not (rows := edition.read("web/profile", limit=limit, **ids)):
        raise NotFoundError(f"No {kind} has the id {id!r}.")
    [row], atlas = rows, edition.atlas
    most = max(atlas.papers.values(), default=0) + 1
    # What is typical of it comes before what every paper has.
    typical = sorted(
        ((id, papers) for id, papers in row["concepts"] if atlas.papers[id]),
        key=lambda pair: -pair[1] * log(2 * most / atlas.papers[pair[0]]),
    )
    concepts = [Link(id=id, name=atlas.names[id], score=papers) for id, papers in typical[:limit]]
    concepts.sort(key=lambda link: -(link.score or 0))
    years = _years(edition, row["years"])
    return models.Profile.model_validate(row | {"concepts": concepts, "years": years})


def _concept(edition: Edition, term: str) -> Link:
    if term in edition.atlas.names:
        return Link(id=term, name=edition.atlas.names[term])
    return Link(**find_concept(edition.workspace.graph, term)._asdict())


def _links(atlas: Atlas, ids: Iterable[str]) -> list[Link]:
    return [Link(id=id, name=atlas.names[id]) for id in ids]


def _branches(atlas: Atlas, top: str | None, depth: int, most: int | None = None) -> list[Branch]:
    return [
        Branch(
            id=id,
            name=atlas.names[id],
            kind=atlas.children[top][id] if top else "",
            papers=atlas.papers[id],
            under=atlas.under[id],
            children=_branches(atlas, id, depth - 1, most) if depth > 1 else [],
        )
        for id in atlas.below(top)[:most]
    ]


def _years(edition: Edition, counts: Iterable[tuple[int, int]]) -> list[Year]:
    """Every year in which the corpus has papers, so that charts are comparable."""
    own = dict(counts)
    return [
        Year(year=year, papers=own.get(year, 0), share=own.get(year, 0) / total)
        for year, total in edition.totals["years"].items()
    ]


def _described(kind: str, hit: Hit) -> Link:
    if kind == "paper":
        details = [hit.year, f"cited by {hit.weight:,}"]
    else:
        details = [hit.label != hit.name and f"“{hit.label}”", counted(hit.weight, "paper")]
    return Link(id=hit.id, name=hit.name, detail=", ".join(map(str, filter(None, details))))


def _source(row: dict[str, Any]) -> str:
    names = row["authors"]
    authors = f"{names[0]} et al." if len(names) > 3 else "; ".join(names)
    parts = (authors, row["venue"], row["year"], f"cited by {row['citations']:,}")
    return " · ".join(map(str, filter(None, parts)))


def _records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    return frame.astype(object).where(frame.notna(), None).to_dict("records")
