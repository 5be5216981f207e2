import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.corrections.apply import apply_corrections
from kg.corrections.records import Correction, Corrections
from tests.hierarchy.graphs import add_broader, add_sky_and_earth, edges, levels


@pytest.fixture
def sky(workspace, cypher):
    add_sky_and_earth(cypher)
    cypher(
        "MATCH (p:Paper {id: 'p0'}), (c:Concept) WHERE c.name IN ['quasar', 'volcanos'] "
        "CREATE (p)-[:TAGGED {score: 0.5}]->(c)"
    )
    return workspace


def tags(cypher):
    [row] = cypher(
        "MATCH (p:Paper {id: 'p0'}) "
        "RETURN p.tags AS names, [(p)-[t:TAGGED]->(c) | [c.name, t.score]] AS tags"
    )
    assert sorted(row["names"]) == sorted(name for name, _ in row["tags"])
    return dict(row["tags"])


def concepts(cli):
    return {r["concept"]: r["name"] for r in cli("export", "concepts", "--format", "json").rows}


@given(st.lists(st.tuples(st.sampled_from("abcde"), st.sampled_from("abcde"))))
def test_merges_end_at_a_concept_that_is_not_merged(pairs):
    records = {old: Correction("merge", old, value=new) for old, new in pairs}
    merged = Corrections(tuple(records.values())).merged
    assert not merged.keys() & set(merged.values())
    for old, target in merged.items():
        assert target == merged.get(records[old].value, records[old].value)


def test_the_later_verdict_stands_when_a_merge_joins_two():
    records = (
        Correction("accept", "a", paper="p"),
        Correction("reject", "b", paper="p"),
        Correction("merge", "a", value="b"),
    )
    assert Corrections(records).rejected_tags == {("p", "b")}
    assert not Corrections(records).accepted_tags


def test_edges_change_at_once_and_stay_changed(sky, cypher, cli):
    cli("build-hierarchy")
    assert cli("correct", "reject", "spiral galaxy", "--parent", "galaxy").code == 0
    assert cli("correct", "accept", "volcano", "--parent", "magma", "--kind", "topic").code == 0
    assert "stale" in cli("status").out
    for _ in range(2):
        found = edges(cypher)
        assert found["volcano", "magma"] == "topic"
        assert not {("spiral galaxy", "galaxy"), ("magma", "volcano")} & found.keys()
        assert levels(cypher)["shield volcano"] == levels(cypher)["magma"] + 2
        cli("build-hierarchy")
    assert "rejected by a person" in cli("explain", "spiral galaxy", "galaxy").out
    for row in cli("correct", "list", "--format", "json").rows:
        cli("correct", "undo", row["key"])
    assert ("volcano", "magma") not in edges(cypher)
    cli("build-hierarchy")
    assert {("spiral galaxy", "galaxy"), ("magma", "volcano")} <= edges(cypher).keys()


def test_tags_follow_verdicts_merges_and_renames(sky, cypher, cli):
    cli("correct", "reject", "quasar", "--paper", "p0")
    cli("correct", "accept", "lava", "--paper", "p0")
    cli("correct", "merge", "volcanos", "volcano")
    cli("correct", "rename", "volcano", "Vulkan")
    assert tags(cypher) == {"lava": 1.0, "Vulkan": 0.5}
    for old in ("term:volcanos", "volcanos", "volcano"):
        [row] = cli("show", old, "--tree", "--format", "json").rows
        assert (row["concept"], row["name"], row["papers"]) == ("term:volcano", "Vulkan", 49)
    cli("correct", "reject", "lava")
    assert tags(cypher) == {"Vulkan": 0.5}


def test_corrections_outlive_their_concepts_and_can_be_undone(sky, cypher, cli):
    before = concepts(cli)
    cli("correct", "accept", "quasar")
    cli("correct", "accept", "term:Solar winds")
    cli("correct", "rename", "lava", "lava flow")
    cli("correct", "merge", "volcanos", "volcano")
    cli("correct", "reject", "magma")
    cypher("MATCH (c:Concept) DETACH DELETE c")
    apply_corrections(sky.graph)
    assert concepts(cli) == {
        "term:quasar": "quasar",
        "term:solar wind": "Solar winds",
        "term:lava": "lava flow",
        "term:volcano": "volcano",
    }
    for row in cli("correct", "list", "--format", "json").rows:
        cli("correct", "undo", row["key"])
    for id in ("term:lava", "term:volcanos"):
        assert concepts(cli)[id] == before[id]
    assert cypher("MATCH (c:Concept) WHERE size(c.synonyms) > 0 RETURN c") == []


