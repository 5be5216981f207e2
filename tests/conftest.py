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

from kg.cli import options
from kg.cli.app import main
from kg.web.server import Server
from kg.workspace import Workspace

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]
COMPOSE_PASSWORD = "only-for-these-tests"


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
    yield folder
    Workspace(folder).server.stop()


def empty_workspace(home):
    workspace = Workspace(home)
    graph = workspace.connect(create=True)
    graph.driver.execute_query("MATCH (n) WHERE NOT n:KgStore DETACH DELETE n")
    graph.driver.execute_query(
        "MATCH (s:KgStore) SET s = {id: s.id, format: s.format, schema: s.schema}"
    )
    graph.driver.execute_query("DROP INDEX concept_vector IF EXISTS")
    shutil.rmtree(workspace.models, ignore_errors=True)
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
