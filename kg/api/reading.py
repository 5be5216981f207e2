"""A ranked reading list."""

import pandas as pd

from kg.api import answers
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
    """List the papers on all of the concepts, or on any, the best fitting and most cited first.

    One of the terms may name a theme. `concepts` in the result names what each paper matched, which
    may be a narrower concept.
    """
    with answers.viewing(workspace, only) as view:
        return frames.of_papers(answers.reading_list(view, concepts, limit, 0, any_of, narrower))
