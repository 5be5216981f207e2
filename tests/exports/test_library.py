import pytest

from kg.api import query as api
from kg.exports.tables import NODES
from tests.web.small import AWKWARD, index_the_vectors


@pytest.fixture(scope="module", autouse=True)
def indexed(small):
    index_the_vectors(small.graph)


PAIRS = "source target weight"
# A query's parameters, some of its columns, and their rows.
ANSWERS = {
    "bridges": ({"concept": "Tax", "other": "Climate"}, "title", [["A carbon tax"], ["Warm seas"]]),
    "coauthors": ({"author": "ash"}, "coauthor papers concepts", [["Bö B.C.", 1, ["Tax"]]]),
    "companions": ({"concept": "Carbon tax"}, "companion shared", [["El Niño", 1], ["Climate", 2]]),
    "discovery-round": (
        {"votes": 1, "neighbours": 5},
        "page votes nearest_voters",
        [["Tariff", 1, ["Tax"]]],
    ),
    "experts": (
        {"concept": "Economy"},
        "author papers citations",
        [["Bö B.C.", 3, 1], ["Ash, Ada", 2, 3]],
    ),
    "foundations": (
        {"concept": "Tax"},
        "title citing_papers",
        [["Tax and growth", 2], ["Who pays?", 1]],
    ),
    "institutions": ({"concept": "Climate"}, "institution papers", [["Oslo College", 2]]),
    "keyword": ({"keyword": "SEA ICE"}, "paper", [["p3"], ["p4"]]),
    "landmarks": ({}, "work cited_by share in_corpus", [["p1", 2, 1, True]]),
    "largest-concepts": ({}, "concept papers own_papers", [["Tax", 5, 3], ["Economy", 5, 0]]),
    "missed-subjects": ({"threshold": 0.5}, "title concept score", [["Warm seas", "El Niño", 0.9]]),
    "nearest-concepts": ({"concept": "Levy"}, "neighbour", [["Carbon tax"], ["Climate"]]),
    "network-coauthors": ({}, PAIRS, [["Ash, Ada", "Bö B.C.", 1]]),
    "network-cocitation": (
        {},
        PAIRS,
        [["Ash, Ada (1990). Tax and growth", "Ash, Ada (1995). Who pays?", 1]],
    ),
    "network-concepts": ({"top": 4}, PAIRS, [["Carbon tax", "Climate", 2]]),
    "network-countries": ({}, PAIRS, [["DE", "NO", 1]]),
    "network-coupling": ({}, PAIRS, [["Who pays?", "A carbon tax", 1]]),
    "network-institutions": ({}, PAIRS, [["Kiel University", "Oslo College", 1]]),
    "papers-a-year": (
        {"concept": "Tax"},
        "year papers share",
        [[1990, 1, 1], [1995, 1, 1], [2000, 3, 1]],
    ),
    "relative-coverage": (
        {"child": "El Niño", "parent": "Climate"},
        "shared share_of_child share_of_parent relative_coverage",
        [[1, 1.0, 0.5, 0.5]],
    ),
    "subtree": (
        {"concept": "Economy", "depth": 2},
        "depth parent concept",
        [[1, "Economy", "Tax"], [2, "Tax", AWKWARD], [2, "Tax", "Carbon tax"]],
    ),
    "theme-concepts": ({}, "concept papers share", [[AWKWARD, 1, 0.5], ["Tax", 2, 0.667]]),
    "theme-papers": ({"theme": "theme:1"}, "year score", [[1990, 1], [2000, 0.5]]),
    "themes": ({}, "theme papers", [[AWKWARD, 2]]),
    "unused-headings": ({}, "heading tagged_papers", [["El Niño", 1], ["Economy", 0]]),
    "venues": ({"concept": "Climate"}, "venue papers share_of_venue", [["Weather Meeting", 2, 1]]),
}


@pytest.mark.parametrize("name", ANSWERS)
def test_a_query_gives_the_answer_worked_out_by_hand(small, name):
    parameters, columns, first_rows = ANSWERS[name]
    rows = api.query(small, name, parameters)[columns.split()].to_numpy().tolist()
    assert rows[: len(first_rows)] == first_rows


def test_family_returns_paths_to_draw(small):
    paths = api.query(small, "family", {"concept": "Tax"})["path"]
    assert {path[-1]["name"] for path in paths} == {"Economy", "Carbon tax", AWKWARD}


@pytest.mark.parametrize("name", api.named_queries()["name"])
def test_each_query_is_tested_and_answers_as_pasted(cli, cypher, name):
    assert name in {*ANSWERS, "family"}
    assert cypher(cli("query", name, "--print").out)


def test_the_list_names_the_parameters(cli):
    listed = {row["name"]: row for row in cli("query", "--list", "--format", "json").rows}
    assert listed["subtree"]["parameters"] == ["concept", "depth"]
    assert listed["discovery-round"]["parameters"] == ["neighbours", "votes", "candidates"]


def test_a_name_stays_text_when_it_is_written_into_a_query(small, cypher):
    pasted = cypher(api.named_query("papers-a-year", {"concept": AWKWARD}))
    assert [(row["concept"], row["papers"]) for row in pasted][-1] == (AWKWARD, 2)


@pytest.mark.parametrize(
    ("pair", "message"),
    [
        ("colour=red", "It takes: concept, depth"),
        ("depth=deep", "depth must be a number"),
        ("concept=Climat", "Did you mean: Climate"),
    ],
)
def test_a_wrong_parameter_is_named(cli, pair, message):
    outcome = cli("query", "subtree", "--param", pair)
    assert outcome.code == 1 and message in outcome.err


def test_the_style_covers_every_kind_of_node(cli):
    style = cli("query", "--style").out
    for label in (*NODES.values(), "Page", "Theme", "Subtheme"):
        assert f"node.{label} {{" in style
