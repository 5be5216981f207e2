import json

from kg.api import overview
from kg.api.embedding import similar
from kg.api.export import export_tags


def test_a_few_new_papers_are_tagged_and_embedded_by_the_saved_models(demo, tmp_path):
    before, model = export_tags(demo), demo.model_dir("tag")
    new = {"id": "new", "title": "Flash flood warning time in storms", "references": ["demo-1"]}
    # In a folder of the demo's name, since any other file would take the demo out.
    (file := tmp_path / demo.demo.name / "new.jsonl").parent.mkdir()
    file.write_text(json.dumps(new))
    stages = overview.run(demo, [file])
    assert set(stages["status"]) == {"current"} and demo.model_dir("tag") == model
    after = export_tags(demo)
    assert after[after["paper"] != "new"].equals(before)
    assert "https://example.org/demo/flash-flood" in set(after[after["paper"] == "new"]["concept"])
    assert "new" in set(similar(demo, "Flash flood", kind="papers", limit=30)["paper"])
