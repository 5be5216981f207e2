"""Opens what earlier releases stored. make_backup.py made each backup, and recorded its answers."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from kg.api.backup import restore
from kg.api.corrections import list_corrections, undo_correction
from kg.api.embedding import similar
from kg.api.export import export_concepts, export_hierarchy, export_tags
from kg.api.importing import import_files
from kg.api.overview import run, stages
from kg.api.query import query
from kg.api.tagging import suggest
from kg.graph.backup import unpack
from kg.workspace import Workspace
from tests.upgrade.make_backup import EX, FILES

BACKUP = Path(__file__).with_name("format-1.zip")
THEN = json.loads(BACKUP.with_suffix(".json").read_text())
KILLED_WHILE_UPGRADING = """
import os, sys
from kg.graph import store
from kg.workspace import Workspace
retire = store.retire_concepts
store.retire_concepts = lambda graph: (retire(graph), os._exit(9))
Workspace(sys.argv[1]).graph
"""


@pytest.fixture
def old(tmp_path, monkeypatch):
    monkeypatch.delenv("NEO4J_URI", raising=False)
    with Workspace(tmp_path / "old") as workspace:
        yield workspace
    if process := workspace.server.process():
        process.kill()


def check_answers(workspace, then=THEN):
    now = {
        "corrections": list_corrections(workspace),
        "concepts": export_concepts(workspace),
        "tags": export_tags(workspace),
        "hierarchy": export_hierarchy(workspace),
    }
    for name, frame in now.items():
        assert json.loads(frame[list(then[name][0])].to_json(orient="records")) == then[name]
    assert set(now["corrections"]["status"]) == {"applies"}
    nearest = list(similar(workspace, "clay", limit=2)["name"])
    # In format 1, "loamy soil" was between them, though it has a rare word and unlike papers.
    assert nearest == [row["name"] for row in then["similar"] if row["name"] != "loamy soil"][:2]
    suggested = suggest(workspace, "Water retention in clay")["concept"]
    assert set(suggested) == {row["concept"] for row in then["suggestions"]}


def column(workspace, text):
    return sorted(query(workspace, text).iloc[:, 0])


def test_a_backup_is_restored_whole(old, tmp_path):
    backup = BACKUP.with_name("format-2.zip")
    restore(old, backup)
    check_answers(old, json.loads(backup.with_suffix(".json").read_text()))
    papers_at = "MATCH (i:Institution) RETURN COUNT { (i)<-[:WRITTEN_AT]-() }"
    assert column(old, papers_at) == [1, 1]
    (tmp_path / "d.csv").write_text("title,year,authors\nKelp,2001,Rook A")
    assert list(import_files(old, [tmp_path / "d.csv"])["new"]) == [0]
    assert column(old, papers_at) == [2]


def test_a_workspace_survives_a_kill_in_its_upgrade_and_goes_on(old, tmp_path):
    old.home.mkdir()
    unpack(BACKUP, old.home)  # a stopped workspace's files
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_UPGRADING, old.home]).returncode == 9
    check_answers(old)
    parent_of_silt = "MATCH (:Concept {name: 'silt'})-[:BROADER]->(c) RETURN c.name"
    assert column(old, parent_of_silt) == ["soil"]

    assert set(stages(old)["status"]) == {"stale", "not run"}
    assert set(run(old)["status"]) == {"current"}
    assert list(list_corrections(old)["key"]) == [row["key"] for row in THEN["corrections"]]
    assert set(list_corrections(old)["status"]) == {"applies"}

    (tmp_path / "b.csv").write_text(FILES["b.csv"])
    assert list(import_files(old, [tmp_path / "b.csv"])["new"]) == [0]
    for row in THEN["corrections"][:2]:
        undo_correction(old, row["key"])
    assert column(old, parent_of_silt) == ["earth"]
    for name in ("soil", "earth", "tax"):
        assert (
            len(column(old, f"MATCH (p)-[:HAS_SUBJECT]->({{id: '{EX}{name}'}}) RETURN p.id")) == 10
        )
