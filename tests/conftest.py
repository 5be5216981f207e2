"""One real Neo4j for each worker: one that these tests created, and no other."""

import json
import os
import shutil
import threading
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import httpx
import pytest
from hypothesis import settings

from kg.api.importing import import_demo
from kg.api.overview import run as run_stages
from kg.cli import options
from kg.cli.app import main
from kg.demo import write_demo
from kg.graph import server as managed
from kg.stages.embedding.corpus import DIMENSIONS
from kg.web.server import Server
from kg.workspace import Workspace
from tests.web.small import drop_index_unless_sized

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]
COMPOSE_PASSWORD = "only-for-these-tests"
# The longest files start first, so that the two workers end together. The last one kills its
# worker's Neo4j, and with it the query plans that would serve later tests.
FIRST = (
    *("core/test_server", "upgrade/test_formats", "core/test_pipeline", "corrections/test_model"),
    *("core/test_sequences", "web/test_demo", "core/test_large", "embedding/test_commands"),
)
LAST = "core/test_crash"


def pytest_addoption(parser):
    parser.addoption(
        "--compose", action="store_true", help="Test against docker-compose.yml's server."
    )


def pytest_configure():
    # A developer's own server and workspace must stay out of reach.
    for name in list(os.environ):
        if name.startswith("NEO4J_") or name == "KG_HOME":
            del os.environ[name]
    os.environ["KG_SERVER_MEMORY_GB"] = "2"
    # Idle threads must not spin on the other worker's core.
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")


def pytest_collection_modifyitems(items):
    places = {name: place for place, name in enumerate(FIRST)} | {LAST: len(FIRST) + 1}
    items.sort(key=lambda i: places.get(f"{i.path.parent.name}/{i.path.stem}", len(FIRST)))


@pytest.fixture(scope="session")
def docker_compose_file():
    # Port 0 takes a free port, so that a compose server already running is left alone.
    os.environ.update(NEO4J_PASSWORD=COMPOSE_PASSWORD, KG_BOLT_PORT="0", KG_HTTP_PORT="0")
    return str(ROOT / "docker-compose.yml")


