"""A ranked reading list."""

import pandas as pd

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
        ids = sorted({find_concept(graph, term).id for term in concepts})
        rows = graph.read(
            "reading/papers",
            ids=ids,
            least=1 if any_of else len(ids),
            narrower=narrower,
            limit=min(limit, 2**31 - 1),
            **only.parameters(),
        )
    return pd.DataFrame(rows, columns=COLUMNS).astype({"year": "Int64"})
