import json

import psutil
import pytest

from kg.api.corrections import correct, undo_correction
from kg.api.importing import import_files
from kg.api.tagging import suggest, tag
from kg.stages.tagging.corpus import Records
from kg.stages.tagging.explaining import PARTS, reasons
from kg.stages.tagging.features import Text
from kg.stages.tagging.tagger import Tagger
from kg.support.parallel import map_shards
from tests.tagging.invented import SHELVES, shelved

BASE = "https://example.org/shelves/"
TAGS = "MATCH (p)-[t:TAGGED]->(c) RETURN p.id, c.id, t.score ORDER BY p.id, c.id"


def uri(name):
    return BASE + name.split()[-1].lower()


@pytest.fixture(scope="module", autouse=True)
def tagged(module_workspace, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shelves")
    texts, shelves = shelved(150)
    papers = [
        {"id": f"p{row}", "title": text, "subjects": [uri(shelf)], "venue": {"name": shelf[6:]}}
        for row, (text, shelf) in enumerate(zip(texts, shelves, strict=True))
    ]
    papers.append(
        {
            "id": "new",
            "title": "Glaciers and meltwater",
            "abstract": "Snowfall feeds the glacier.",
            "venue": {"name": "beta"},
            "references": [f"p{shelves.index('Shelf beta')}"],
        }
    )
    (folder / "papers.jsonl").write_text("".join(json.dumps(paper) + "\n" for paper in papers))
    lines = [f"<{uri(name)}>\t{name}\n" for name in SHELVES]
    (folder / "vocabulary.tsv").write_text("".join(lines) + "<https://ice.example/1>\tGlacier\n")
    import_files(module_workspace, [folder])
    tag(module_workspace)


def test_tagging_again_gives_the_same_graph_and_options_replace_it(cli, cypher):
    first = cypher(TAGS)
    [paper] = cypher("MATCH (p:Paper {id: 'new'}) RETURN p.tags AS names")
    assert set(paper["names"]) == {"Shelf beta", "Glacier"}
    assert cli("tag", "--limit", 1, "--threshold", 0).code == 0
    assert len(cypher(TAGS)) == 151
    assert "from 150 papers" in cli("tag").out
    assert cypher(TAGS) == first


def test_suggest_explains_and_writes_nothing(cli, cypher):
    before = cypher(TAGS)
    rows = cli("suggest", "Frost on the glaciers of the tundra", "--format", "json").rows
    found = {row["name"]: row for row in rows}
    assert found["Glacier"]["matched"] == ["glaciers"]
    assert len(found["Shelf beta"]["similar"]) == 3
    assert cypher(TAGS) == before


def test_suggest_reads_records_and_plain_text(cli, jsonl, tmp_path):
    records = jsonl("new.jsonl", {"id": "r1", "title": "Violin sonata and choir"})
    plain = tmp_path / "note.txt"
    plain.write_text("Kidney dialysis\nA biopsy after the transplant.", encoding="utf-8-sig")
    rows = cli("suggest", records, plain, "--format", "json").rows
    assert [(row["paper"], row["name"]) for row in rows] == [
        ("r1", "Shelf gamma"),
        ("note.txt", "Shelf delta"),
    ]


def test_the_parts_of_an_explanation_add_up_to_the_stored_score(cli):
    rows = cli("explain", "new", "Shelf beta", "--format", "json").rows
    value = {row["evidence"]: row["value"] for row in rows}
    parts = value["text"] + value["citations"] + value["venue"]
    assert parts == pytest.approx(value["score"], abs=0.001)
    assert "similar paper" in value
    assert "Glaciers (1×), glacier (1×)" in cli("explain", "new", "Glacier").out


def test_every_tag_has_an_answer_to_why(cli, cypher):
    def why(paper, concept):
        rows = cli("explain", paper, concept, "--format", "json").rows
        value = {row["evidence"]: row["value"] for row in rows}
        parts = sum(value.get(part) or 0 for part in (*PARTS, "earlier evidence"))
        assert "no candidate" not in value and parts == pytest.approx(value["score"], abs=0.011)
        return value.keys() - {"score"}

    merged = cli("correct", "merge", "Glacier", "Shelf gamma").out.split()[2].strip(":")
    assert {"merged", "matched words"} <= why("new", "Shelf gamma")
    cli("correct", "undo", merged)
    cypher(
        "MATCH (p:Paper {id: 'p0'}), (c:Concept {name: 'Glacier'}) "
        "CREATE (p)-[:TAGGED {score: 0.99}]->(c)"
    )
    assert "earlier evidence" in why("p0", "Glacier")
    cypher("MATCH ({id: 'p0'})-[tag:TAGGED {score: 0.99}]->({name: 'Glacier'}) DELETE tag")
    assert cli("tag").code == 0


def test_the_passages_of_a_long_text_explain_its_tags(module_workspace):
    chapters = [
        (SHELVES[name] + ". ") * size for name, size in zip(SHELVES, (200, 0, 0, 60), strict=True)
    ]
    text, tagger = (
        Text.pasted("A book\n" + "\n".join(chapters)),
        Tagger.load(module_workspace.model_dir("tag")),
    )
    [score] = suggest(module_workspace, [text]).query("name == 'Shelf delta'")["score"]
    found = reasons(tagger, Records.of_texts([text]), [tagger.concept_ids.index(uri("delta"))], "")
    parts = {each.evidence: each.value for each in found if each.evidence in PARTS}
    assert "passages" in parts and sum(parts.values()) == pytest.approx(score, abs=0.001)


def test_evaluate_holds_papers_out(cli):
    rows = cli("evaluate", "tags", "--k", 1, "--format", "json").rows
    value = {row["measure"]: row["value"] for row in rows}
    assert (value["held-out papers"], value["F1@1"], value["nDCG@10"]) == (30, 1, 1)


def test_mistakes_are_named_and_lose_no_tags(cli, cypher, tmp_path):
    before = cypher(TAGS)
    venues = tmp_path / "venues.csv"
    venues.write_text("concept,venue\nGlacier,Nowhere\n")
    for arguments, message in [
        (["tag", "--scheme", "none"], BASE),
        (["tag", "--venues", venues], "line 2"),
        (["suggest", "ice", "--scheme", "none"], BASE),
        (["suggest", "missing.txt"], "does not exist"),
        (["suggest", " "], "Give a text"),
    ]:
        outcome = cli(*arguments)
        assert outcome.code == 1
        assert message in outcome.err
    assert cypher(TAGS) == before


def test_suggestions_follow_corrections_and_their_undoing_without_training(module_workspace):
    def scores():
        found = suggest(module_workspace, "Glaciers and meltwater", threshold=0)
        return dict(zip(found["name"], found["score"], strict=True))

    before = scores()
    made = correct(module_workspace, "reject", "Glacier", paper="new")
    assert scores()["Glacier"] < before["Glacier"]
    undo_correction(module_workspace, made["key"][0])
    assert scores() == before


def test_corrections_outlast_a_run(cli, cypher):
    cli("correct", "reject", "Glacier", "--paper", "new")
    cli("correct", "accept", "Shelf gamma", "--paper", "new")
    assert cli("tag").code == 0
    found = cypher("MATCH ({id: 'new'})-[t:TAGGED]->(c) RETURN c.name AS name, t.score AS score")
    assert {row["name"] for row in found} == {"Shelf beta", "Shelf gamma"}
    assert {"name": "Shelf gamma", "score": 1} in found
    assert "rejected in a correction" in cli("explain", "new", "Glacier").out


def test_a_cluster_gives_the_same_tags_when_a_worker_is_killed(cli, cluster, monkeypatch):
    monkeypatch.setattr("kg.stages.tagging.tagger.PAPERS_PER_SHARD", 4)
    assert cli("tag").code == 0
    local = cli("export", "tags").out

    def kill_a_worker_midway(*arguments):
        results = map_shards(*arguments)
        yield next(results)
        psutil.Process(cluster.workers[1].pid).kill()
        yield from results

    monkeypatch.setattr("kg.stages.tagging.tagger.map_shards", kill_a_worker_midway)
    assert cli("tag", "--scheduler", cluster.scheduler_address).code == 0
    assert cli("export", "tags").out == local
