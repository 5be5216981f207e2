"""The concept map as VOSviewer's map and network files."""

import numpy as np
import pandas as pd
from scipy import sparse

from kg.errors import NotReadyError
from kg.graph.stage_states import STAGES, read_states
from kg.graph.subgraph import read_papers, read_subjects, read_tags
from kg.web.atlas import Atlas
from kg.web.layout import MOST_POINTS, lay_out
from kg.workspace import Workspace


def tables(workspace: Workspace) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The map and the network, whose links count shared papers.

    Without vectors or a hierarchy there are no positions or clusters; VOSviewer then makes its own.
    """
    with workspace.reading(optional=tuple(STAGES)) as graph:
        atlas = Atlas(workspace)
        places = lay_out(workspace, atlas) if read_states(graph)["embed"].revision else {}
        ids = sorted(places or atlas.most_used(MOST_POINTS))
        if not ids:
            raise NotReadyError("No paper has a concept yet. Run `kg run`.")
        papers, concepts = read_papers(graph, abstracts=False), atlas.concepts
        labels = read_subjects(graph, papers, concepts) + read_tags(graph, papers, concepts)
    labels = labels[:, [concepts.position[id] for id in ids]].sign().astype(np.int64)
    items = pd.DataFrame({"id": range(1, len(ids) + 1), "label": [atlas.names[id] for id in ids]})
    if places:
        items[["x", "y"]] = [places[id] for id in ids]
    if atlas.fields:
        clusters = {field: number for number, field in enumerate([*atlas.fields, None], 1)}
        items["cluster"] = [clusters[atlas.field_of.get(id)] for id in ids]
    items["weight<Occurrences>"] = [atlas.papers[id] for id in ids]
    years = np.array([year or 0 for year in papers.years])
    if years.any():
        dated = pd.Series(labels.T @ np.sign(years)).replace(0, np.nan)
        items["score<Avg. pub. year>"] = ((labels.T @ years) / dated).round(2)
    links = sparse.triu(labels.T @ labels, k=1).tocoo()
    network = pd.DataFrame({"from": links.row + 1, "to": links.col + 1, "papers": links.data})
    return items, network.sort_values(["from", "to"])
