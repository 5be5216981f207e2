"""The landscape of the field as one HTML file, with no script and no link to a server."""

from base64 import b64encode
from datetime import date
from pathlib import Path
from typing import get_args

import pandas as pd

from kg.analysis.landscape import LeaderKind
from kg.analysis.scope import Scope
from kg.exports import frames
from kg.filters import EVERY_PAPER
from kg.web import landscape, routes
from kg.web.downloads import as_csv
from kg.web.explorer import Explorer
from kg.web.rendering import templates
from kg.web.summary import summary
from kg.workspace import Workspace

_OF_A_THEME, _LEADERS, _LANDMARKS, _CONTRASTS = 4, 10, 15, 4


def report(workspace: Workspace, title: str, compare: tuple[str, str] | None = None) -> str:
    """`compare` names two institutions, countries or periods. Default: the leading institutions."""
    with Explorer(workspace).reading() as view:
        overview = routes.home(view)
        rankings = [
            landscape.leaders(view, EVERY_PAPER, kind, limit=_LEADERS)
            for kind in get_args(LeaderKind)
        ]
        landmarks = landscape.landmarks(view, EVERY_PAPER, limit=_LANDMARKS)
        leading = [
            each.id for found in rankings if found.kind == "institution" for each in found.leaders
        ]
        sides = compare or (leading[:2] if leading[1:] and overview.themes.themes else None)
        cited = Scope().papers(view, "citations", _LEADERS)
        [coverage] = view.graph.read("analysis/coverage")
        return templates.get_template("report.html").render(
            title=title,
            today=date.today(),
            offline=True,
            invented=view.is_demo,
            incomplete=view.incomplete,
            states=view.states,
            it=overview,
            summary=summary(overview, rankings, landmarks),
            map=routes.concept_map(view),
            themes=[
                landscape.theme(view, theme.id, _OF_A_THEME) for theme in overview.themes.themes
            ],
            rankings=[ranking for ranking in rankings if ranking.total],
            landmarks=landmarks,
            most_cited=cited if any(paper.citations for paper in cited.papers) else None,
            comparison=sides
            and landscape.compare(view, EVERY_PAPER, sides[0], sides[1], _CONTRASTS),
            files=[Path(file["path"]).name for file in view.graph.read("ingest/files")],
            coverage=coverage,
            frames=frames,
            embedded=_embedded,
        )


def _embedded(frame: pd.DataFrame) -> str:
    return "data:text/csv;base64," + b64encode(as_csv(frame)).decode()
