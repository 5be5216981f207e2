"""What the graph knows about one concept."""

import pandas as pd

from kg.analysis import profiles
from kg.analysis.models import Concept
from kg.analysis.view import GraphView
from kg.graph.lookup import find_concept
from kg.graph.stage_states import STAGES
from kg.workspace import Workspace

LISTS = ("parents", "children", "related", "papers", "authors", "venues")


def show(
    workspace: Workspace, concept: str, limit: int = 10, language: str | None = None
) -> pd.DataFrame:
    """Rows by `section`: concept, theme, definition, synonyms, evidence, then each of LISTS."""
    with workspace.reading(optional=tuple(STAGES)) as graph:
        id = find_concept(graph, concept).id
        found = profiles.concept(GraphView(workspace, id, language), id, limit)
    rows = [("concept", id, found.name, _facts(found), found.confidence)]
    texts = {
        "definition": [found.definition or ""],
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
    return frame


def _facts(found: Concept) -> str:
    facts = [f"source: {found.source}", f"papers: {found.paper_count:,}"]
    facts += [f"its own: {found.own_paper_count:,}"] * bool(found.children)
    facts += [f"level: {found.level}"] * (found.level is not None)
    return ", ".join(facts + ["deprecated"] * bool(found.deprecated))
