"""What a user sees of the formats, through `kg import`."""

import json

from tests.importers.test_tagged import WOS_PLAIN, WOS_TAB

X = "http://example.org/"


def test_overlapping_exports_are_one_paper_until_both_are_removed(workspace, cli, cypher, write):
    plain, tab = write(WOS_PLAIN, "a.txt"), write(WOS_TAB, "b.txt")
    assert [row["new"] for row in cli("import", plain, tab, "--format", "json").rows] == [1, 0]
    for file, left in (plain, 1), (tab, 0):
        assert cli("import", "--remove", file).code == 0
        assert cypher("MATCH (p:Paper) RETURN count(p) AS n") == [{"n": left}]


def test_references_as_text_become_citations(workspace, cli, cypher, write):
    scopus = write(
        "Authors,Title,Year,Volume,Page start,References,EID\n"
        "Poe A.,Rain on dry soil in spring,2000,45,425,,2-s2.0-1\n"
        'Low B.,Snow,2021,1,1,"Poe A.; Roe R., Rain on dry soil in spring, Geo, (2000)",2-s2.0-2',
        "scopus.csv",
    )
    assert cli("import", write(WOS_PLAIN), scopus).code == 0
    found = cypher("MATCH (a)-[:CITES]->(b) RETURN a.id AS a, b.id AS b ORDER BY a")
    assert found == [{"a": "2-s2.0-2", "b": "2-s2.0-1"}, {"a": "WOS:1", "b": "2-s2.0-1"}]


def test_galkes_tables_work_together(workspace, cli, cypher, write, tmp_path):
    write("paper_id,year,title\n1,2020,Soil", "paper.csv")
    write(f"paper_id,subject\n1,{X}1\n9,{X}1", "annotation.csv")
    write("paper_id,author\n1,Jane Doe", "authorship.csv")
    write(f"<{X}1>\tEarth", "vocabulary.tsv")
    assert cli("import", tmp_path).code == 0
    assert cypher(
        "MATCH (a)-[:WROTE]->(p:Paper)-[:HAS_SUBJECT]->(c) RETURN [a.name, p.title, c.name] AS row"
    ) == [{"row": ["Jane Doe", "Soil", "Earth"]}]


def test_the_summary_says_what_is_lacking_cut_or_waiting(workspace, cli, write, tmp_path):
    write("Authors,Title,Year,Source title,EID\nDoe J.,Soil,2021,Geoderma,2-s2.0-4", "scopus.csv")
    people = [{"author": {"display_name": f"Doe {n}"}} for n in range(100)]
    write(json.dumps({"title": "Rain", "authorships": people}), "work.json")
    write("Soil", "corpus/a.txt")
    write(f"{X}1\tSoil", "corpus/a.tsv")
    said = " ".join(cli("import", tmp_path).err.split())
    for phrase in "no abstracts", "no affiliations", "no references", "incomplete: 1", "yet: 1":
        assert phrase in said


def test_the_format_table_reaches_the_table_reader(workspace, cli, tmp_path):
    (file := tmp_path / "list.csv").write_text(
        "Authors,Title,Year,Source title,EID\n,Oaks,2001,,e1\n"
    )
    [row] = cli("import", file, "--format", "table", "--format", "json").rows
    assert (row["format"], row["new"]) == ("table", 1)


def test_a_table_with_no_rows_is_no_error(workspace, cli, write):
    dump = write("CREATE TABLE `page_props` (\n  `pp_page` int\n);\n")
    assert [row["records"] for row in cli("import", dump, "--format", "json").rows] == [0]


def test_an_unknown_file_stops_the_whole_import(workspace, cli, cypher, write):
    outcome = cli("import", write(WOS_PLAIN, "good.txt"), write("Dear Jane", "letter.txt"))
    assert outcome.code == 1 and "Tried" in outcome.err
    assert cypher("MATCH (p:Paper) RETURN p") == []
