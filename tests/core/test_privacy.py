"""A workspace keeps to itself, and leaves its user's own files alone."""

import stat
import subprocess
import sys

import pytest

from kg.errors import ServerError
from kg.graph import privacy
from kg.support.drafts import drafted
from kg.workspace import Workspace

KGS = ("models/tag/1/names.json", "cache/papers-1/authors.npy", "learned/a.jsonl", "fetched/a.json")
KILLED_WHILE_WRITING = """
import os, pathlib, sys
from kg.support.drafts import drafted
with drafted(pathlib.Path(sys.argv[1])) as draft:
    draft.write_text("half")
    os._exit(9)
"""


def make(folder, names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("mine")


def unignored(folder):
    subprocess.run(["git", "init", "-q", folder], check=True)
    listing = ["git", "-C", folder, "ls-files", "--others", "--exclude-standard"]
    return set(subprocess.check_output(listing, text=True).split())


def is_private(folder):
    return stat.S_IMODE(folder.stat().st_mode) == 0o700


@pytest.mark.parametrize("name", [".kg", "uranium"])
def test_an_existing_workspace_becomes_private_and_ignored(tmp_path, name):
    make(tmp_path / name, [*KGS, "neo4j/password", "write.lock", "kg-invented-demo/papers.jsonl"])
    privacy.protect(tmp_path / name)
    assert unignored(tmp_path) == set() and is_private(tmp_path / name)


def test_a_file_that_the_user_adds_later_is_not_hidden(tmp_path):
    make(tmp_path / "uranium", KGS)
    privacy.protect(tmp_path / "uranium")
    make(tmp_path, ["uranium/notes.md"])
    assert unignored(tmp_path) == {"uranium/notes.md"}


@pytest.mark.parametrize("own", [{"notes.md"}, {"models/mine.pt", "cache/mine", "neo4j/a.cypher"}])
def test_the_users_own_files_stay_as_they_are(tmp_path, own):
    make(tmp_path, [*own, KGS[0]])
    tmp_path.chmod(0o755)
    make(cache := Workspace(tmp_path).cache, ["papers-1/authors.npy"])
    assert unignored(tmp_path) == own
    assert is_private(cache) and is_private(tmp_path / "models/tag")
    assert not any(is_private((tmp_path / name).parent) for name in own)


@pytest.mark.parametrize("file", ["conf/neo4j.conf", "data/databases/system/users"])
def test_another_neo4js_folder_is_refused(tmp_path, monkeypatch, file):
    monkeypatch.delenv("NEO4J_URI", raising=False)
    make(tmp_path / "neo4j", [file])
    with pytest.raises(ServerError, match="not kg's"):
        Workspace(tmp_path).connect(create=True)
    assert (tmp_path / "neo4j" / file).read_text() == "mine"
    assert not (tmp_path / "neo4j/.gitignore").exists()


def test_a_killed_write_spoils_nothing_and_is_cleared_away(tmp_path):
    (file := tmp_path / "file").write_text("old")
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, file]).returncode == 9
    assert file.read_text() == "old" and len(list(tmp_path.iterdir())) == 2
    with drafted(file) as outer, drafted(tmp_path / "other") as inner:
        outer.write_text("new")
        inner.write_text("")
    assert file.read_text() == "new" and {*tmp_path.iterdir()} == {file, tmp_path / "other"}
