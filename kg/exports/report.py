"""The explorer's main findings as one HTML file, with no script and no link to a server."""

from datetime import date

from kg.web import views
from kg.web.edition import Explorer
from kg.web.rendering import templates
from kg.workspace import Workspace

_PORTRAITS = 8


def report(workspace: Workspace, title: str) -> str:
    with Explorer(workspace).reading() as edition:
        overview = views.home(edition)
        return templates.get_template("report.html").render(
            title=title,
            today=date.today(),
            offline=True,
            invented=edition.is_demo,
            incomplete=edition.incomplete,
            states=edition.states,
            it=overview,
            map=views.concept_map(edition) if edition.has_run("embed") else None,
            concepts=[views.concept(edition, c.id, 5) for c in overview.concepts[:_PORTRAITS]],
        )
