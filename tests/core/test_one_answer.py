"""A concept's count, parents and children are the same wherever one asks."""

import logging
import re

import kg
from kg.analysis import view
from kg.api import dynamics, hierarchy
from kg.api.export import export_concepts
from kg.api.query import query
from kg.api.reading import papers
from kg.api.remembering import remembered
from kg.api.show import show
from tests.web.small import EX, PAPERS, add_stages, import_small


def answers(workspace, cli, client, name):
    def of_rows(rows):
        count = int(re.search(r"papers: (\d+)", rows[0]["detail"])[1])
        return count, *(
            {r["name"] for r in rows if r["section"] == s} for s in ("parents", "children")
        )

    page = client.get("/api/concept", params={"id": name}).json()
    whole = [
        of_rows(cli("show", name, "--format", "json").rows),
        of_rows(show(workspace, name).to_dict("records")),
        (page["paper_count"], *({c["name"] for c in page[s]} for s in ("parents", "children"))),
    ]
    tree = hierarchy.tree(workspace, page["id"], 1)
    branches = client.get("/api/hierarchy", params={"id": name}).json()["branches"]
    assert set(tree["name"][1:]) == {branch["name"] for branch in branches} == whole[0][2]
    largest = query(workspace, "largest-concepts").set_index("concept")
    counts = [
        tree["papers"][0],
        len(papers(workspace, name)),
        len(client.get("/api/papers", params={"id": name}).json()["papers"]),
        sum(year["papers"] for year in page["years"]),
        dynamics.concept_history(workspace, name, neighbours=0)["papers"].sum(),
        export_concepts(workspace).set_index("name")["all_papers"][name],
        query(workspace, "papers-a-year", {"concept": name})["papers"].sum(),
        largest["papers"][name],
    ]
    assert counts == [whole[0][0]] * len(counts) and whole == [whole[0]] * len(whole)
    return whole[0]


def test_one_answer_through_a_merge_a_rejection_and_their_undoing(
    workspace, cli, tmp_path, serving, snapshot
):
    def correct(*arguments):
        assert cli("correct", *arguments).code == 0

    import_small(workspace, tmp_path)
    given = snapshot()
    with serving(workspace) as client:
        assert answers(workspace, cli, client, "Tax") == (4, {"Economy"}, {"Carbon tax"})
        assert answers(workspace, cli, client, "Climate") == (2, set(), set())
        correct("merge", "Tax", "Climate")
        assert answers(workspace, cli, client, "Climate") == (5, {"Economy"}, {"Carbon tax"})
        correct("reject", "Economy")
        correct("reject", "Carbon tax")
        assert answers(workspace, cli, client, "Climate") == (5, set(), set())
        assert "has been rejected" in cli("show", EX + "economy").err
        for row in cli("correct", "list", "--format", "json").rows:
            correct("undo", row["key"])
        assert answers(workspace, cli, client, "Tax") == (4, {"Economy"}, {"Carbon tax"})
    assert snapshot() == given


def test_one_answer_with_subjects_and_tags_together(workspace, cli, tmp_path, serving):
    import_small(workspace, tmp_path)
    add_stages(workspace)
    with serving(workspace) as client:
        # Four papers have it or a narrower concept as a subject, and another only as a tag.
        assert answers(workspace, cli, client, "Tax")[0] == 5
        assert answers(workspace, cli, client, "Carbon tax") == (2, {"Tax"}, set())
        assert answers(workspace, cli, client, "El Niño") == (1, {"Climate"}, set())
    by_subjects = dynamics.concept_history(workspace, "Tax", neighbours=0, source="subjects")
    assert by_subjects["papers"].sum() == 4


