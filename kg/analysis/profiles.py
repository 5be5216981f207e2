"""What the graph knows about one concept, paper, author or venue."""

from collections.abc import Iterable, Mapping, Sequence
from math import log
from urllib.parse import quote

from kg.analysis import models
from kg.analysis.models import Link, ListedPaper, counted
from kg.analysis.related import related
from kg.analysis.tree import Relation
from kg.analysis.view import GraphView
from kg.errors import NotFoundError
from kg.filters import EVERY_PAPER, PaperFilter
from kg.graph.connection import Row
from kg.graph.lookup import find_paper


def concept(view: GraphView, term: str, limit: int) -> models.Concept:
    """With all its parents and children, and `limit` of everything else."""
    found, tree = view.concept(term), view.tree
    [about] = view.graph.read("analysis/concept", id=found.id)
    shared = _of_papers(view, "concept", found.id, limit)
    parents, children = tree.parents.get(found.id, {}), tree.children.get(found.id, {})
    ranked = sorted(tree.below(found.id), key=lambda id: children[id].kind == "topic")
    page = about["page"] and quote(about["page"].replace(" ", "_"), safe="()_,")
    papers = reading_list(view, [found.id], limit)
    return models.Concept.model_validate(
        shared
        | about
        | {
            "wikipedia": page and f"https://en.wikipedia.org/wiki/{page}",
            "lineage": view.links(reversed(tree.lineage(found.id))),
            "parents": _relatives(view, parents, parents),
            "children": _relatives(view, ranked, children),
            "related": related(view, found.id, limit),
            "own_paper_count": tree.own_papers[found.id],
            "papers": [paper.link(paper.year) for paper in papers],
        }
    )


def reading_list(
    view: GraphView,
    concepts: Sequence[str],
    limit: int,
    only: PaperFilter = EVERY_PAPER,
    any_of: bool = False,
    narrower: bool = True,
) -> list[ListedPaper]:
    """The papers on all of the concepts, or on any, the best fitting and most cited first."""
    rows = view.graph.read(
        "analysis/reading_list",
        asked=sorted(set(concepts)),
        families={id: view.tree.family(id) if narrower else [id] for id in concepts},
        least=1 if any_of else len(set(concepts)),
        limit=min(limit, 2**31 - 1),
        **only.parameters(),
    )
    return [ListedPaper(**row) for row in rows]


def paper(view: GraphView, id: str, limit: int) -> models.Paper:
    [row] = view.graph.read("analysis/paper", id=find_paper(view.graph, id).id, limit=limit)
    return models.Paper.model_validate(row)


def profile(view: GraphView, kind: str, id: str, limit: int) -> models.Profile:
    """Of an author or a venue."""
    row, tree = _of_papers(view, kind, id, limit), view.tree
    most = max(tree.own_papers.values(), default=0) + 1
    # What is typical of it comes before what every paper has.
    typical = sorted(
        ((id, papers) for id, papers in row["concepts"] if tree.own_papers[id]),
        key=lambda pair: -pair[1] * log(2 * most / tree.own_papers[pair[0]]),
    )
    concepts = [Link(id=id, name=tree.names[id], score=papers) for id, papers in typical[:limit]]
    concepts.sort(key=lambda link: -(link.score or 0))
    return models.Profile.model_validate(row | {"concepts": concepts})


def years(view: GraphView, kind: str, id: str) -> list[models.Year]:
    return _of_papers(view, kind, view.concept(id).id if kind == "concept" else id, 0)["years"]


def _of_papers(view: GraphView, kind: str, id: str, limit: int) -> Row:
    """The count, years, authors and venues of the papers of a concept, an author or a venue."""
    family = view.tree.family(id) if kind == "concept" else []
    ids = dict.fromkeys(("concept", "author", "venue")) | {kind: id}
    if not (rows := view.graph.read("analysis/profile", limit=limit, family=family, **ids)):
        raise NotFoundError(f"No {kind} has the id {id!r}.")
    for link in (*rows[0]["authors"], *rows[0]["venues"]):
        link["detail"] = counted(link["score"], "paper")
    dated = [pair for pair in rows[0]["years"] if pair[0] is not None]
    count = sum(papers for _, papers in rows[0]["years"])
    return rows[0] | {"paper_count": count, "years": view.years(dated)}


def _relatives(view: GraphView, ids: Iterable[str], edges: Mapping[str, Relation]) -> list[Link]:
    names = view.tree.names
    return [Link(id=id, name=names[id], detail=edges[id].kind, score=edges[id].score) for id in ids]
