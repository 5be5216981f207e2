"""The graph's contents as tables."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from kg.analysis.tree import ConceptTree
from kg.importers.records import Paper
from kg.ingest.claims import Claim, decode, own_id
from kg.workspace import Workspace


def export_tags(workspace: Workspace) -> pd.DataFrame:
    with workspace.reading("tag") as graph:
        rows = [(row["paper"], *tag) for row in graph.stream("export/tags") for tag in row["tags"]]
    return pd.DataFrame(rows, columns=["paper", "concept", "score"])


def export_hierarchy(workspace: Workspace) -> pd.DataFrame:
    with workspace.reading("hierarchy") as graph:
        rows = graph.read("tables/hierarchy")
    return pd.DataFrame(rows, columns=["child", "parent", "kind", "score"])


def export_vectors(workspace: Workspace) -> pd.DataFrame:
    with workspace.reading("embed") as graph:
        rows = graph.read("embedding/vectors", ids=None)
    frame = pd.DataFrame(np.array([row["vector"] for row in rows], dtype=np.float32))
    frame = frame.add_prefix("d")
    frame.insert(0, "concept", [row["concept"] for row in rows])
    return frame


def export_concepts(workspace: Workspace) -> pd.DataFrame:
    with workspace.reading(optional=("discover", "tag", "hierarchy")) as graph:
        rows, tree = graph.read("export/concepts"), ConceptTree(graph)
        for row in rows:
            row["papers"], row["all_papers"] = (
                counts[row["concept"]] for counts in (tree.own_papers, tree.papers)
            )
            row["synonyms"] = "|".join(row["synonyms"])
    columns = ["concept", "name", "level", "papers", "source", "synonyms", "all_papers"]
    return pd.DataFrame(rows, columns=columns).astype({"level": "Int64"})


def export_themes(workspace: Workspace) -> pd.DataFrame:
    with workspace.reading("themes") as graph:
        rows = graph.read("export/themes")
    columns = ["paper", "theme", "name", "subtheme", "subtheme_name", "score"]
    return pd.DataFrame(rows, columns=columns)


def export_merges(workspace: Workspace) -> pd.DataFrame:
    """Each record that joined an earlier paper or author, and why."""
    graph = workspace.graph
    paths = {file["id"]: file["path"] for file in graph.read("ingest/files")}
    rows = [
        ("paper", row["id"], own_id(claim.record), reason, claim.record.title, paths[claim.file])
        for row in graph.stream("export/merged_papers")
        for claim, reason in _merged_claims(row["id"], decode(row["claims"], Paper))
    ]
    rows += [
        ("author", row["id"], row["alias"], _reason(row["alias"], row["orcid"]), row["name"], "")
        for row in graph.stream("export/merged_authors")
    ]
    return pd.DataFrame(rows, columns=["kind", "kept", "merged", "reason", "name", "file"])


def _reason(alias: str, orcid: str | None) -> str:
    if orcid and not alias.startswith("name:"):
        return f"same ORCID ({orcid})"
    return "a like name, on like papers"


def _merged_claims(id: str, claims: list[Claim[Paper]]) -> Iterator[tuple[Claim[Paper], str]]:
    whole = [claim for claim in claims if not claim.record.partial]
    whole.sort(key=lambda claim: own_id(claim.record) != id)
    for claim in whole[1:]:
        others = {i for other in whole if other is not claim for i in other.record.ids.values()}
        shared = [i for i in claim.record.ids.values() if i in others]
        yield claim, f"same id ({shared[0]})" if shared else "same title, year and first author"
