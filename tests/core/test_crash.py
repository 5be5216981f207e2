"""Neo4j dies in the middle of a stage. test_pipeline.py breaks off each of the stages."""

import pytest

from kg.graph.connection import Graph
from tests.core.test_pipeline import check_that_run_mends


def test_neo4j_is_killed_in_a_stage(demo, cli, snapshot, monkeypatch):
    if not (process := demo.server.process()):
        pytest.skip("The server is not kg's to kill.")
    undisturbed, write = snapshot(), Graph.write

    def write_then_kill(self, name, /, **parameters):
        rows = write(self, name, **parameters)
        if name == "embedding/write":
            process.kill()
            process.wait()
        return rows

    with monkeypatch.context() as patched:
        patched.setattr(Graph, "write", write_then_kill)
        result = cli("embed")
    assert result.code == 1 and "does not answer" in result.err
    check_that_run_mends(cli, "embed")
    assert snapshot() == undisturbed
