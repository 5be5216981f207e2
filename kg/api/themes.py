"""The landscape of the field: themes, leaders, landmarks and comparisons."""

from typing import get_args

import pandas as pd

from kg.analysis.landscape import LeaderKind, Measure
from kg.api import answers
from kg.errors import InputError, NotReadyError
from kg.exports import frames
from kg.filters import EVERY_PAPER, PaperFilter
from kg.support.wording import counted, plural, singular
from kg.workspace import Workspace


def build_themes(workspace: Workspace, count: int | None = None, seed: int = 0) -> str:
    """Group the papers into `count` themes, or as many as suit them, and return a summary."""
    from kg.stages.runner import run_stage
    from kg.stages.themes.stage import Options

    if count is not None and count < 2:
        raise InputError("Ask for two themes or more.")
    return run_stage(workspace, "themes", Options(count, seed))


def themes(
    workspace: Workspace,
    limit: int | None = None,
    only: PaperFilter = EVERY_PAPER,
    concept_type: str | None = None,
) -> pd.DataFrame:
    """List the top themes. `attrs` holds the two periods that `growth` compares."""
    with answers.viewing(workspace, only, "themes") as view:
        found = answers.themes(view.of_type(concept_type))
    frame = frames.of_themes(found.themes[:limit])
    periods = [span.period for theme in found.themes[:1] for span in theme.over_time]
    frame.attrs = {"earlier": found.earlier, "later": found.later, "periods": periods}
    frame.attrs["total"] = len(found.themes)
    if any(models := [theme.named_by for theme in found.themes[:limit]]):
        frame["named_by"] = models
    return frame


def theme(
    workspace: Workspace,
    term: str,
    limit: int = 5,
    only: PaperFilter = EVERY_PAPER,
    concept_type: str | None = None,
) -> pd.DataFrame:
    """Describe one theme or subtheme, in rows by `section`. The first row is the theme itself."""
    with answers.viewing(workspace, only, "themes") as view:
        it = answers.theme(view.of_type(concept_type), term, limit)
    facts = [f"{it.share:.0%} of the papers", it.trend]
    if it.growth and it.growth.value is not None:
        facts.append(f"growth {it.growth.value:.2f} ({it.growth.low:.2f} to {it.growth.high:.2f})")
    facts += [f"named by {it.named_by}"] * bool(it.named_by)
    rows: list[tuple[object, ...]] = [
        (it.name, it.papers, "theme", it.id, ", ".join(filter(None, facts)))
    ]
    rows += [
        (each.text, None, f"summary by {summary.model}", "", "; ".join(p.id for p in each.papers))
        for summary in filter(None, [it.summary])
        for each in summary.sentences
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
    kind: str = "author",
    of: str | None = None,
    by: Measure = "papers",
    limit: int = 20,
    only: PaperFilter = EVERY_PAPER,
) -> pd.DataFrame:
    """Rank the authors, institutions, countries or venues of the corpus, or `of` a topic."""
    ranked, by = singular(kind, get_args(LeaderKind)), singular(by, get_args(Measure))
    with answers.viewing(workspace, only) as view:
        return frames.of_leaders(answers.leaders(view, ranked, by, of or "", limit))


def landmarks(
    workspace: Workspace,
    of: str | None = None,
    missing: bool = False,
    limit: int = 20,
    only: PaperFilter = EVERY_PAPER,
) -> pd.DataFrame:
    """Rank the works that the papers cite most. With `missing`, only those that the graph lacks."""
    with answers.viewing(workspace, only) as view:
        found = answers.landmarks(view, of or "", missing, limit)
    if view.incomplete and not found.works:
        raise NotReadyError(view.incomplete)
    return frames.of_landmarks(found)


def compare(
    workspace: Workspace,
    first: str,
    second: str,
    limit: int = 10,
    only: PaperFilter = EVERY_PAPER,
    concept_type: str | None = None,
) -> pd.DataFrame:
    """Compare two institutions, countries or periods by theme and concept. `attrs` names them."""
    with answers.viewing(workspace, only) as view:
        return frames.of_comparison(
            answers.compare(view.of_type(concept_type), first, second, limit)
        )
