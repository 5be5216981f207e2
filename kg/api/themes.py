"""The landscape of the field: themes, leaders, landmarks and comparisons."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import get_args

import pandas as pd

from kg.analysis import comparison
from kg.analysis import landmarks as cited
from kg.analysis import leaders as ranking
from kg.analysis import themes as reading
from kg.analysis.landscape import LeaderKind, Measure
from kg.analysis.models import counted, plural
from kg.analysis.scope import Scope
from kg.analysis.view import GraphView
from kg.errors import InputError, NotReadyError
from kg.exports import frames
from kg.filters import EVERY_PAPER, PaperFilter
from kg.workspace import Workspace


def build_themes(workspace: Workspace, count: int | None = None, seed: int = 0) -> str:
    """Group the papers into `count` themes, or as many as suit them, and return a summary."""
    from kg.stages.runner import run_stage
    from kg.stages.themes.stage import Options

    if count is not None and count < 2:
        raise InputError("Ask for two themes or more.")
    return run_stage(workspace, "themes", Options(count, seed))


def themes(workspace: Workspace) -> pd.DataFrame:
    """A row for each top theme. `attrs` holds the two periods that `growth` compares."""
    with _view(workspace, "themes") as view:
        found = reading.themes(view)
    frame = frames.of_themes(found.themes)
    periods = [span.period for theme in found.themes[:1] for span in theme.over_time]
    frame.attrs = {"earlier": found.earlier, "later": found.later, "periods": periods}
    return frame


def theme(workspace: Workspace, term: str, limit: int = 5) -> pd.DataFrame:
    """One theme or subtheme, in rows by `section`. The first row is the theme itself."""
    with _view(workspace, "themes") as view:
        it = reading.theme(view, term, limit)
    facts = [f"{it.share:.0%} of the papers", it.trend]
    if it.growth and it.growth.value is not None:
        facts.append(f"growth {it.growth.value:.2f} ({it.growth.low:.2f} to {it.growth.high:.2f})")
    rows: list[tuple[object, ...]] = [
        (it.name, it.papers, "theme", it.id, ", ".join(filter(None, facts)))
    ]
    rows += [
        (s.period, s.papers, "over time", "", f"{s.share:.1%} of the period") for s in it.over_time
    ]
    rows += [(part.name, part.papers, "subthemes", part.id, part.trend) for part in it.subthemes]
    lists = {
        "concepts": it.concepts,
        "typical papers": it.typical,
        "most cited papers": it.most_cited,
    }
    rows += [
        (link.name, None, name, link.id, link.detail) for name in lists for link in lists[name]
    ]
    for work in it.landmarks.works:
        facts = [
            work.author,
            str(work.year or ""),
            f"cited by {counted(work.cited_by, 'paper')} here",
        ]
        facts += [] if work.paper else ["not in the corpus"]
        rows.append((work.name, None, "landmarks", work.id, ", ".join(filter(None, facts))))
    for found in it.leaders:
        section = plural(found.kind)
        rows += [(each.name, each.papers, section, each.id, each.detail) for each in found.leaders]
    frame = pd.DataFrame(rows, columns=["name", "papers", "section", "id", "detail"])
    frame.insert(0, "theme", it.id)
    return frame.astype({"papers": "Int64"})


def leaders(
    workspace: Workspace,
    kind: LeaderKind = "author",
    of: str | None = None,
    by: Measure = "papers",
    limit: int = 20,
    only: PaperFilter = EVERY_PAPER,
) -> pd.DataFrame:
    """Who has most papers or citations in the corpus, or in the concept or theme `of`."""
    for given, choices in ((kind, get_args(LeaderKind)), (by, get_args(Measure))):
        if given not in choices:
            raise InputError(f"{given!r} is not one of {', '.join(choices)}.")
    with _view(workspace) as view:
        return frames.of_leaders(ranking.leaders(view, Scope.of(view, of, only), kind, limit, by))


def landmarks(
    workspace: Workspace,
    of: str | None = None,
    missing: bool = False,
    limit: int = 20,
    only: PaperFilter = EVERY_PAPER,
) -> pd.DataFrame:
    """Return the works that the papers cite most; with `missing`, those that the graph lacks."""
    with _view(workspace) as view:
        found = cited.landmarks(view, Scope.of(view, of, only), limit, missing=missing)
        if view.incomplete and not found.works:
            raise NotReadyError(view.incomplete)
        return frames.of_landmarks(found)


def compare(
    workspace: Workspace, first: str, second: str, limit: int = 10, only: PaperFilter = EVERY_PAPER
) -> pd.DataFrame:
    """Two institutions, countries or periods, by theme and by concept. `attrs` has the sides."""
    with _view(workspace) as view:
        return frames.of_comparison(comparison.compare(view, first, second, limit, only))


@contextmanager
def _view(workspace: Workspace, *needed: str) -> Iterator[GraphView]:
    optional = tuple(stage for stage in ("tag", "hierarchy", "themes") if stage not in needed)
    with workspace.reading(*needed, optional=optional):
        yield GraphView(workspace)
