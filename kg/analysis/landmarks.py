"""The works that some papers cite most, whether or not the corpus has them."""

import numpy as np

from kg.analysis.landscape import Landmark, Landmarks
from kg.analysis.scope import Scope
from kg.analysis.view import GraphView
from kg.graph.connection import Row
from kg.graph.subgraph import Papers, read_papers
from kg.ingest.cited import References, Work, read_references
from kg.support.arrays import sample

MOST_LISTS = 50_000  # of a larger corpus's papers, this many are read


def landmarks(
    view: GraphView, scope: Scope, limit: int, offset: int = 0, missing: bool = False
) -> Landmarks:
    """Those in two lists or more. With `missing`, only the works that the graph lacks."""
    papers, references = view.keep("references", lambda: _references(view))
    rows = [papers.position[id] for id in scope.ids(view) if id in papers.position]
    counts = references.cites[rows].sum(axis=0).astype(int)
    lists, works = int(references.has_list[rows].sum()), references.works
    ranked = sorted(
        (w for w in np.flatnonzero(counts > 1).tolist() if not (missing and works[w].paper)),
        key=lambda work: (-counts[work], works[work].id),
    )
    shown = ranked[offset : offset + limit]
    held = {
        r["id"]: r for r in view.graph.read("analysis/titles", ids=[works[w].id for w in shown])
    }
    found = [
        Landmark(
            cited_by=counts[w],
            share=counts[w] / lists,
            **_described(works[w], held.get(works[w].id)),
        )
        for w in shown
    ]
    return Landmarks(total=len(ranked), offset=offset, lists=lists, works=found)


def _references(view: GraphView) -> tuple[Papers, References]:
    papers = read_papers(view.graph, abstracts=False)
    papers = papers.take(sample(np.arange(len(papers)), MOST_LISTS))
    return papers, read_references(view.graph, papers)


def _described(work: Work, paper: Row | None) -> Row:
    if paper:
        fields = {"name": paper["title"], "author": paper["author"] or "", "paper": work.id}
        return {"id": work.id, "year": paper["year"], "doi": paper["doi"]} | fields
    text = work.described
    place = ", ".join(filter(None, [text.source, text.volume, text.page and f"p. {text.page}"]))
    title = text.titles[0] if text.titles and text.titles[0] != text.source else ""
    return {
        "id": work.id,
        "name": ". ".join(filter(None, [title, place])) or work.id,
        "author": text.author,
        "year": text.year,
        "doi": work.id[4:] if work.id.startswith("doi:") else None,
        "paper": None,
    }
