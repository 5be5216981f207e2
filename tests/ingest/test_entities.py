"""Which names are one author, institution or venue, and how a person overrules that."""

import pytest

from kg.api.importing import import_files, remove_files
from kg.graph.lookup import find_named
from kg.ingest.entities import resolving


def by(id, *names, place=None, country="", title="Kelp", **fields):
    places = [{"name": place, "country": country}] if place else []
    people = [{"name": name, "institutions": places} for name in names]
    return {"id": id, "title": f"{title} {id}", "authors": people, **fields}


@pytest.fixture
def works(cypher):
    """The papers of each node of a kind whose name contains a text."""

    def of(label, text=""):
        rows = cypher(
            f"MATCH (n:{label})-[:WROTE|WRITTEN_AT|PUBLISHED_IN]-(p:Paper) "
            "WHERE n.name CONTAINS $part WITH n, p ORDER BY p.id "
            "RETURN n.id AS id, collect(p.id) AS papers",
            part=text,
        )
        return sorted("".join(row["papers"]) for row in rows)

    return of


@pytest.fixture(params=["whole", "in parts"])
def any_size(request, monkeypatch):
    if request.param == "in parts":
        monkeypatch.setattr(resolving, "MOST_AT_ONCE", 1)


@pytest.mark.parametrize("slip", ["Rookwood', Alma", "Rookwood, Alma."])
def test_a_stray_mark_does_not_make_a_name_the_fullest(workspace, jsonl, cypher, slip):
    records = [by("a", slip), by("b", "Rookwood, Alma"), by("c", "Rookwood, A.")]
    for record in records:
        record["authors"][0]["orcid"] = "0000-0002-1825-0097"
    import_files(workspace, [jsonl("p.jsonl", *records)])
    assert cypher("MATCH (a:Author) RETURN a.name AS name") == [{"name": "Rookwood, Alma"}]


def test_namesakes_are_parted_and_spellings_joined(workspace, jsonl, works, cypher):
    records = [
        by(
            "a",
            "Wang, Wei",
            place="University of Toronto",
            country="CA",
            title="Insulin",
            year=1985,
        ),
        by("b", "Wang, Wei", place="Tsinghua University", country="CN", title="Wind", year=2020),
        by(
            "c",
            "Wei Wang",
            "Ann Rookwood",
            place="Tsinghua Univ",
            country="CN",
            title="Wind",
            year=2021,
        ),
        by(
            "d",
            "Rookwood, A.",
            "Wang W.",
            place="Tsinghua Univ",
            country="CN",
            title="Wind",
            year=2021,
        ),
        by("e", "Rookwood, Alma", place="Tsinghua Univ", country="CN"),
    ]
    records[2]["venue"] = records[3]["venue"] = "Wind Notes"
    import_files(workspace, [jsonl("p.jsonl", *records)])
    assert works("Author", "Wang") == ["a", "bcd"]
    assert works("Author", "Rookwood") == ["cd", "e"]
    assert works("Institution", "Tsinghua University") == ["bcde"]
    entries = cypher(
        "MATCH (a:Author) WHERE a.name CONTAINS 'Wang' RETURN a.institution AS at ORDER BY at"
    )
    assert entries == [{"at": "Tsinghua University"}, {"at": "University of Toronto"}]


def test_a_merged_paper_shows_that_an_author_is_one_person(workspace, text_file, works):
    scopus = 'Author full names,Title,DOI,EID\n"Rook, Ann (57000000001)",Kelp,10.1234/k,2-s2.0-1'
    wos = "AF\tTI\tDI\tUT\nRook, Ann\tKelp\t10.1234/k\tWOS:1\nRook, Ann\tTides\t\tWOS:2"
    import_files(workspace, [text_file("a.csv", scopus), text_file("b.tsv", wos)])
    assert works("Author") == ["2-s2.0-1WOS:2"]


def test_different_orcids_are_different_people(workspace, jsonl, works):
    records = [by(id, "Ann Rookwood", "Bo Wrenfield", place="Sandby College") for id in "ab"]
    for digit, record in enumerate(records):
        record["authors"][0]["orcid"] = f"0000-0000-0000-000{digit}"
    import_files(workspace, [jsonl("p.jsonl", *records)])
    assert (works("Author", "Rookwood"), works("Author", "Wrenfield")) == (["a", "b"], ["ab"])


def test_corrections_hold_through_imports_and_can_be_undone(
    workspace, jsonl, cli, works, snapshot, any_size
):
    records = [
        by("a", "Ann Rookwood", place="Univ Sandby", venue="Sea Notes"),
        by("b", "Ann Rookwood", place="University of Sandby", venue="The Sea Notes"),
        by("c", "Ann Tidewell", place="Sandby Academy", venue="Shore Letters"),
    ]
    first = jsonl("p.jsonl", *records)
    import_files(workspace, [first])
    before = snapshot()
    for arguments in (
        ("split", "Ann Rookwood", "--paper", "a"),
        ("merge", "Ann Tidewell", "name:ann rookwood", "--kind", "author"),
        ("split", "Univ Sandby", "--kind", "institution"),
        ("merge", "Sandby Academy", "University of Sandby", "--kind", "institution"),
        ("merge", "Shore Letters", "Sea Notes", "--kind", "venue"),
        ("rename", "Sea Notes", "Sea and Shore", "--kind", "venue"),
    ):
        outcome = cli("correct", *arguments)
        assert outcome.code == 0, outcome.err

    def check():
        assert sorted(map(len, works("Author"))) == [1, 2] and "ab" not in works("Author")
        assert works("Institution") == ["a", "bc"] and works("Venue", "Sea and Shore") == ["abc"]

    check()
    remove_files(workspace, [first])
    import_files(workspace, [first])
    check()
    for row in cli("correct", "list", "--format", "json").rows:
        assert cli("correct", "undo", row["key"]).code == 0
    assert snapshot() == before


