"""The explorer's main findings as one HTML file, with no script and no link to a server."""

from datetime import date

from kg.web import routes
from kg.web.explorer import Explorer
from kg.web.rendering import templates
from kg.workspace import Workspace

_PORTRAITS = 8


def report(workspace: Workspace, title: str) -> str:
    with Explorer(workspace).reading() as view:
        overview = routes.home(view)
        return templates.get_template("report.html").render(
            title=title,
            today=date.today(),
            offline=True,
            invented=view.is_demo,
            incomplete=view.incomplete,
            states=view.states,
            it=overview,
            map=routes.concept_map(view),
            concepts=[routes.concept(view, c.id, 5) for c in overview.concepts[:_PORTRAITS]],
        )
