"""A ranked reading list."""

import pandas as pd

from kg.analysis.profiles import reading_list
from kg.analysis.view import GraphView
from kg.errors import InputError
from kg.filters import EVERY_PAPER, PaperFilter
from kg.graph.lookup import find_concept
from kg.workspace import Workspace

MAIN_COLUMNS = ["paper", "title", "year", "authors", "venue", "citations", "concepts", "score"]
COLUMNS = [*MAIN_COLUMNS, "type", "doi", "volume", "page", "abstract"]


def papers(
    workspace: Workspace,
    *concepts: str,
    limit: int = 20,
    only: PaperFilter = EVERY_PAPER,
    any_of: bool = False,
    narrower: bool = True,
) -> pd.DataFrame:
    """The papers on all of the concepts, or on any of them, the best fitting and most cited first.

    `concepts` in the result names what each paper matched, which may be a narrower concept.
    """
    if not concepts:
        raise InputError("Name a concept.")
    with workspace.reading(optional=("discover", "tag", "hierarchy")) as graph:
        ids = [find_concept(graph, term).id for term in concepts]
        found = reading_list(GraphView(workspace), ids, limit, only, any_of, narrower)
    return pd.DataFrame([p.model_dump() for p in found], columns=COLUMNS).astype({"year": "Int64"})
