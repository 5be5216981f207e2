"""The commands, the pages and the report, on one small corpus with three plain themes."""

import base64
import io
import json
import re
from math import dist

import pandas as pd
import pytest

from kg.api import themes as api
from kg.api.discovery import discover
from kg.api.export import export_concepts, export_themes
from kg.api.hierarchy import build_hierarchy, tree
from kg.api.importing import import_files
from kg.api.report import report
from kg.api.tagging import tag
from kg.filters import PaperFilter
from kg.stages.runner import _new_job, _update
from tests.themes import invented


@pytest.fixture(scope="module")
def landscape(module_workspace, tmp_path_factory):
    import_files(module_workspace, [invented.write(tmp_path_factory.mktemp("t") / "papers.jsonl")])
    for stage in (discover, tag, build_hierarchy, api.build_themes):
        stage(module_workspace)
    return module_workspace


def theme_of(workspace, paper):
    return export_themes(workspace).set_index("paper")["theme"][paper]


def test_each_field_is_a_theme_named_for_itself_and_not_for_the_topic(landscape, cli):
    rows = cli("themes", "--format", "json").rows
    assert [[*row][:3] for row in rows] == [["theme", "name", "papers"]] * 3
    by_id = {row["theme"]: row for row in rows}
    for field, trend in zip(invented.FIELDS, ("fading", None, "rising"), strict=True):
        row = by_id[theme_of(landscape, f"{field[0]}1")]
        assert field in row["name"].lower() and "monitoring" not in row["name"].lower()
        assert row["papers"] == invented.EACH and trend in (row["trend"], None)
    assert "2020" not in rows[0]  # the thin last year is part of a longer period
    assert "Ann Rookwood" in cli("themes", "kelp").out


def test_no_paper_gets_the_terms_of_another_field(landscape, cypher):
    fields = cypher(
        "MATCH (p)-[:TAGGED]->({name: 'kelp forest'}) RETURN DISTINCT left(p.id, 1) AS id"
    )
    assert fields == [{"id": "k"}]


def test_the_tree_starts_from_the_themes_and_misses_no_concept(landscape, cypher):
    rows, concepts = tree(landscape, None, 6), export_concepts(landscape)
    assert set(rows["kind"][rows["depth"] == 0]) == {"theme"}
    assert set(concepts["concept"][concepts["papers"] > 0]) <= set(rows["concept"])
    assert "monitoring" in set(tree(landscape, "theme:shared", 1)["name"])
    assert not cypher(
        "MATCH (c:Concept) WHERE EXISTS { (c)<-[:TAGGED]-() } "
        "AND (c.shared IS NULL) <> (COUNT { (c)-[:IN_THEME]->(:Theme) } = 1) RETURN c"
    )


def test_a_theme_is_a_filter(landscape, cli):
    kelp = theme_of(landscape, "k1")
    for arguments in ([kelp], ["--theme", "kelp"], ["monitoring", "--theme", kelp]):
        rows = cli("papers", *arguments, "--limit", 99, "--format", "json").rows
        assert rows and {row["paper"][0] for row in rows} == {"k"}
    assert "No theme is called" in cli("papers", "--theme", "tides").err


