from kg.api import overview
from kg.api.embedding import similar
from kg.api.export import export_tags
from kg.demo import write_demo


def test_a_few_new_papers_are_tagged_and_embedded_by_the_saved_models(workspace, tmp_path, jsonl):
    write_demo(tmp_path / "corpus")
    overview.run(workspace, [tmp_path / "corpus"])
    before, model = export_tags(workspace), workspace.model_dir("tag")
    new = {"id": "new", "title": "Flash flood warning time in storms", "references": ["demo-1"]}
    stages = overview.run(workspace, [jsonl("new.jsonl", new)])
    assert set(stages["status"]) == {"current"} and workspace.model_dir("tag") == model
    after = export_tags(workspace)
    assert after[after["paper"] != "new"].equals(before)
    assert "https://example.org/demo/flash-flood" in set(after[after["paper"] == "new"]["concept"])
    assert "new" in set(similar(workspace, "Flash flood", kind="papers", limit=30)["paper"])
