"""What kg shows is the user's own, whole and current, and what it writes destroys nothing."""

import gzip
import json
from dataclasses import replace

import pandas as pd
import pytest

from kg.api.corrections import correct, list_corrections
from kg.api.importing import import_demo, import_files, remove_files
from kg.api.overview import run, stages
from kg.api.report import report
from kg.exports.files import destination
from kg.graph.stage_states import STAGES
from kg.ingest.importing import Importer
from tests.web.small import import_small


def report_text(workspace, folder):
    return report(workspace, folder / "report.html", "Field").read_text("utf-8")


def test_half_an_import_is_shown_as_such(workspace, tmp_path, jsonl, serving, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    def warnings(client):
        texts = [
            client.get("/").text,
            client.get("/paper?id=p1").text,
            report_text(workspace, tmp_path),
        ]
        texts += [client.get("/api/paper?id=p1").headers.get("Kg-Warning", "")]
        return {"the graph is incomplete" in text for text in texts}

    import_small(workspace, tmp_path)
    lines = "".join(json.dumps({"title": f"T{n**5}"}) + "\n" for n in range(12_000))
    (cut := tmp_path / "cut.jsonl.gz").write_bytes(gzip.compress(lines.encode())[:-9000])
    with serving(workspace) as client:
        assert warnings(client) == {False}
        more = jsonl("more.jsonl", {"title": "More"})
        with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
            patched.setattr(Importer, "settle", interrupt)
            import_files(workspace, [more])
        assert warnings(client) == {True}
        import_files(workspace, [more])
        assert warnings(client) == {False}
        with pytest.raises(Exception, match=r"cut\.jsonl"):
            import_files(workspace, [cut])
        assert warnings(client) == {True}
        remove_files(workspace, [cut])
        assert warnings(client) == {False}


def test_the_demo_leaves_completely(workspace, cli, jsonl, snapshot, tmp_path):
    own = jsonl("own.jsonl", {"title": "Salt marshes"})
    import_files(workspace, [own])
    alone = snapshot()
    remove_files(workspace, [own])
    import_demo(workspace)
    cli("discover")
    mined = cli("discover", "--list", "--format", "json").rows[0]["concept"]
    correct(workspace, "rename", mined, value="Renamed")
    correct(workspace, "accept", "term:added", parent=mined)
    assert "invented" in report_text(workspace, tmp_path)
    import_files(workspace, [own])
    assert snapshot() == alone and "invented" not in report_text(workspace, tmp_path)
    assert not workspace.demo.exists() and set(stages(workspace)["status"]) == {"not run"}


def test_a_parquet_export_spares_the_users_files(workspace, cli, jsonl, tmp_path):
    indexed = jsonl("a.jsonl", {"title": "A", "authors": [{"name": "Doe, J"}]})
    import_files(workspace, [indexed, jsonl("b.jsonl", {"title": "B"})])
    (folder := tmp_path / "tables").mkdir()
    for name in ("subjects", "vectors"):
        pd.DataFrame({"mine": [1]}).to_parquet(folder / f"{name}.parquet")
    assert cli("export", "parquet", "-o", folder).code == 0
    assert (folder / "authors.parquet").exists()
    remove_files(workspace, [indexed])
    assert cli("export", "parquet", "-o", folder).code == 0
    assert {path.stem for path in folder.iterdir()} == {"papers", "subjects", "vectors"}
    (folder / "subjects.parquet").replace(folder / "papers.parquet")
    assert "would overwrite" in cli("export", "parquet", "-o", folder).err
    assert list(pd.read_parquet(folder / "papers.parquet")) == ["mine"]


def test_a_new_version_of_a_stage_makes_it_stale_and_loses_no_correction(
    workspace, tmp_path, cli, monkeypatch
):
    import_small(workspace, tmp_path)
    correct(workspace, "accept", "Climate", paper="p1")
    run(workspace)
    monkeypatch.setitem(STAGES, "tag", replace(STAGES["tag"], version=STAGES["tag"].version + 1))
    assert list(stages(workspace)["status"]) == ["current", *["stale"] * 4, "current"]
    assert "kg has changed since `kg tag`" in cli("export", "tags").err
    assert list(run(workspace)["status"]) == [*["current"] * 3, "skipped", "current", "current"]
    assert "p1\thttps://example.org/t/climate\t1.0" in cli("export", "tags").out
    assert list(list_corrections(workspace)["status"]) == ["applies"]


def test_a_changed_shipped_model_is_a_new_version(monkeypatch):
    before = STAGES["tag"].release
    monkeypatch.setattr("pathlib.Path.read_bytes", lambda path: b"refitted")
    assert replace(STAGES["tag"]).release != before


def test_a_number_that_neo4j_cannot_hold_is_refused(workspace, cli):
    for value in ("9" * 23, f"[{'9' * 23}]"):
        outcome = cli("query", "RETURN $x", "--param", f"x={value}")
        assert outcome.code == 1 and "cannot take" in outcome.err


def test_a_tilde_in_the_name_of_an_output_is_the_home_folder(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    with destination("~/graph.kg") as stream:
        stream.write(b"kept")
    assert (tmp_path / "graph.kg").read_bytes() == b"kept"
