"""Corrections stay with what they are about while files come and go."""

import pytest

from kg.api.corrections import correct, list_corrections, load_corrections, undo_correction
from kg.api.export import export_concepts
from kg.api.importing import import_files, remove_files
from kg.api.overview import run
from kg.api.tagging import suggest

EX = "http://example.org/"
HEADINGS = ["Humans", "Aspirin", "Angina", "Stroke", "Diet"]
TERMS = ["salt marsh", "tidal barrage", "dune erosion", "harbour dredging", "storm surge"]
TAGS = "MATCH (p)-[:TAGGED {score: 1.0}]->(c) RETURN p.title AS paper, c.id AS concept"


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


@pytest.fixture
def vocabulary(write):
    return lambda names: write("v.tsv", "".join(f"<{EX}{n}>\t{x}\n" for n, x in enumerate(names)))


@pytest.fixture
def mined(workspace, jsonl):
    papers = (
        {
            "id": f"p{n}",
            "title": f"{TERMS[n % 5].capitalize()} at site {n}",
            "abstract": f"We survey the {TERMS[n % 5]}. Models of {TERMS[n % 5]} are rare.",
        }
        for n in range(40)
    )
    run(workspace, [jsonl("coast.jsonl", *papers)])
    assert set(TERMS) <= set(names(workspace))
    return workspace


def names(workspace):
    return sorted(export_concepts(workspace)["name"])


def statuses(workspace):
    return list(list_corrections(workspace)["status"])


def correct_four(workspace, concepts, paper):
    correct(workspace, "reject", concepts[0])
    correct(workspace, "rename", concepts[1], value="Renamed")
    correct(workspace, "merge", concepts[2], value=concepts[3])
    correct(workspace, "accept", concepts[4], paper=paper)
    correct(workspace, "accept", concepts[4], parent=concepts[3])


def test_corrections_of_headings_pass_to_the_vocabulary_and_back(
    workspace, write, vocabulary, cypher
):
    rows = "".join(f"{n},Trial {n},{heading}\n" for n, heading in enumerate(HEADINGS))
    import_files(workspace, [write("trials.csv", "id,title,subjects\n" + rows)])
    correct_four(workspace, HEADINGS, "0")
    keys, thesaurus = list(list_corrections(workspace)["key"]), vocabulary(HEADINGS)
    for change, prefix in ((import_files, EX), (remove_files, "subjects?")):
        change(workspace, [thesaurus])
        assert names(workspace) == ["Diet", "Renamed", "Stroke"]
        [tag] = cypher(TAGS)
        assert tag["paper"] == "Trial 0" and tag["concept"].startswith(prefix)
        assert cypher("RETURN COUNT { ()-[:HAS_SUBJECT]->({name: 'Stroke'}) } AS n") == [{"n": 2}]
        assert cypher("MATCH (c)-[:CHILD_OF]->() RETURN c.name AS name") == [{"name": "Diet"}]
        assert statuses(workspace) == ["applies"] * 5
    for key in keys:
        undo_correction(workspace, key)
    assert list(export_concepts(workspace)["papers"]) == [1] * 5


def test_corrections_of_mined_terms_pass_to_the_vocabulary(mined, vocabulary, cypher, cli):
    correct_four(mined, TERMS, "p0")
    thesaurus = vocabulary([term.title() for term in TERMS] + ["Estuary"])
    outcome = cli("run", thesaurus)
    assert names(mined) == ["Estuary", "Harbour Dredging", "Renamed", "Storm Surge"]
    assert {"paper": "Salt marsh at site 0", "concept": f"{EX}4"} in cypher(TAGS)
    assert outcome.code == 0 and statuses(mined) == ["applies"] * 5
    remove_files(mined, [thesaurus])
    run(mined)
    assert set(names(mined)) & {*TERMS, "Renamed"} == {*TERMS[3:], "Renamed"}


def test_only_a_real_vocabulary_replaces_mined_concepts(mined, write, vocabulary, cli):
    run(mined, [write("one.csv", "Title,Year,Subject\nA textbook of coasts,1998,Geography\n")])
    assert {*TERMS, "Geography"} <= set(names(mined))
    told = cli("run", vocabulary(["Estuary", "Geography"])).err
    assert "replaces the" in told and "kg discover --terms" in told
    assert names(mined) == ["Estuary", "Geography"]
    assert cli("discover", "--terms").code == 0 and set(TERMS) <= set(names(mined))


def test_suggestions_follow_corrections_at_once(mined):
    text = ", ".join(TERMS[:4])
    assert set(suggest(mined, text, 4, 0)["name"]) == set(TERMS[:4])
    correct_four(mined, TERMS, "p0")
    found = list(suggest(mined, text, 3, 0)["name"])
    # The last was accepted on a paper that is like this text.
    assert sorted(found) == ["Renamed", "harbour dredging", "storm surge"]


def test_a_correction_waits_for_its_own_paper(workspace, write, vocabulary, cypher, tmp_path):
    table = 'id,title,year,authors\n{},{},2020,"Doe, J"\n'
    first = write("a.csv", table.format(2, "Fasting"))
    import_files(workspace, [first, vocabulary(HEADINGS)])
    correct(workspace, "accept", "Diet", paper="2")
    remove_files(workspace, [first])
    import_files(workspace, [write("b.csv", "id,title\n2,Tolls and traffic\n")])
    assert cypher(TAGS) == []
    assert statuses(workspace) == ["applies to nothing: its paper has been removed"]

    correct(workspace, "reject", "Stroke")
    list_corrections(workspace).to_csv(tmp_path / "list.csv", index=False)
    load_corrections(workspace, tmp_path / "list.csv")
    assert cypher(TAGS) == []

    import_files(workspace, [write("c.csv", table.format(7, "Fasting"))])
    assert cypher(TAGS) == [{"paper": "Fasting", "concept": f"{EX}4"}]


def test_a_correction_without_its_concept_is_marked_and_waits(workspace, vocabulary, write):
    thesaurus = vocabulary(HEADINGS)
    import_files(workspace, [thesaurus, write("other.tsv", f"<{EX}other/1>\tInfarct\n")])
    correct(workspace, "merge", "Infarct", value="Stroke")
    remove_files(workspace, [thesaurus])
    assert names(workspace) == ["Infarct"]
    assert statuses(workspace) == ["applies to nothing: its concept is no longer in the graph"]
    import_files(workspace, [thesaurus])
    assert (names(workspace), statuses(workspace)) == (sorted(HEADINGS), ["applies"])
