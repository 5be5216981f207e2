"""Screen papers for a review: the decisions are kept in the log, and teach the ranking."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Literal

import pandas as pd
from msgspec.structs import replace

from kg.analysis.finding import ranking
from kg.analysis.finding.screening import Screening
from kg.analysis.finding.screening import screening as screening
from kg.analysis.models import Listing
from kg.analysis.view import GraphView
from kg.api import answers
from kg.api.scope import scope
from kg.api.searching import Examples, example_ids, ranking_frame
from kg.editing.recording import Editor, new_batch, record
from kg.editing.requests import Drafts, Request
from kg.errors import InputError
from kg.workspace import Workspace

Pile = Literal["next", "included", "excluded"]


def screen(
    workspace: Workspace,
    question: str = "",
    include: Examples = (),
    exclude: Examples = (),
    limit: int = 10,
    show: Pile = "next",
) -> pd.DataFrame:
    """Record any decisions, and list the papers to read next, or all the included or excluded.

    Papers are given as to `search`. The result's `attrs` hold the `summary` of the progress, and
    the `recall` that has been reached with 95% confidence.
    """
    with answers.viewing(workspace, optional=()) as view:
        included, excluded = (example_ids(view.graph, given) for given in (include, exclude))
        if included or excluded:
            decide(view, question, included, excluded, Editor(batch=new_batch()))
        now = screening(view, question)
        frame = ranking_frame(pile(view, now, show, limit))
    frame.attrs |= {"question": now.query.text, "summary": now.summary, "recall": now.recall}
    return frame


def pile(view: GraphView, now: Screening, which: Pile, limit: int = 1) -> Listing:
    if which == "next":
        return ranking.find(view, now.query, limit)
    return ranking.records(view, now.query.like if which == "included" else now.query.unlike)


def decide(
    view: GraphView, question: str, include: Sequence[str], exclude: Sequence[str], editor: Editor
) -> None:
    """Record the decisions that are new, in the order in which the ranking offered their papers.

    Those that led the ranking note the corpus's size, and so count in the stopping test.
    """
    included, excluded = ([e.id for e in ranking.papers(view, ids)] for ids in (include, exclude))
    if both := {*included} & {*excluded}:
        raise InputError(f"{min(both)} is given as both included and excluded.")
    with view.workspace.writing() as graph:
        now, size = screening(view, question), len(ranking.index_of(view).ids)
        actions = dict.fromkeys(included, "accept") | dict.fromkeys(excluded, "reject")
        standing = {each.paper: each.action for each in now.decisions}
        new = {id: action for id, action in actions.items() if standing.get(id) != action}
        if not (now.query or included):
            raise InputError("Give the review's question, or include a paper first.")
        offered = ranking.find(view, now.query, len(new)).papers if now.query and new else []
        leading = [*takewhile(new.__contains__, (each.paper for each in offered))]
        drafts, entries = Drafts(graph), []
        for id in dict.fromkeys([*leading, *new]):
            entry = drafts.add(Request(new[id], id, value=now.query.text, kind="screening"))
            if entry.record and id in leading:
                entry = replace(entry, record=replace(entry.record, corpus_size=size))
            entries.append(entry)
        record(graph, entries, editor)


def scope_to_included(workspace: Workspace, editor: Editor | None = None) -> pd.DataFrame:
    """Make the included papers the scope, and return the counts that `kg scope` prints."""
    with answers.viewing(workspace, optional=()) as view:
        included = screening(view).query.like
    return scope(workspace, papers=included, name="included in the screening", editor=editor)
