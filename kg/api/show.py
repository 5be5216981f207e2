"""What the graph knows about one concept."""

import pandas as pd

from kg.graph.lookup import find_concept
from kg.graph.stage_states import STAGES
from kg.workspace import Workspace

LISTS = ("parents", "children", "related", "papers", "authors", "venues")


def show(workspace: Workspace, concept: str, limit: int = 8) -> pd.DataFrame:
    """Rows by `section`: concept, definition, synonyms, evidence, then each of LISTS."""
    rows: list[tuple[str, str, str, str, float | None]] = []
    with workspace.reading(optional=tuple(STAGES)) as graph:
        id, name = find_concept(graph, concept)
        [about] = graph.read("show/concept", id=id)
        rows.append(("concept", id, name, _facts(about), about["confidence"]))
        if about["definition"]:
            rows.append(("definition", "", about["definition"], "", None))
        for section in ("synonyms", "evidence"):
            rows += [(section, "", text, "", None) for text in about[section]]
        for section in LISTS:
            rows += [
                (section, row["id"], row["name"], row["detail"], row["score"])
                for row in graph.read(f"show/{section}", id=id, limit=limit)
            ]
    return pd.DataFrame(rows, columns=["section", "id", "name", "detail", "score"])


def _facts(about: dict[str, object]) -> str:
    facts = [f"source: {about['source']}", f"papers: {about['papers']:,}"]
    if about["level"] is not None:
        facts.append(f"level: {about['level']}")
    facts += [state for state in ("deprecated", "rejected") if about[state]]
    return ", ".join(facts)
