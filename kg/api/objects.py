"""Concepts and themes as objects, for programs and notebooks."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

import pandas as pd

from kg.analysis.models import Link
from kg.api import answers, reading
from kg.api.remembering import remembered
from kg.filters import EVERY_PAPER, PaperFilter
from kg.graph.lookup import find_concept, find_theme
from kg.workspace import Workspace

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_ALL = 2**31 - 1


@remembered
def _model(workspace: Workspace, kind: str, id: str, only: PaperFilter) -> Any:
    with answers.viewing(workspace, only) as view:
        return getattr(answers, kind)(view, id)


@dataclass(frozen=True)
class _Thing:
    """Has the attributes of its typed model, which is read once, when one is first asked for."""

    kind: ClassVar[str]
    id: str
    name: str
    workspace: Workspace = field(repr=False, compare=False)
    only: PaperFilter = field(repr=False)
    score: float | None = field(default=None, repr=False, compare=False)  # in the list that gave it

    @cached_property
    def model(self) -> Any:
        return _model(self.workspace, self.kind, self.id, self.only)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "model":
            raise AttributeError(name)
        return getattr(self.model, name)

    def __dir__(self) -> Iterable[str]:
        return {*super().__dir__(), *type(self.model).model_fields}

    @property
    def papers(self) -> pd.DataFrame:
        """List all its papers, the best fitting first."""
        return reading.papers(self.workspace, self.id, limit=_ALL, only=self.only)

    @property
    def years(self) -> pd.DataFrame:
        """Count its papers in each year, with their share of that year's."""
        return pd.DataFrame(map(dict, self._years))

    def plot(self) -> "Figure":
        """Draw its papers in each year as bars, and their share as a line."""
        from kg.rendering.charts import year_figure

        return year_figure(self._years)

    def _repr_html_(self) -> str:
        from kg.rendering.html import templates

        return templates.get_template("notebook.html").render(it=self, years=self._years)

    @cached_property
    def _years(self) -> list[Any]:
        with answers.viewing(self.workspace, self.only) as view:
            return answers.years(view, self.kind, self.id)

    def _concepts(self, links: Iterable[Link]) -> list["Concept"]:
        return [Concept(it.id, it.name, self.workspace, self.only, it.score) for it in links]


class Concept(_Thing):
    """A concept, with `paper_count`, `definition`, `synonyms` and all else that `kg show` gives."""

    kind = "concept"

    @property
    def parents(self) -> list["Concept"]:
        return self._concepts(self.model.parents)

    @property
    def children(self) -> list["Concept"]:
        return self._concepts(self.model.children)

    @property
    def related(self) -> list["Concept"]:
        return self._concepts(self.model.related)

    @property
    def theme(self) -> "Theme | None":
        home = self.model.theme
        return home and Theme(home.id, home.name, self.workspace, self.only)


class Theme(_Thing):
    """A theme, with `paper_count`, `share`, `growth`, `trend` and all else of `kg themes ID`."""

    kind = "theme"

    @property
    def paper_count(self) -> int:
        return self.model.papers

    @property
    def concepts(self) -> list[Concept]:
        return self._concepts(self.model.concepts)

    @property
    def subthemes(self) -> list["Theme"]:
        return [Theme(it.id, it.name, self.workspace, self.only) for it in self.model.subthemes]


def concept(workspace: Workspace, term: str, only: PaperFilter = EVERY_PAPER) -> Concept:
    """Return the concept that has this name, synonym or id."""
    view = answers.GraphView.of(workspace)  # so that a loop need not search all concepts for each
    plain = view.keep("names", lambda: dict(view.graph.read("lookup/plain_names")[0]["names"]))
    id, name = plain.get(term.lower()) or find_concept(view.graph, term)
    return Concept(id, name, workspace, only)


def theme(workspace: Workspace, term: str | int, only: PaperFilter = EVERY_PAPER) -> Theme:
    """Return the theme or subtheme that has this number, name or id."""
    return Theme(*find_theme(workspace.graph, str(term)), workspace, only)
