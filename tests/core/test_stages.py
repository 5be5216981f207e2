"""The books that are kept for every stage, shown with stages that only count their runs."""

import logging
import shutil
import sys
from itertools import chain
from types import SimpleNamespace

import msgspec
import pytest

from kg.api import overview
from kg.api.importing import import_files, remove_files
from kg.errors import NothingToDoError, NotReadyError
from kg.graph.shards import id_shards, read_shard
from kg.graph.stage_states import STAGES, touch
from kg.ingest.importing import Importer
from kg.stages.runner import run_stage


class Options(msgspec.Struct):
    limit: int = 1


class StageWithoutModel:
    Options = Options

    def __init__(self):
        self.runs, self.updates, self.cleared = [], [], 0
        self.before_writing = self.while_writing = None

    def run(self, job, options):
        if self.before_writing:
            raise self.before_writing
        (job.model_dir / "model").write_text(str(options.limit))
        with job.writing():
            if self.while_writing:
                raise self.while_writing
        self.runs.append(options.limit)
        return "Done."

    def clear(self, graph):
        self.cleared += 1


class CountingStage(StageWithoutModel):
    def update(self, job, options):
        self.updates.append(
            read_shard(job.graph, list(chain(*id_shards(job.graph, job.since)))).papers.titles
        )
        return "Updated."


@pytest.fixture
def stages(workspace, monkeypatch, jsonl):
    counting = {name: CountingStage() for name in STAGES}
    for name, stage in STAGES.items():
        monkeypatch.setitem(sys.modules, stage.module, counting[name])
    overview.run(workspace, [jsonl("first.jsonl", {"title": "A"})])
    return SimpleNamespace(**counting)


def statuses(workspace):
    return list(overview.stages(workspace)["status"])


def test_new_input_makes_stages_stale_and_run_repeats_their_options(workspace, stages, jsonl):
    run_stage(workspace, "tag", Options(limit=7))
    assert statuses(workspace) == ["current", "current", "stale", "stale", "stale", "current"]
    import_files(workspace, [jsonl("second.jsonl", {"title": "B"})])
    assert statuses(workspace) == ["stale"] * len(STAGES)
    overview.run(workspace)
    overview.run(workspace)
    assert stages.tag.runs == [1, 7, 7]
    assert statuses(workspace) == ["current"] * len(STAGES)
    assert [model.read_text() for model in workspace.models.glob("tag/*/model")] == ["7"]


def test_a_repeat_leaves_later_stages_current(workspace, stages):
    run_stage(workspace, "discover", Options())
    assert statuses(workspace) == ["current"] * len(STAGES)


def test_a_failure_before_writing_keeps_the_earlier_output(workspace, stages):
    stages.tag.before_writing = KeyboardInterrupt()
    with pytest.raises(KeyboardInterrupt):
        run_stage(workspace, "tag", Options(limit=7))
    assert statuses(workspace) == ["current"] * len(STAGES)
    assert (workspace.model_dir("tag") / "model").read_text() == "1"


def test_unfinished_output_is_refused_until_run_repairs_it(workspace, stages, cli):
    stages.tag.while_writing = KeyboardInterrupt()
    with pytest.raises(KeyboardInterrupt):
        run_stage(workspace, "tag", Options(limit=7))
    assert statuses(workspace) == ["current", "unfinished", "stale", "stale", "stale", "current"]
    for command in (["export", "tags"], ["query", "MATCH ()-[t:TAGGED]->() RETURN count(t)"]):
        result = cli(*command)
        assert (result.code, result.out) == (1, "") and "did not finish" in result.err
    with pytest.raises(NotReadyError):
        run_stage(workspace, "embed", Options())
    stages.tag.while_writing = None
    overview.run(workspace)
    assert stages.tag.runs == [1, 7]


def test_a_reader_never_sees_two_runs_mixed(workspace, stages):
    with pytest.raises(NotReadyError, match="while this was being read"), workspace.reading("tag"):
        run_stage(workspace, "tag", Options())


def test_a_stage_that_lost_its_input_is_cleared_and_skipped(workspace, stages, jsonl, cli):
    stages.embed.before_writing = NothingToDoError("No paper has a concept.")
    overview.run(workspace, [jsonl("second.jsonl", {"title": "B"})])
    assert (statuses(workspace)[4], stages.embed.cleared) == ("skipped", 1)
    assert "No paper has a concept." in cli("export", "vectors").err


def test_run_links_up_an_interrupted_import(workspace, stages, jsonl, monkeypatch, cypher):
    papers = jsonl(
        "p.jsonl", {"id": "1", "title": "B", "references": ["2"]}, {"id": "2", "title": "C"}
    )
    with monkeypatch.context() as interrupted:
        interrupted.setattr(Importer, "settle", lambda self: None)
        import_files(workspace, [papers])
    with pytest.raises(NotReadyError, match="import did not finish"):
        run_stage(workspace, "tag", Options())
    overview.run(workspace)
    assert cypher("RETURN COUNT { ()-[:CITES]->() } AS n") == [{"n": 1}]


def test_a_few_new_papers_use_the_saved_models_until_retraining_is_due(workspace, stages, jsonl):
    overview.run(workspace, [jsonl("many.jsonl", *({"title": f"T{n}"} for n in range(20)))])
    for title in "XY":
        overview.run(workspace, [jsonl(f"{title}.jsonl", {"title": title})])
    assert (stages.tag.updates, len(stages.tag.runs)) == ([["X"], ["Y"]], 2)
    assert statuses(workspace) == ["current"] * len(STAGES)
    overview.run(workspace, [jsonl("Z.jsonl", {"title": "Z"})])
    assert (len(stages.tag.updates), len(stages.tag.runs)) == (2, 3)


def test_retraining_follows_a_request_or_a_removal(workspace, stages, jsonl):
    overview.run(workspace, [jsonl("many.jsonl", *({"title": f"T{n}"} for n in range(20)))])
    few = jsonl("few.jsonl", {"title": "X"})
    overview.run(workspace, [few])
    overview.run(workspace, retrain=True)
    assert len(stages.embed.runs) == 3
    remove_files(workspace, [few])
    overview.run(workspace)
    assert len(stages.embed.runs) == 4


def test_a_restore_or_a_corrected_tag_does_not_rebuild_the_themes(workspace, stages, jsonl, caplog):
    def import_one(title):
        caplog.clear()
        with caplog.at_level(logging.INFO, "kg"):
            overview.run(workspace, [jsonl(f"{title}.jsonl", {"title": title})])
        return (
            len(stages.tag.runs),
            len(stages.themes.runs),
            "Using the saved models" in caplog.text,
        )

    overview.run(workspace, [jsonl("many.jsonl", *({"title": f"T{n}"} for n in range(40)))])
    # Discovery saves no model, so a backup does not hold its folder.
    stages.discover.__class__ = StageWithoutModel
    shutil.rmtree(workspace.models / "discover")
    assert import_one("X") == (2, 2, True)
    touch(workspace.graph, "verdicts")
    assert import_one("Y") == (3, 2, False)
    shutil.rmtree(workspace.models / "themes")
    assert import_one("Z") == (3, 3, False)
