import hashlib
import shutil
import socket
import stat
import subprocess
import sys
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import psutil
import pytest

from kg import cypher as queries
from kg.api.backup import backup, restore
from kg.api.importing import import_files
from kg.api.overview import status
from kg.errors import InputError, ServerError
from kg.graph import install, memory, processes, stop_record, store
from kg.graph.install import fetch_verified
from kg.workspace import Workspace


def check_what_outdates_the_stop_record(stopped, monkeypatch):
    read = partial(stop_record.read, stopped.server.folder)
    for owner, name, in_a_later_kg in (
        (stop_record, "FORMAT", store.FORMAT + 1),
        (queries, "load", "RETURN '{}'".format),
    ):
        with monkeypatch.context() as patch:
            patch.setattr(owner, name, in_a_later_kg)
            assert read() is None
    assert read()
    log = max(stopped.server.folder.glob("data/transactions/neo4j/neostore.transaction.db.*"))
    with log.open("ab") as written:
        written.write(bytes(1))
    assert read() is None


def test_the_life_of_a_managed_server(tmp_path, monkeypatch, jsonl):
    monkeypatch.delenv("NEO4J_URI", raising=False)
    home = tmp_path / "my wörk space"
    kg = [sys.executable, "-m", "kg", "--home", home]
    server = Workspace(home).server
    elsewhere = Workspace(tmp_path / "elsewhere")
    try:
        at_once = [
            subprocess.Popen([*kg, "import", jsonl(f"{title}.jsonl", {"title": title})])
            for title in "AB"
        ]
        assert [command.wait() for command in at_once] == [0, 0]
        process, ports = server.process(), server.ports()
        listening = [s.laddr for s in process.net_connections() if s.status == psutil.CONN_LISTEN]
        assert sorted(address.port for address in listening) == sorted(ports)
        assert all(address.ip.endswith("127.0.0.1") for address in listening)
        assert stat.S_IMODE(server.password_file.stat().st_mode) == 0o600
        assert server.password not in " ".join(process.cmdline())

        workspace = Workspace(home)
        assert workspace.graph.address.uri == ports.uri
        process.kill()
        process.wait()
        server.password_file.unlink()
        with socket.create_server(("127.0.0.1", ports.bolt)), workspace:
            assert workspace.graph.read("store/counts")[0]["papers"] == 2
            assert server.ports().bolt != ports.bolt

            while_running = status(workspace)
            workspace.models.mkdir()
            (workspace.models / "model").write_text("weights")
            backup(workspace, tmp_path / "backup.zip")
            assert stat.S_IMODE((tmp_path / "backup.zip").stat().st_mode) == 0o600
            assert status(workspace).equals(while_running) and not server.process()
            check_what_outdates_the_stop_record(workspace, monkeypatch)
            with pytest.raises(InputError, match="would overwrite"):
                restore(workspace, tmp_path / "backup.zip")
        (elsewhere.cache / "papers-of-another-store").mkdir()
        restore(elsewhere, tmp_path / "backup.zip")
        assert [entry.name for entry in elsewhere.cache.iterdir()] == [".gitignore"]
        assert elsewhere.graph.read("store/counts")[0]["papers"] == 2
        assert (elsewhere.models / "model").read_text() == "weights"
        assert elsewhere.server.password != server.password
    finally:
        elsewhere.close()
        for process in filter(None, [server.process(), elsewhere.server.process()]):
            process.kill()


@pytest.mark.parametrize("manifest, message", [('{"format": 99}', "Upgrade kg"), ("", "damaged")])
def test_a_newer_or_damaged_backup_is_refused(tmp_path, monkeypatch, manifest, message):
    monkeypatch.delenv("NEO4J_URI", raising=False)
    with zipfile.ZipFile(tmp_path / "backup.zip", "w") as archive:
        archive.writestr("kg-backup.json", manifest)
    with pytest.raises(InputError, match=message):
        restore(Workspace(tmp_path / "new"), tmp_path / "backup.zip")
    assert list((tmp_path / "new").iterdir()) == []


