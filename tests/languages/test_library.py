"""A library's work on one bilingual thesaurus."""

import numpy as np
import pytest
from pyoxigraph import RdfFormat, parse

from kg.analysis.evaluation.tagging import unseen
from kg.api.hierarchy import build_hierarchy
from kg.api.importing import import_files
from kg.api.overview import stages
from kg.api.tagging import suggest, tag
from kg.support.sparse import Matrix
from tests.languages import library
from tests.languages.library import EX

TITLES = [
    "The effects of the minimum wage on youth unemployment",
    "Die Wirkungen des Mindestlohns auf die Jugendarbeitslosigkeit",
]


@pytest.fixture(scope="module")
def catalogue(module_workspace, tmp_path_factory):
    import_files(module_workspace, [library.write(tmp_path_factory.mktemp("l"))], language="de")
    tag(module_workspace)
    build_hierarchy(module_workspace)
    return module_workspace


def triples(text):
    return {str(quad.triple) for quad in parse(text, RdfFormat.TURTLE)}


def test_both_languages_get_the_same_headings(catalogue, cli):
    for title in TITLES:
        rows = cli("suggest", title, "--format", "json").rows
        assert {row["name"] for row in rows} == {"Mindestlohn", "Jugendarbeitslosigkeit"}
    rows = cli(
        "suggest",
        "Die Zukunft der Gewerkschaften und Betriebsräte",
        "--language",
        "en",
        "--format",
        "json",
    ).rows
    assert {row["name"] for row in rows} == {"Trade union", "Works council"}
    assert "Mindestlohn" in cli("show", "minimum wage").out.splitlines()[0]
    assert "Minimum wage" in cli("show", "Lohnuntergrenze", "--language", "en").out.splitlines()[0]


def test_annif_s_clients_choose_the_language(catalogue, serving):
    with serving(catalogue) as client:
        assert client.get("/v1/projects/kg").json()["vocab"]["languages"] == ["de", "en"]
        asked = {"text": TITLES[1], "limit": 2, "language": "en"}
        found = client.post("/v1/projects/kg/suggest", data=asked).json()["results"]
        assert {each["label"] for each in found} == {"Minimum wage", "Youth unemployment"}
        assert (
            client.post("/v1/projects/kg/suggest", data=asked | {"language": "fi"}).status_code
            == 400
        )


def test_a_thesis_gets_headings_for_all_of_it(catalogue):
    chapters = [
        library.HEADINGS[id][0] for id in ("wage", "union", "bank", "wind", "coal", "norway")
    ]
    text = "".join(f"The effects of the {name.lower()} are seen here. " * 240 for name in chapters)
    found = suggest(catalogue, f"A thesis\n{text} Inflation is not.", language="en")
    assert len(text) > 60_000 and {*found["name"]} >= {*chapters}


def test_the_thesaurus_comes_out_as_it_went_in_and_proposals_apart(catalogue, cli):
    assert triples(cli("export", "skos").out) == triples(library.THESAURUS)
    proposals = cli("export", "skos", "--proposals").out
    edge = f"<{EX}bargaining> <http://www.w3.org/2004/02/skos/core#broader> <{EX}plain>"
    assert edge in triples(proposals) and "narrows the parent's" in proposals


def test_corrections_reach_the_thesaurus(catalogue, cli):
    for arguments in (
        ("rename", EX + "wage", "Mindestentgelt"),
        ("merge", EX + "union", EX + "council"),
    ):
        assert cli("correct", *arguments).code == 0
    said = {
        t.split("core#")[-1]
        for t in triples(cli("export", "skos").out)
        if t.startswith(f"<{EX}wage")
    }
    assert {'prefLabel> "Mindestentgelt"@de', 'altLabel> "Mindestlohn"@de'} < said
    assert {'prefLabel> "Minimum wage"@en', f"related> <{EX}council>"} < said
    for row in cli("correct", "list", "--format", "json").rows:
        assert cli("correct", "undo", row["key"]).code == 0


