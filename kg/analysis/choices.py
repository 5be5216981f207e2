"""The values that each filter can take in this graph."""

from kg.analysis.leaders import leaders
from kg.analysis.scope import Scope
from kg.analysis.themes import themes
from kg.analysis.trends.periods import halves
from kg.analysis.view import GraphView

_MOST = 200


def choices(view: GraphView) -> dict[str, list[str]]:
    """The commonest first."""

    def read() -> dict[str, list[str]]:
        rankings = (
            leaders(view, Scope(), kind, _MOST) for kind in ("venue", "institution", "country")
        )
        years = view.totals["years"]
        return {
            "years": [*map(str, halves(years) or ()), *map(str, sorted(years, reverse=True))],
            "type": [row["type"] for row in view.graph.read("analysis/types")],
            "theme": [theme.name for theme in themes(view).themes],
            **{ranking.kind: [each.name for each in ranking.leaders] for ranking in rankings},
        }

    return view.keep("choices", read)