def test_an_outside_server_is_used_only_with_its_password(workspace, cli, monkeypatch, tmp_path):
    address = workspace.graph.address
    monkeypatch.setenv("NEO4J_URI", address.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", "wrong")
    assert "refused the user name or password" in cli("status", "--home", tmp_path).err
    monkeypatch.setenv("NEO4J_PASSWORD", address.password)
    assert cli("status", "--home", tmp_path).code == 0
    assert not (tmp_path / "neo4j").exists()


def test_a_database_with_foreign_data_is_left_alone(workspace, cli, cypher, jsonl):
    cypher("MATCH (s:KgStore) REMOVE s:KgStore SET s:Customer")
    try:
        result = cli("import", jsonl("p.jsonl", {"title": "A"}))
        assert result.code == 1 and "not kg's" in result.err
        assert cypher("MATCH (n) RETURN labels(n) AS labels") == [{"labels": ["Customer"]}]
    finally:
        cypher("MATCH (s:Customer) REMOVE s:Customer SET s:KgStore")


def test_a_store_of_a_newer_format_is_refused(workspace, cli, cypher):
    cypher("MATCH (s:KgStore) SET s.format = s.format + 1")
    try:
        assert "Upgrade kg" in cli("status").err
    finally:
        cypher("MATCH (s:KgStore) SET s.format = s.format - 1")


def test_only_an_explicit_command_upgrades_an_outside_server(
    workspace, cli, cypher, jsonl, monkeypatch, tmp_path
):
    monkeypatch.setenv("NEO4J_URI", workspace.graph.address.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", workspace.graph.address.password)
    run, format = partial(cli, "--home", tmp_path / "own"), "MATCH (s:KgStore) RETURN s.format AS n"
    cypher("MATCH (s:KgStore) SET s.format = s.format - 1")
    try:
        for command in (["status"], ["import", jsonl("a.jsonl", {"title": "A"})]):
            assert "`neo4j-admin database dump`" in run(*command).err
        assert cypher(format) == [{"n": store.FORMAT - 1}]
    finally:
        assert run("db", "upgrade").code == 0
    assert cypher(format) == [{"n": store.FORMAT}] and run("status").code == 0


def test_an_import_needs_no_administrator(workspace, jsonl, monkeypatch):
    load, refused = queries.load, []

    def load_or_refuse(name):
        if name != "ingest/resample":
            return load(name)
        refused.append(name)
        return "CALL db.keptForAdministrators()"  # Community has no roles, so this is unknown

    monkeypatch.setattr(queries, "load", load_or_refuse)
    monkeypatch.setattr("kg.ingest.importing.RESAMPLE_RECORDS", 1)
    assert list(import_files(workspace, [jsonl("a.jsonl", {"title": "A"})])["new"]) == [1]
    assert refused


def test_reading_creates_no_workspace(cli, tmp_path, monkeypatch):
    monkeypatch.delenv("NEO4J_URI", raising=False)
    result = cli("status", "--home", tmp_path / "none")
    assert result.code == 1 and "no workspace" in result.err
    assert not (tmp_path / "none").exists()


def test_downloads_are_verified_and_repaired_and_wait_when_asked(tmp_path, monkeypatch):
    waits, busy = [], []
    monkeypatch.setattr("time.sleep", waits.append)

    class Mirror(SimpleHTTPRequestHandler):
        def do_GET(self):
            if not busy:
                return super().do_GET()
            self.send_response(429)
            self.send_header("Retry-After", busy.pop())
            return self.end_headers()

    checksums = {"a.jar": hashlib.sha256(b"right").hexdigest()}
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Mirror, directory=tmp_path)) as mirror:
        threading.Thread(target=mirror.serve_forever, args=[0.01], daemon=True).start()
        fetch = partial(fetch_verified, f"http://127.0.0.1:{mirror.server_port}", checksums)
        with pytest.raises(ServerError, match="answers 404"):
            fetch(tmp_path / "lib")
        (tmp_path / "a.jar").write_bytes(b"tampered")
        with pytest.raises(ServerError, match=r"wrong checksum.*run the command again"):
            fetch(tmp_path / "lib")
        assert list((tmp_path / "lib").iterdir()) == []
        (tmp_path / "a.jar").write_bytes(b"right")
        (tmp_path / "lib" / "a.jar").write_bytes(b"cut o")
        busy += [formatdate(time.time() + 100, usegmt=True), "37"]
        [jar] = fetch(tmp_path / "lib")
        mirror.shutdown()
    assert jar.read_bytes() == b"right" and waits == [37, pytest.approx(90, abs=10)]
    monkeypatch.setenv("all_proxy", "socks://127.0.0.1:1")  # as GNOME writes it
    assert fetch(tmp_path / "lib") == [jar]
    with pytest.raises(ServerError, match="Unknown scheme for proxy"):
        fetch(tmp_path / "empty")


@pytest.fixture
def small_disk(tmp_path_factory):
    disk = tmp_path_factory.mktemp("disk")
    mount = ["mount", "-t", "tmpfs", "-o", "size=60m", "tmpfs", disk]
    if sys.platform != "linux" or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("Mounting a small disk takes root on Linux.")
    yield disk
    if process := Workspace(disk).server.process():
        process.kill()
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_full_disk_loses_nothing(small_disk, cli, jsonl, monkeypatch):
    monkeypatch.delenv("NEO4J_URI", raising=False)
    run = partial(cli, "--home", small_disk)
    assert run("import", jsonl("first.jsonl", {"title": "First"})).code == 0
    many = jsonl("many.jsonl", *({"title": f"Paper {number}"} for number in range(3000)))
    (small_disk / "ballast").write_bytes(bytes(shutil.disk_usage(small_disk).free - 200_000))
    result = run("import", many)
    assert result.code == 1 and "disk is full" in result.err
    (small_disk / "ballast").unlink()
    assert run("import", many).code == 0
    assert "3,001 papers" in run("status").out


