"""The papers that a question is about, and the plain things to know of them."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from kg.analysis.models import ListedPaper, Listing, Year
from kg.analysis.view import GraphView
from kg.filters import EVERY_PAPER, PaperFilter
from kg.graph.connection import Row
from kg.graph.lookup import find_branch, is_theme
from kg.graph.paper_arrays import PaperArrays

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

    def arrays(self, view: GraphView) -> PaperArrays:
        papers = view.where(self.only).papers
        if self.concept:
            family = view.tree.family(self.concept)
            held = papers.columns("subjects", family) + papers.columns("tags", family)
        elif kind := next((k for k in ("author", "venue", "institution") if getattr(self, k)), ""):
            held = papers.links(kind)[:, self.nodes(view, kind)]
        else:
            return papers
        return papers.among(papers.nodes[np.diff(held.indptr) > 0])

    def nodes(self, view: GraphView, kind: str) -> list[int]:
        """Return the number of its author, venue or institution, if it is of one of that kind."""
        id = getattr(self, kind, None)
        return (
            [row["node"] for row in view.graph.read("lookup/node", kind=kind, id=id)] if id else []
        )

    def years(self, view: GraphView) -> tuple[int, list[Year]]:
        """Count all the papers, and those of each year."""
        years, counts = np.unique(self.arrays(view).years, return_counts=True)
        return int(counts.sum()), view.years(zip(years.tolist(), counts.tolist(), strict=True))

    def h_index(self, view: GraphView) -> int:
        counts = np.sort(np.nan_to_num(self.arrays(view).citations))[::-1]
        return int(np.sum(counts > np.arange(len(counts))))

    def ids(self, view: GraphView) -> list[str]:
        return self.read(view, "analysis/members")[0]["ids"]

    def papers(
        self, view: GraphView, by: Literal["citations", "fit", "both"], limit: int, offset: int = 0
    ) -> Listing:
        """Rank the papers. The fit is how typical of the filter's theme a paper is."""
        papers = self.arrays(view)
        if by == "citations":
            scores = np.nan_to_num(papers.citations, nan=-1)
        elif by == "fit":
            scores = papers.fits
        else:  # a paper without a count is taken for a usual one
            known = papers.citations[papers.citations >= 0]
            usual = np.median(known) if len(known) else 0
            scores = papers.fits * np.log(3 + np.nan_to_num(papers.citations, nan=usual))
        keys = [scores, np.where(papers.years, papers.years, 10_000)]
        query = "analysis/ranked_papers"
        return listing(
            papers.ranked(query, papers.nodes, keys, limit, offset, total=len(papers)), offset
        )


def page(limit: int, offset: int) -> dict[str, int]:
    return {"limit": min(limit, _MOST_ROWS), "offset": min(offset, _MOST_ROWS)}


def listing(rows: list[Row], offset: int) -> Listing:
    """Make a listing of the rows of the part `analysis/listed_paper`."""
    total = rows[0]["total"] if rows else 0
    return Listing(total=total, offset=offset, papers=[ListedPaper(**row) for row in rows])