def test_every_kind_of_write_ends_the_kept_answers(workspace, cypher, tmp_path, jsonl, monkeypatch):
    def papers():
        """Ask the field that remembers, and a new one, which finds the arrays on disk."""
        found = field.leaders("venue", "Tax")
        with kg.open(field.home) as other:
            assert other.leaders("venue", "Tax").equals(found)
        return found["papers"].sum(), field.where(years=1995).concept("Tax").paper_count

    monkeypatch.setattr(view, "_FEWEST_SAVED", 0)
    import_small(workspace, tmp_path)
    with kg.open(workspace.home) as field:
        assert papers() == (4, 1)
        before, saved = field.revision(), [*field.cache.glob("arrays-*")]
        changed = field.leaders("venue", "Tax")
        changed["papers"] = 0
        assert papers() == (4, 1) and field.revision() is before and saved
        cypher("MATCH (p:Paper {id: 'p1'}) SET p.year = 1995")
        assert papers() == (4, 2) and not any(file.exists() for file in saved)
        cypher("MATCH (p:Paper {id: 'p1'}) SET p.year = 1990")
        assert papers() == (4, 1)
        field.correct("merge", "Climate", value="Tax")
        assert papers() == (5, 1)
        field.import_files(more := jsonl("more.jsonl", PAPERS[1] | {"id": "p6", "title": "Tolls"}))
        assert papers() == (6, 2)
        field.remove_files(more)
        assert papers() == (5, 1)
        field.where(years=1995).scope()
        assert papers() == (1, 1)


def test_a_kept_answer_repeats_its_messages(workspace, caplog, monkeypatch):
    @remembered
    def answer(_, word):
        asked.append(word)
        logging.getLogger("kg.api").warning("It is %s.", word)
        return [word]

    monkeypatch.setattr(logging.getLogger("kg"), "handlers", [caplog.handler])
    monkeypatch.setattr(logging.getLogger("kg"), "propagate", False)
    asked = []
    assert [answer(workspace, word) for word in "aab"] == [["a"], ["a"], ["b"]]
    assert asked == ["a", "b"] and caplog.messages == ["It is a.", "It is a.", "It is b."]


def test_a_year_that_is_not_yet_indexed_is_no_decline(workspace, cli, cypher, tmp_path, jsonl):
    import_small(workspace, tmp_path)
    records = [
        {"id": f"{year}-{n}", "title": f"Study {n} of {year}", "year": year}
        | {"subjects": [EX + "tax"] * (year == 2010 or n == 79)}
        for year in (2010, 2011)
        for n in range(80)
    ]
    cli("import", jsonl("more.jsonl", *records, {"title": "Undated", "subjects": [EX + "tax"]}))
    # The tagger finds Tax on ten papers in each year, and Climate on the rest.
    cypher(
        "MATCH (p:Paper) WHERE p.year > 2009 "
        "MATCH (c:Concept {name: CASE WHEN p.id =~ '.*-.' THEN 'Tax' ELSE 'Climate' END}) "
        "CREATE (p)-[:TAGGED {score: 0.9}]->(c)"
    )
    listed = cli("trends", "--years", "2010-", "--format", "json")
    assert listed.rows == [] and "by tags alone" in listed.err
    curve = cli("trends", "Tax", "--format", "json")
    assert [row["papers"] for row in curve.rows][-2:] == [80, 11]
    assert "1 paper without a year" in curve.err and "--source tags" in curve.err


def test_a_parent_that_a_user_made_has_papers_and_a_trend(workspace, cli, tmp_path):
    import_small(workspace, tmp_path)
    cli("correct", "accept", "Climate", "--parent", "term:Weather")
    rows = cli("trends", "Weather", "--format", "json").rows
    assert [(row["year"], row["papers"]) for row in rows][-1] == (2000, 2)
    assert "Weather  (2 papers, 0 its own)" in cli("show", "--tree").out


def test_a_merge_into_an_ancestor_makes_no_cycle(workspace, cli, tmp_path):
    import_small(workspace, tmp_path)
    cli("correct", "merge", "Carbon tax", "Economy")
    assert list(hierarchy.tree(workspace, None, 5)["name"]) == ["Economy", "Tax"]


def test_the_tree_of_a_vocabulary_without_papers(workspace, cli, tmp_path):
    assert "no concepts yet" in cli("show", "--tree").out
    (tmp_path / "flat.tsv").write_text(f"<{EX}1>\tTax\n<{EX}2>\tClimate\n")
    cli("import", tmp_path / "flat.tsv")
    assert cli("show", "--tree").out == "Climate  (0 papers)\nTax  (0 papers)\n"


def test_a_label_that_has_only_an_index_is_not_held(workspace, cypher):
    cypher("CREATE (:Paper {id: 'a'})-[:CITES]->(:Paper {id: 'b'})")
    graph = workspace.graph
    assert [*map(graph.count, ("Paper", "CITES", "Concept", "TAGGED"))] == [2, 1, 0, 0]
    assert graph.holds("Concept", "CITES") and not graph.holds("Concept", "TAGGED")