def test_a_filter_leaves_the_same_papers_to_every_command(landscape, cli, tmp_path):
    def rows(*command):
        return cli(*command, "--years", "2013-", "--country", "Norway", "--format", "json").rows

    late = {f"k{number}" for number in range(3, invented.EACH, 4)}
    assert {row["paper"] for row in rows("papers")} == late
    assert {row["paper"] for row in rows("export", "tags")} == late
    assert {row["paper"] for row in rows("export", "themes")} == late
    assert {id for row in rows("experts", "Kelp forests") for id in row["papers"]} <= late
    counts = [
        rows("themes")[0]["papers"],
        rows("themes", "kelp")[0]["papers"],
        rows("show", "--tree")[0]["papers"],
        int(re.search(r"papers: (\d+)", rows("show", "kelp forest")[0]["detail"])[1]),
        {row["name"]: row["all_papers"] for row in rows("export", "concepts")}["kelp forest"],
        rows("leaders", "--kind", "country")[0]["papers"],
        rows("landmarks")[0]["cited_by"],
    ]
    assert counts == [len(late)] * len(counts) and len(rows("themes")) == 1
    written = report(landscape, tmp_path / "late.html", only=PaperFilter(2013, country="NO"))
    page = written.read_text("utf-8")
    assert "covers 7 papers" in page and "years 2013-, country NO" in page
    assert "Wrenfield" not in page
    assert "only one country" in cli("compare", "NO", "GB", "--country", "DE").err
    assert "No paper passes" in cli("report", "--years", 1900, "-o", tmp_path / "r.html").err


def test_a_limit_cuts_the_themes_and_the_tree(landscape, cli):
    for command in (["themes"], ["show", "--tree"]):
        outcome = cli(*command, "--limit", 2, "--format", "json")
        assert len(outcome.rows) == 2 and "--limit shows more" in outcome.err


def test_cypher_finds_the_same_related_concepts(landscape, cli):
    shown = cli("show", "sea urchin", "--limit", 25, "--format", "json").rows
    asked = cli("query", "companions", "--param", "concept=sea urchin", "--format", "json").rows
    related = [row["name"] for row in shown if row["section"] == "related"]
    assert related and related == [row["companion"] for row in asked]


def test_leaders_have_full_fractional_and_normalised_counts(landscape, cli):
    first = cli("leaders", "--theme", "kelp", "--format", "json").rows[0]
    assert (first["name"], first["institution"]) == ("Ann Rookwood", "University of Sandby")
    assert (first["papers"], first["fractional"], first["citations"]) == (30, 15, sum(range(30)))
    countries = api.leaders(landscape, "country")
    assert set(countries["name"]) == {"Norway", "United Kingdom", "Germany"}
    # Each year's papers average 1, but for the one year in which none is cited.
    assert countries["normalised"].sum() == pytest.approx(89, abs=0.01)


def test_a_missing_count_of_citations_is_neither_zero_nor_the_count_inside(landscape, cypher, cli):
    def countries():
        return api.leaders(landscape, "country", by="impact").set_index("country")

    hide = "MATCH (p:Paper) WHERE p.id =~ $ids SET p.hidden = p.cited_by REMOVE p.cited_by"
    try:
        cypher(hide, ids="[ks].*")
        assert countries()[["impact", "with_count"]].to_dict("index") == {
            "DE": {"impact": pytest.approx(1, abs=0.001), "with_count": 30}
        }
        last = api.leaders(landscape, "country", by="citations").iloc[-1]
        assert last["name"] == "Norway" and pd.isna(last["citations"])
        kelp = cli("papers", "--theme", "kelp", "--format", "json").rows
        assert {row["citations"] for row in kelp} == {None}
        cypher(hide, ids="u.*")
        assert countries()["citations"].tolist() == [29] * 3
    finally:
        cypher("MATCH (p:Paper) SET p.cited_by = coalesce(p.hidden, p.cited_by) REMOVE p.hidden")


def test_landmarks_lie_inside_and_outside_the_corpus(landscape, cypher):
    works = api.landmarks(landscape, theme_of(landscape, "k1")).set_index("work")
    assert works["in_corpus"].to_dict() == {"doi:10.5555/root0": False, "k0": True}
    assert works["cited_by"]["doi:10.5555/root0"] == 30
    assert len(api.landmarks(landscape, missing=True)) == 3
    assert cypher("MATCH (p:Paper) RETURN count(p) AS papers") == [{"papers": 90}]