def test_a_server_behind_a_forking_launcher_is_renamed_idles_and_is_kept(tmp_path, monkeypatch):
    launcher = tmp_path / "jdk" / "bin" / "java"
    launcher.parent.mkdir(parents=True)
    launcher.write_text(f'#!/bin/sh\n"{install.java()}" "$@" &\nwait $!\n')
    launcher.chmod(0o700)
    monkeypatch.setenv("JAVA_HOME", str(tmp_path / "jdk"))
    monkeypatch.setenv("KG_SERVER_MEMORY_GB", "1.5")
    monkeypatch.delenv("NEO4J_URI", raising=False)
    before, after = Workspace(tmp_path / "before"), Workspace(tmp_path / "after")
    try:
        with before:
            before.connect(create=True)
        jvm = before.server.process()
        assert jvm.name() == "java" and "-Xmx921m" in jvm.cmdline()
        before.home.rename(after.home)
        assert (before.server.process(), after.server.process()) == (None, jvm)

        monkeypatch.setenv("KG_IDLE_MINUTES", "0.03")
        with after:
            graph, running = after.graph, processes.working_in(after.server.folder)
            time.sleep(3)
            assert graph.count("Paper") == 0 and len(running) == 2
        for _ in range(600):
            time.sleep(0.2 * any(map(processes.is_alive, running)))
        assert not any(map(processes.is_alive, [jvm, *running])) and not before.home.exists()
        assert "Stopped" in (after.server.folder / "logs/neo4j.log").read_text()

        after.server.start()
        after.server.start(keep=True)
        time.sleep(3.5)
        assert after.server.stop() and not after.server.process()
    finally:
        for workspace in (before, after):
            processes.end(processes.working_in(workspace.server.folder), cleanly=False)


@pytest.mark.parametrize(
    ("own", "file"),
    [("0::/job/step", "job/memory.max"), ("4:memory:/", "memory/memory.limit_in_bytes")],
)
def test_a_containers_limit_bounds_the_servers_memory(tmp_path, monkeypatch, own, file):
    (tmp_path / file).parent.mkdir()
    (tmp_path / file).write_text(f"{3 * 2**30}\n")
    (tmp_path / "own").write_text(own)
    monkeypatch.setattr(memory, "CONTROL_GROUPS", tmp_path)
    monkeypatch.setattr(memory, "OWN_GROUPS", tmp_path / "own")
    monkeypatch.delenv("KG_SERVER_MEMORY_GB")
    assert sum(memory.heap_and_page_cache()) == 1024


@pytest.mark.parametrize("setting", ["lots", "0", "nan", "inf", "-2"])
def test_a_senseless_amount_of_memory_is_refused(monkeypatch, setting):
    monkeypatch.setenv("KG_SERVER_MEMORY_GB", setting)
    with pytest.raises(InputError, match="must be a number"):
        memory.heap_and_page_cache()


def test_a_deadlock_is_retried_and_sessions_share_bookmarks(workspace, cypher):
    cypher("CREATE (:Author {id: 'a', n: 0}), (:Author {id: 'b', n: 0})")
    graph, both_began, attempts = workspace.graph, threading.Barrier(2), []
    bookmarks = set(graph.driver.execute_query_bookmark_manager.get_bookmarks())

    def count(order, transaction):
        attempts.append(order)
        for id in order:
            transaction.open_transaction.run(
                "MATCH (a {id: $id}) SET a.n = a.n + 1", id=id
            ).consume()
            if id == order[0] and attempts.count(order) == 1:
                both_began.wait(30)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(graph.atomically, [partial(count, "ab"), partial(count, "ba")]))
    assert len(attempts) > 2 and cypher("MATCH (a:Author) RETURN a.n AS n") == [{"n": 2}] * 2
    assert set(graph.driver.execute_query_bookmark_manager.get_bookmarks()) - bookmarks


def test_an_outside_server_must_be_recent_enough(workspace, tmp_path, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", workspace.graph.address.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", workspace.graph.address.password)
    with Workspace(tmp_path) as outside:
        assert outside.graph.read("store/counts")[0]["papers"] == 0
    monkeypatch.setattr(store, "OLDEST_NEO4J", (5, 99))
    with pytest.raises(ServerError, match=r"is Neo4j 5\.26.*needs 5\.99"):
        Workspace(tmp_path).connect(create=False)