@pytest.fixture(scope="session")
def home(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("workspace")
    if request.config.getoption("--compose"):
        port = request.getfixturevalue("docker_services").port_for("neo4j", 7687)
        os.environ["NEO4J_URI"] = f"bolt://127.0.0.1:{port}"
    # The graph is emptied and filled all the time, and each time Neo4j would plan every query anew.
    settings = tmp_path_factory.mktemp("settings") / "neo4j.conf"
    settings.write_text(managed.SETTINGS.read_text() + "dbms.cypher.min_replan_interval=600m\n")
    managed.SETTINGS = settings
    yield folder
    Workspace(folder).server.stop()


def empty_workspace(home):
    workspace = Workspace(home)
    graph = workspace.connect(create=True)
    graph.driver.execute_query("MATCH (n) WHERE NOT n:KgStore DETACH DELETE n")
    graph.driver.execute_query(
        "MATCH (s:KgStore) SET s = {id: s.id, format: s.format, schema: s.schema}"
    )
    drop_index_unless_sized(graph, DIMENSIONS)
    for folder in (workspace.models, workspace.demo):
        shutil.rmtree(folder, ignore_errors=True)
    return workspace


@pytest.fixture
def workspace(home):
    """A workspace with an empty graph."""
    with empty_workspace(home) as workspace:
        yield workspace


@pytest.fixture(scope="module")
def module_workspace(home):
    """The same, emptied once for a module whose tests share a graph."""
    with empty_workspace(home) as workspace:
        yield workspace


@pytest.fixture(scope="session")
def saved_demo(home, tmp_path_factory):
    """What running the demo leaves: its nodes, edges, vector indexes and files."""
    with empty_workspace(home) as workspace:
        import_demo(workspace)
        run_stages(workspace)
        [graph] = workspace.graph.driver.execute_query(
            """RETURN
            COLLECT { MATCH (n) RETURN [elementId(n), labels(n), properties(n)] } AS nodes,
            COLLECT { MATCH (a)-[r]->(b)
                RETURN [elementId(a), elementId(b), type(r), properties(r)] } AS edges"""
        ).records
        indexes = workspace.graph.driver.execute_query("SHOW VECTOR INDEXES YIELD createStatement")
    models = shutil.copytree(workspace.models, tmp_path_factory.mktemp("demo") / "models")
    return graph["nodes"], graph["edges"], [each[0] for each in indexes.records], models


@pytest.fixture(scope="module")
def demo(home, saved_demo):
    """The demo with every stage run. That takes long, so a module gets a copy of one run."""
    nodes, edges, indexes, models = saved_demo
    with empty_workspace(home) as workspace:
        ask = workspace.graph.driver.execute_query
        ask("MATCH (s:KgStore) DELETE s")
        create = "UNWIND $nodes AS node CREATE (n:$(node[1])) SET n = node[2] "
        new = dict(map(tuple, ask(create + "RETURN node[0], elementId(n)", nodes=nodes).records))
        ask(
            """UNWIND $edges AS edge MATCH (a) WHERE elementId(a) = edge[0]
            MATCH (b) WHERE elementId(b) = edge[1]
            CREATE (a)-[r:$(edge[2])]->(b) SET r = edge[3]""",
            edges=[[new[start], new[end], *rest] for start, end, *rest in edges],
        )
        for statement in indexes:
            ask(statement.replace(" FOR ", " IF NOT EXISTS FOR ", 1))
        ask("CALL db.awaitIndexes()")
        shutil.copytree(models, workspace.models)
        write_demo(workspace.demo)
        yield workspace


@pytest.fixture(scope="session")
def cypher(home):
    """Runs any Cypher, writes too, and returns the rows."""
    with Workspace(home) as workspace:
        driver = workspace.connect(create=True).driver
        yield lambda text, **parameters: [
            record.data() for record in driver.execute_query(text, parameters).records
        ]


@pytest.fixture
def jsonl(tmp_path):
    """Writes records to a JSON Lines file, and returns its path."""

    def write(name, *records):
        path = tmp_path / name
        path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
        return path

    return write


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(home, capsys, monkeypatch):
    """Runs a kg command in this process. Ask for `workspace` too, to start from an empty graph."""
    monkeypatch.setenv("KG_HOME", str(home))

    def run(*arguments):
        monkeypatch.setattr(options, "_home", None)
        capsys.readouterr()
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        return Outcome(ended.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def snapshot(cypher):
    """The graph's content as sets, without its bookkeeping."""

    def public(properties):
        kept = {k: v for k, v in properties.items() if not k.startswith("_")}
        return json.dumps(kept, sort_keys=True)

    def take():
        nodes = cypher(
            "MATCH (n) WHERE NOT n:KgStore AND NOT n:Stage AND NOT n:File AND NOT n:Correction "
            "RETURN labels(n) AS labels, properties(n) AS properties"
        )
        edges = cypher(
            "MATCH (a)-[r]->(b) RETURN coalesce(a.id, a.title) AS a, type(r) AS type, "
            "coalesce(b.id, b.title) AS b, properties(r) AS properties"
        )
        return (
            sorted((*sorted(node["labels"]), public(node["properties"])) for node in nodes),
            sorted((e["a"], e["type"], e["b"], public(e["properties"])) for e in edges),
        )

    return take


@pytest.fixture(scope="session")
def cluster():
    """A Dask cluster of two worker processes on loopback. A killed worker comes back."""
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        yield cluster


@pytest.fixture(scope="session")
def serving():
    """Serves a workspace on a free port of loopback, and yields a client of it."""

    @contextmanager
    def serve(workspace, **options):
        server = Server(workspace, port=0, **options)
        thread = threading.Thread(target=server.serve_until_stopped)
        thread.start()
        try:
            with httpx.Client(base_url=server.address, timeout=120, trust_env=False) as client:
                client.token, client.app = server.token, server.app
                yield client
        finally:
            server.should_exit = True
            thread.join()

    return serve