@pytest.mark.parametrize(
    ("sides", "first"),
    [
        (("Sandby", "Tram Institute"), "University of Sandby"),
        (("Norway", "DE"), "Norway"),
        (("2010-2012", "2015-"), "2010-2012"),
    ],
)
def test_a_comparison_says_who_specialises(landscape, sides, first):
    row = api.compare(landscape, *sides).set_index("id").loc[theme_of(landscape, "k1")]
    assert row["leans"] == first and row["ratio_low"] > 1 and row["p_value"] < 0.001
    assert row["papers_b"] == 0 and pd.isna(row["ratio"]) and pd.isna(row["ratio_high"])


def test_every_page_and_download(landscape, serving):
    kelp = theme_of(landscape, "k1")
    shown = {
        "/": "Kelp forest",
        f"/theme?id={kelp}": "Works that it builds on",
        f"/hierarchy?id={kelp}": "sea urchin",
        "/institution?id=name:university of sandby": "Ann Rookwood",
        "/country?id=Norway": "University of Sandby",
        "/leaders?kind=institution&country=UK": "Loamton College",
        "/leaders?limit=2&offset=2": "3 to 4 of 18 authors",
        "/landmarks?missing=true": "10.5555/root1",
        "/leaders?by=impact": "Ann Rookwood",
        "/compare?a=Norway&b=Germany": "Specialist",
        "/download/themes.csv": "Kelp forest",
        "/download/leaders.csv?kind=country": "NO,Norway,30",
        "/download/landmarks.csv": "doi:10.5555/root0",
        "/download/compare.csv?a=Norway&b=Germany": "ratio_low",
        f"/years.svg?of=theme&id={kelp}": "<svg",
    }
    with serving(landscape) as client:
        for address, text in shown.items():
            response = client.get(address)
            assert response.status_code == 200 and text in response.text, address
        found = client.get("/api/map").json()
        assert client.get("/api/map/find?q=covid").json() == []
        lit = client.get("/api/map/find?q=Kelp forests").json()
        assert sorted(lit) == sorted(f"k{number}" for number in range(invented.EACH))
        for name in ("coauthors", "strategic", "bursts", "countries"):  # the last has no links
            assert client.get(f"/figure?name={name}").status_code == 200
        file = client.get("/download/figure.gexf?name=cocitation&years=2010-2013")
        assert "co-citation.gexf" in file.headers["content-disposition"] and "<edge " in file.text
    for point in found["points"]:
        nearest = min(
            found["fields"], key=lambda f: dist((f["x"], f["y"]), (point["x"], point["y"]))
        )
        assert nearest["field"] == point["field"]


def test_a_theme_continues_in_the_next_period_with_its_own_kind(landscape, cli):
    rows = cli("evolution", "--format", "json").rows
    assert [*rows[0]][:3] == ["period", "theme", "next_theme"]
    assert sum({(r["period"], r["theme"]): r["papers"] for r in rows}.values()) == 3 * invented.EACH
    assert len({row["period"] for row in rows}) == 2
    steps = [(row["theme"].lower(), row["next_theme"].lower()) for row in rows if row["next_theme"]]
    words = [(field, *own) for field, own in invented.FIELDS.items()]
    assert steps and all(
        any(all(any(word in name for word in own) for name in step) for own in words)
        for step in steps
    )
    assert "needs two periods" in cli("evolution", "--years", "2011").err


def test_the_first_fields_work_and_concept_burst_in_its_own_years(landscape, cli):
    for kind, name in (("citation-bursts", "root0"), ("bursts", "kelp forest")):
        rows = cli("evolution", "--show", kind, "--format", "json").rows
        [row] = [row for row in rows if row["id"].endswith(name)]
        assert (row["first_year"], row["all_papers"]) == (2010, invented.EACH)
        assert row["last_year"] <= 2013