def test_a_test_file_is_judged_by_language_and_heading(catalogue, cli, jsonl):
    subjects = [EX + "wage", EX + "youth"]
    new = ({"id": f"t{n}", "title": title, "subjects": subjects} for n, title in enumerate(TITLES))
    file = jsonl("test.jsonl", *new, next(library.indexed()))
    outcome = cli("evaluate", "tags", "--test", file, "--by", "language", "--format", "json")
    figures = {(row["language"], row["measure"]): row["value"] for row in outcome.rows}
    assert figures["de", "recall@5"] == figures["en", "held-out papers"] == 1
    assert "Left out 1 records" in outcome.err
    rows = cli("evaluate", "tags", "--test", file, "--by", "heading", "--format", "json").rows
    assert {(row["concept"], row["right"]) for row in rows} == {(id, 2) for id in subjects}


def test_the_threshold_for_a_precision_allows_for_chance():
    scores = np.array([[0.9, 0.5]] * 100 + [[0.4, 0]] * 100)
    truth = np.array([[1, 0]] * 95 + [[0, 1]] * 105)
    assert [*unseen(Matrix(scores), Matrix(truth), 0.9).values()] == [0.9, 0.5, 0.475]
    assert np.isnan(next(iter(unseen(Matrix(scores[:5]), Matrix(truth[:5]), 0.9).values())))


def test_a_branch_and_a_collection_can_be_excluded(catalogue, cli, cypher):
    assert "Nor is a collection" in cli("tag", "--exclude", "Sweden").err
    assert cli("tag", "--exclude", "Norway", "--exclude", "energy sources").code == 0
    used = {row["id"] for row in cypher("MATCH ()-[:TAGGED]->(c) RETURN c.id AS id")}
    assert used == {EX + id for id in library.HEADINGS.keys() - {"norway", "oslo", "wind", "coal"}}


def test_a_correction_makes_stale_only_what_reads_it(catalogue, cli):
    def stale():
        return {*stages(catalogue).query("status == 'stale'")["stage"]}

    assert cli("discover", "--terms").code == 0
    tag(catalogue)
    build_hierarchy(catalogue)
    assert cli("correct", "accept", EX + "bank", "--parent", EX + "inflation").code == 0
    assert stale() == {"hierarchy"}
    assert cli("correct", "reject", EX + "bank", "--paper", "p1").code == 0
    assert stale() == {"hierarchy", "tag"}


def test_english_rules_leave_other_languages_alone(workspace, cli, cypher, jsonl):
    german = "Die Löhne in den USA und der Handel mit den USA, Teil {}"
    english = "Carbon tax and the price of coal in the USA, part {}"
    papers = [
        {"title": t.format(n)} for t, size in ((german, 9), (english, 40)) for n in range(size)
    ]
    import_files(workspace, [jsonl("p.jsonl", *papers)])
    assert "in 9 papers that are not in English" in cli("discover").out
    assert not cypher("MATCH (c:Concept) WHERE c.name =~ '(?i).*(den|handel).*' RETURN c")


def test_a_file_for_each_language_keeps_both(workspace, cypher, tmp_path):
    for code, name in (("en", "Wage"), ("de", "Lohn")):
        label = f'<urn:w> <http://www.w3.org/2004/02/skos/core#prefLabel> "{name}"@{code} .'
        (tmp_path / f"{code}.ttl").write_text(label)
        import_files(workspace, [tmp_path / f"{code}.ttl"])
    (tmp_path / "both.csv").write_text("uri,label_de,label_en\nurn:x,Steuer,Tax\n")
    import_files(workspace, [tmp_path / "both.csv"])
    rows = cypher("MATCH (c:Concept) RETURN [c.name, c.language] + c.translations AS c ORDER BY c")
    assert [row["c"] for row in rows] == [["Lohn", "de", "en:Wage"], ["Tax", "en", "de:Steuer"]]
