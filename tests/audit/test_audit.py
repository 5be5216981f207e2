from tests.hierarchy.graphs import add_broader, add_concepts, add_papers, add_sky_and_earth


def test_each_sort_of_finding(workspace, cypher, cli, tmp_path):
    add_sky_and_earth(cypher, source="vocabulary", scheme="urn:sky")
    add_concepts(cypher, ["comet", "nature"], source="vocabulary", scheme="urn:sky")
    add_broader(
        cypher,
        ("dwarf galaxy", "galaxy"),
        ("volcano", "shield volcano"),
        ("shield volcano", "volcano"),
        ("lava", "dark matter"),
        ("galaxy", "nature"),
    )
    cypher(
        "MATCH (p:Paper)-[:HAS_SUBJECT]->(c {name: 'quasar'}) "
        "SET p.title = 'Gravitational lensing of a quasar', p.keywords = ['gravitational lensing']"
    )
    rows = cli("audit", "--format", "json").rows
    found = {(row["finding"], row["name"], row["other_name"]) for row in rows}
    assert {each for each in found if each[0] != "missing-concept"} == {
        ("missing-parent", "spiral galaxy", "galaxy"),
        ("doubtful-parent", "volcano", "shield volcano"),
        ("near-duplicate", "volcano", "volcanos"),
        ("unused", "comet", None),
    }
    missing = {name for sort, name, _ in found if sort == "missing-concept"}
    assert "gravitational lensing" in missing
    assert "quasar" not in missing
    assert all(row["evidence"] for row in rows)

    cli("correct", "reject", "spiral galaxy", "--parent", "galaxy")
    assert "spiral galaxy" not in cli("audit", "--only", "missing-parent").out

    (table := tmp_path / "fix.csv").write_text(cli("audit", "--corrections").out)
    assert cli("correct", "load", table).code == 0
    assert cli("show", "gravitational lensing").code == 0


def test_doubtful_synonyms_come_as_corrections(workspace, cypher, cli, tmp_path):
    names = ["polluted soil", "soil pollution", "wide band gap", "narrow band gap"]
    names += ["indoor localization", "indoor localization system", "outdoor localization"]
    add_concepts(cypher, names)
    add_papers(cypher, [[name] for name in names] + [["indoor localization"], [names[0]]])
    (table := tmp_path / "fix.csv").write_text(cli("audit", "--corrections").out)
    assert cli("correct", "load", table).code == 0
    assert {row["name"] for row in cypher("MATCH (c:Concept) RETURN c.name AS name")} == {
        "polluted soil",
        "wide band gap",
        "narrow band gap",
        "indoor localization",
        "outdoor localization",
    }


def test_a_thesaurus_s_habits_are_no_faults(workspace, cypher, cli):
    peoples = "Czech Kenyan Cuban Greek German Italian Korean Mexican Russian Syrian".split()  # noqa: SIM905
    names = [*peoples, *(f"{people}s" for people in peoples), "Geography", "V.11 Geography"]
    add_concepts(cypher, names, source="vocabulary", scheme="urn:peoples")
    add_broader(cypher, ("Geography", "V.11 Geography"))
    assert cli("audit", "--format", "json").rows == []
