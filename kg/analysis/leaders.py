"""Ranks the authors, institutions, countries or venues of some papers."""

from kg.analysis.landscape import LeaderKind, Leaders, Measure
from kg.analysis.models import Link
from kg.analysis.scope import Scope, page
from kg.analysis.view import GraphView
from kg.support.wording import counted
from kg.text.countries import country_name

FEWEST_FOR_IMPACT = 3  # papers; or one much cited paper would put all its authors first


def leaders(
    view: GraphView,
    scope: Scope,
    kind: LeaderKind,
    limit: int,
    by: Measure = "papers",
    offset: int = 0,
) -> Leaders:
    """Rank all but the author, venue or institution whose papers they are."""
    means = view.whole.keep("means", lambda: view.graph.read("analysis/mean_citations"))
    [row] = scope.read(
        view,
        "analysis/leaders",
        kind=kind,
        by=by,
        fewest=FEWEST_FOR_IMPACT,
        means={each["year"]: each["mean"] for each in means},
        without=getattr(scope, kind, None),
        **page(limit, offset),
    )
    for leader in row["leaders"]:
        if kind == "country":
            leader["name"] = country_name(leader["id"])
        elif kind == "institution":
            leader["detail"] = leader["detail"] and country_name(leader["detail"])
    return Leaders(kind=kind, by=by, offset=offset, **row)


def leader_links(view: GraphView, scope: Scope, kind: LeaderKind, limit: int) -> list[Link]:
    """Return the leaders as links, scored by their papers."""
    return [
        Link(
            id=leader.id,
            name=leader.name,
            detail=", ".join(filter(None, [counted(leader.papers, "paper"), leader.detail])),
            score=leader.papers,
        )
        for leader in leaders(view, scope, kind, limit).leaders
    ]
