"""A ranked reading list."""

import pandas as pd

from kg.analysis.profiles import reading_list
from kg.analysis.scope import Scope
from kg.analysis.view import GraphView
from kg.errors import InputError
from kg.exports import frames
from kg.filters import EVERY_PAPER, PaperFilter
from kg.workspace import Workspace


def papers(
    workspace: Workspace,
    *concepts: str,
    limit: int = 20,
    only: PaperFilter = EVERY_PAPER,
    any_of: bool = False,
    narrower: bool = True,
) -> pd.DataFrame:
    """The papers on all of the concepts, or on any of them, the best fitting and most cited first.

    One of the terms may name a theme. `concepts` in the result names what each paper matched, which
    may be a narrower concept.
    """
    if not (concepts or only.theme):
        raise InputError("Name a concept or a theme.")
    with workspace.reading(optional=("discover", "tag", "hierarchy", "themes")):
        view = GraphView(workspace)
        scopes = [Scope.of(view, term, only) for term in concepts]
        themed = [scope.only for scope in scopes if not scope.concept]
        if len(themed) + bool(only.theme) > 1 or (themed and any_of and concepts[1:]):
            raise InputError("A theme narrows a list, so give only one, and not with --any.")
        ids = [scope.concept for scope in scopes if scope.concept]
        return frames.of_papers(
            reading_list(view, ids, limit, (*themed, only)[0], any_of, narrower)
        )
