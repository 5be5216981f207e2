"""The papers that a question is about, and the plain things to know of them."""

from dataclasses import dataclass
from typing import Any, Literal

from kg.analysis.models import ListedPaper, Listing, Year
from kg.analysis.view import GraphView
from kg.filters import EVERY_PAPER, PaperFilter
from kg.graph.connection import Row
from kg.graph.lookup import find_branch, is_theme

_MOST_ROWS = 2**30


@dataclass(frozen=True)
class Scope:
    """The papers of a view that pass a filter, and are of one concept, author, venue or place."""

    only: PaperFilter = EVERY_PAPER
    concept: str | None = None
    author: str | None = None
    venue: str | None = None
    institution: str | None = None

    @classmethod
    def of(cls, view: GraphView, term: str | None) -> "Scope":
        """Return the papers of a concept or else a theme, or all papers if there is no term."""
        if not term:
            return cls()
        id = term if term in view.tree.names else find_branch(view.graph, term).id
        return cls(PaperFilter(theme=id)) if is_theme(id) else cls(concept=id)

    def read(self, view: GraphView, query: str, **others: Any) -> list[Row]:
        """Run a query that begins with the part `filters/papers`."""
        family = view.tree.family(self.concept) if self.concept else None
        things = {"author": self.author, "outlet": self.venue, "place": self.institution}
        return view.read(query, self.only, family=family, **things, **others)

    def years(self, view: GraphView) -> tuple[int, list[Year]]:
        """Count all the papers, and those of each year."""
        counts = {row["year"]: row["papers"] for row in self.read(view, "analysis/years")}
        return sum(counts.values()), view.years(counts.items())

    def ids(self, view: GraphView) -> list[str]:
        return self.read(view, "analysis/members")[0]["ids"]

    def papers(
        self, view: GraphView, by: Literal["citations", "fit", "both"], limit: int, offset: int = 0
    ) -> Listing:
        """Rank the papers. The fit is how typical of the filter's theme a paper is."""
        return listing(
            self.read(view, "analysis/ranked_papers", by=by, **page(limit, offset)), offset
        )


def page(limit: int, offset: int) -> dict[str, int]:
    return {"limit": min(limit, _MOST_ROWS), "offset": min(offset, _MOST_ROWS)}


def listing(rows: list[Row], offset: int) -> Listing:
    """Make a listing of the rows of the part `analysis/listed_paper`."""
    total = rows[0]["total"] if rows else 0
    return Listing(total=total, offset=offset, papers=[ListedPaper(**row) for row in rows])
