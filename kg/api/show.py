"""What the graph knows about one concept, and why."""

import pandas as pd

from kg.analysis.models import Concept
from kg.api import answers
from kg.filters import EVERY_PAPER, PaperFilter
from kg.graph.lookup import find_concept, find_paper_or_concept
from kg.workspace import Workspace

LISTS = ("parents", "children", "related", "papers", "authors", "venues")


def show(
    workspace: Workspace,
    concept: str,
    limit: int = 10,
    language: str | None = None,
    only: PaperFilter = EVERY_PAPER,
    concept_type: str | None = None,
) -> pd.DataFrame:
    """Return what `kg show` prints, as rows whose `section` says which part each belongs to.

    `attrs` holds how many parents, children and papers the concept has.
    """
    id = find_concept(workspace.graph, concept).id
    with answers.viewing(workspace, only, language=language, concept_type=concept_type) as view:
        found = answers.concept(view, id, limit)
    rows = [("concept", id, found.name, _facts(found), found.confidence)]
    texts = {
        "definition": [found.definition or ""],
        "wikipedia": [found.wikipedia or ""],
        "synonyms": [*found.synonyms, *(f"{n} ({c})" for c, n in found.translations.items())],
        "evidence": found.evidence,
    }
    rows += [("theme", found.theme.id, found.theme.name, "", None)] if found.theme else []
    rows += [(section, "", text, "", None) for section in texts for text in texts[section] if text]
    for section in LISTS:
        links = getattr(found, section)[:limit]
        rows += [(section, link.id, link.name, link.detail, link.score) for link in links]
    frame = pd.DataFrame(rows, columns=["section", "id", "name", "detail", "score"])
    frame.attrs = {"parents": len(found.parents), "children": len(found.children)}
    frame.attrs["papers"] = found.paper_count
    return frame


def explain(workspace: Workspace, subject: str, concept: str) -> pd.DataFrame:
    """Return the evidence for a paper's tag, or for a concept's parent. `attrs` has their names."""
    target = find_concept(workspace.graph, concept)
    found, is_paper = find_paper_or_concept(workspace.graph, subject)
    if is_paper:
        from kg.api.tagging import explain_tag

        rows = explain_tag(workspace, found.id, target.id)
    else:
        from kg.api.hierarchy import explain_edge

        rows = explain_edge(workspace, found.id, target.id)
    rows.attrs = {"subject": found.name, "concept": target.name}
    return rows


def _facts(found: Concept) -> str:
    facts = [f"type: {found.type}"] * bool(found.type)
    facts += [f"source: {found.source}", f"papers: {found.paper_count:,}"]
    facts += [f"its own: {found.own_paper_count:,}"] * bool(found.children)
    facts += [f"level: {found.level}"] * (found.level is not None)
    return ", ".join(facts + ["deprecated"] * bool(found.deprecated))