def test_a_theme_that_shares_no_concept_has_no_centrality(landscape, cli, tmp_path):
    rows = cli("evolution", "--show", "strategic", "--format", "json").rows
    assert [(row["centrality"], row["density"] > 0) for row in rows] == [(0, True)] * 3
    cli("evolution", "--output", tmp_path / "flow.svg")
    assert "2010-" in (tmp_path / "flow.svg").read_text()


def test_the_report_is_whole_and_its_tables_download(landscape, tmp_path):
    page = report(landscape, tmp_path / "report.html", "Monitoring").read_text("utf-8")
    for text in (
        "fall into 3 themes",
        "grew most for “Urban traffic",
        "Specialist",
        "Works mentioned",
        "The most central, by betweenness",
    ):
        assert text in page
    assert page.count("<h3") == 3 and "<script" not in page
    first = re.search(
        r'href="data:text/csv;base64,([^"]+)" download="table-1-the-themes.csv"', page
    )[1]
    assert list(pd.read_csv(io.BytesIO(base64.b64decode(first)))["papers"]) == [30, 30, 30]


def test_corrections_outlast_a_rerun_and_new_papers_join(landscape, cli, tmp_path):
    def sizes():
        return api.themes(landscape).set_index("name")["papers"].to_dict()

    before = sizes()
    assert cli("correct", "merge", "soil", "kelp", "--kind", "theme").code == 0
    assert cli("correct", "rename", theme_of(landscape, "k1"), "Nature").code == 0
    assert sizes()["Nature"] == 60 and len(sizes()) == 2
    api.build_themes(landscape, seed=5)
    assert sizes()["Nature"] == 60 and len(sizes()) == 2

    import_files(landscape, [invented.write(tmp_path / "new.jsonl", [30])])
    _update(_new_job(landscape, "themes", "{}", is_update=True))
    assert sizes()["Nature"] == 62 and theme_of(landscape, "u30") == theme_of(landscape, "u1")
    for row in cli("correct", "list", "--format", "json").rows:
        assert (row["kind"], row["status"]) == ("theme", "applies")
        assert cli("correct", "undo", row["key"]).code == 0
    assert sizes() == dict.fromkeys(before, 31)


def test_ids_outlast_a_change_of_size_and_a_dissolved_one_is_not_reused(landscape, tmp_path):
    def ids():
        return {field[0]: theme_of(landscape, f"{field[0]}1") for field in invented.FIELDS}

    first = ids()
    smallest = next(field for field in invented.FIELDS if first[field[0]] == "theme:3")
    more = tmp_path / "more.jsonl"
    more.write_text("".join(json.dumps(invented.paper(smallest, n)) + "\n" for n in range(31, 36)))
    import_files(landscape, [more])
    assert "papers moved to another theme" in api.build_themes(landscape, count=3)
    assert ids() == first and api.themes(landscape)["theme"][0] == "theme:3"
    summary = api.build_themes(landscape, count=9)
    assert summary.startswith("9 themes") and "Dissolved: theme:" in summary
    between = set(api.themes(landscape)["theme"])
    api.build_themes(landscape, count=3)
    assert not set(ids().values()) & (set(first.values()) - between)


def test_a_few_papers_in_another_language_join_the_theme_of_their_topic(landscape, jsonl):
    topics = {
        "k": "los bosques de algas marinas y los erizos de mar en los arrecifes del océano",
        "u": "el tráfico urbano, los carriles para el autobús y el transporte de la ciudad",
    }
    spanish = [
        {
            "id": f"es-{field}{n}",
            "title": f"Un estudio sobre {topic}, caso {n}",
            "abstract": f"En este trabajo se estudia cómo han cambiado {topic} con los años.",
        }
        for field, topic in topics.items()
        for n in range(6)
    ]
    import_files(landscape, [jsonl("es.jsonl", *spanish)])
    api.build_themes(landscape, count=3)
    found = export_themes(landscape).set_index("paper")["theme"]
    assert [found[paper["id"]] for paper in spanish] == [found["k1"]] * 6 + [found["u1"]] * 6