def test_a_rename_outlives_an_import(workspace, cli, tmp_path):
    vocabulary = tmp_path / "terms.tsv"
    vocabulary.write_text("<http://example.org/1>\tTaxes\n")
    cli("import", vocabulary)
    cli("correct", "rename", "Taxes", "Taxation")
    vocabulary.write_text("<http://example.org/1>\tLevies\n")
    cli("import", vocabulary)
    assert concepts(cli) == {"http://example.org/1": "Taxation"}
    cli("correct", "undo", cli("correct", "list", "--format", "json").rows[0]["key"])
    assert concepts(cli) == {"http://example.org/1": "Levies"}


def test_what_cannot_hold_is_refused(sky, cypher, cli):
    add_broader(cypher, ("quasar", "galaxy"))
    cli("correct", "accept", "lava", "--parent", "magma")
    cli("correct", "merge", "volcanos", "volcano")
    cli("correct", "reject", "dark matter")
    for arguments, message in [
        (["reject", "quasar", "--parent", "galaxy"], "never alters"),
        (["accept", "galaxy", "--parent", "quasar"], "under galaxy already"),
        (["accept", "magma", "--parent", "lava"], "under magma already"),
        (["merge", "volcano", "term:volcanos"], "one concept"),
        (["merge", "lava", "dark matter"], "has been rejected"),
        (["reject", "lava", "--paper", "p999"], "No paper"),
        (["reject", "lava", "--parent", ""], "empty"),
        (["rename", "lava", " "], "new name"),
        (["reject", "lavva"], "Did you mean: lava"),
    ]:
        outcome = cli("correct", *arguments)
        assert outcome.code
        assert message in outcome.err
    assert len(cli("correct", "list", "--format", "json").rows) == 3


@pytest.mark.parametrize(("encoding", "mark"), [("utf-8-sig", ";"), ("utf-16", "\t")])
def test_a_table_loads_as_a_spreadsheet_saves_it(sky, cli, tmp_path, encoding, mark):
    table = tmp_path / "corrections.csv"
    text = 'Action|Concept|Parent|Value\r\nRename|lava||"=lāva; hot"\r\n|||\r\n|quasar\r\n'
    text += "merge|volcanos||volcano\r\naccept|magma|volcano\r\n"
    table.write_text(text.replace("|", mark), encoding, newline="")
    assert cli("correct", "load", table).code == 0
    assert concepts(cli)["term:lava"] == "=lāva; hot"
    listed = cli("correct", "list", "--format", "csv").out
    table.write_text(listed, "utf-8")
    assert cli("correct", "load", table).code == 0
    again = cli("correct", "list", "--format", "csv").out
    batch = again.split(",")[-1].strip()
    assert again == listed.replace(listed.split(",")[-1].strip(), batch)
    assert (
        "and 2 more" in cli("correct", "undo", batch).out and concepts(cli)["term:lava"] == "lava"
    )


def test_one_faulty_row_changes_nothing(sky, cli, tmp_path):
    table = tmp_path / "corrections.csv"
    table.write_text("action,concept\nreject,lava\ndelete,magma\nreject,pumice\n")
    outcome = cli("correct", "load", table)
    assert outcome.code == 1
    assert "line 3: 'delete' is no action" in outcome.err
    assert "line 4: No concept" in outcome.err
    assert cli("correct", "list", "--format", "json").rows == []


@pytest.mark.parametrize("header", ["action,concept,parents", "action,concept,Paper ID"])
def test_a_misnamed_column_does_not_reject_the_whole_concept(sky, cli, tmp_path, header):
    table = tmp_path / "corrections.csv"
    table.write_text(f"{header}\nreject,lava,volcano\n")
    assert "column" in cli("correct", "load", table).err
    assert "term:lava" in concepts(cli)