def test_papers_are_merged_and_split(workspace, jsonl, cli, cypher):
    def papers():
        return [row["id"] for row in cypher("MATCH (p:Paper) RETURN p.id AS id ORDER BY id")]

    twins = [{"id": id, "doi": "10.1234/k", "title": "Kelp beds"} for id in "ab"]
    files = [jsonl("1.jsonl", twins[0], by("c", title="A preprint")), jsonl("2.jsonl", twins[1])]
    import_files(workspace, files)
    assert papers() == ["a", "c"]
    assert cli("correct", "split", "b", "--kind", "paper").code == 0
    assert cli("correct", "merge", "c", "a", "--kind", "paper").code == 0
    assert papers() == ["a", "b"]
    remove_files(workspace, files[1:])
    import_files(workspace, files)
    assert papers() == ["a", "b"]
    remove_files(workspace, files[:1])
    again = jsonl("3.jsonl", twins[0] | {"id": "x"}, by("c", title="A preprint"))
    import_files(workspace, [again])
    assert papers() == ["b", "x"]
    assert cypher("MATCH (p:Paper) WHERE 'c' IN p.aliases RETURN p.id AS id") == [{"id": "x"}]
    for row in cli("correct", "list", "--format", "json").rows:
        assert row["status"] == "applies" and cli("correct", "undo", row["key"]).code == 0
    assert len(papers()) == 2 and "c" in papers()
    assert "nothing to split" in cli("correct", "split", "c", "--kind", "paper").err


def test_a_vosviewer_thesaurus_and_the_list_that_it_makes(
    workspace, jsonl, text_file, cli, works, cypher
):
    table = (
        "Title,Authors,Subjects\nA,Rookwood A,kelps\nB,Tidewell A,seaweed;study\nC,Tidwell A,wrack"
    )
    import_files(workspace, [text_file("p.csv", table)])
    rows = (
        "label\treplace by",
        "kelps\talgae",
        "seaweed\talgae",
        "study\t",
        "absent\tx",
        "tidwell, a.\ttidewell a",
        "rookwood a\ttidewell a",
    )
    outcome = cli("correct", "load", text_file("thesaurus.txt", "\n".join(rows)))
    assert "recorded: 5" in outcome.out and "'absent'" in outcome.err
    assert [
        row["name"] for row in cypher("MATCH (c:Concept) RETURN c.name AS name ORDER BY name")
    ] == ["algae", "wrack"]
    assert len(works("Author")) == 1
    listed = cli("correct", "list", "--format", "tsv").out
    for row in cli("correct", "list", "--format", "json").rows:
        cli("correct", "undo", row["key"])
    assert len(works("Author")) == 3
    assert cli("correct", "load", text_file("list.tsv", listed)).code == 0
    assert len(works("Author")) == 1


def test_a_large_graph_is_joined_as_a_small_one_is(workspace, jsonl, snapshot, works, monkeypatch):
    team = ("Ann Rookwood", "Wang, Y.", "Wang, Y.")
    records = [
        by("a", *team, place="Univ Sandby", country="NO", venue="Sea Notes"),
        by("b", "Wang, Wei", place="Northern University", country="US", year=1985),
        by("c", "Bo Wrenfield", venue="The Sea Notes"),
        by("d", "Rookwood, A.", place="University of Sandby", country="NO", venue="Sea Notes"),
        by("e", "Wang, Wei", place="Northern University", country="CN", title="Wind", year=2020),
        by("f", "Bo Tidewell"),
        by("g", "Rookwood-Vale, Ann", place="Sandby University", country="NO"),
    ]
    for record in records[2], records[5]:
        record["authors"][0] |= {"id": record["id"], "orcid": "0000-0000-0000-0001"}
    files = [jsonl("1.jsonl", *records[:3]), jsonl("2.jsonl", *records[3:])]
    import_files(workspace, files)
    whole = snapshot()
    assert works("Author") == ["a", "a", "adg", "b", "cf", "e"]
    remove_files(workspace, files)
    monkeypatch.setattr(resolving, "MOST_AT_ONCE", 1)
    for file in files:
        import_files(workspace, [file])
    assert snapshot() == whole


def test_an_institution_is_found_under_its_full_name(workspace, jsonl, cli):
    records = [
        by("a", "Ann Rookwood", place="Univ Sandby"),
        by("b", "Bo Wrenfield", place="Sandby Inst Technol"),
    ]
    import_files(workspace, [jsonl("p.jsonl", *records)])
    for name in ("The University of Sandby", "Sandby University", "Universidad de Sandby"):
        assert find_named(workspace.graph, "institution", name).name == "Univ Sandby"
        rows = cli("leaders", "--kind", "authors", "--institution", name, "--format", "json").rows
        assert [row["name"] for row in rows] == ["Ann Rookwood"]
