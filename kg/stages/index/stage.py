"""The stage behind `kg build-index`."""

import msgspec

from kg.graph.connection import Graph
from kg.stages.index.files import open_index
from kg.stages.runner import Job
from kg.text.paper_vectors import MOST_ENCODED


class Options(msgspec.Struct):
    """The options of `kg build-index`."""

    encoder: str = ""


def run(job: Job, options: Options) -> str:
    index = open_index(job.workspace, options.encoder)
    summary = f"{len(index.ids):,} papers can be searched, with vectors by {index.encoder.name}."
    if len(index.ids) > MOST_ENCODED:  # Neo4j's own indexes would slow every later import
        with job.writing() as graph:
            clear(graph)
        return summary
    written = dict(job.graph.read("index/written")[0]["keys"])
    keys = index.keys.tolist()
    due = [row for row, id in enumerate(index.ids) if written.get(id) != keys[row]]
    with job.writing() as graph:
        if job.state.revision and len(due) == len(keys):  # another encoder may have another width
            graph.define("index/drop")
        rows = (
            {"id": index.ids[row], "key": keys[row], "vector": index.vectors([row])[0].tolist()}
            for row in due
        )
        graph.write_rows("index/write", rows)
        graph.define("index/define", dimensions=index.vectors([0]).shape[1])
    return summary


def clear(graph: Graph) -> None:
    graph.define("index/drop")
    graph.drain("index/clear")
