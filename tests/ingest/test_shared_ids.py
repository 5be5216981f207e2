"""Different works stay apart whatever id they share, and a file that is imported again updates."""

import itertools
from unittest.mock import patch

import pytest

from kg.api.importing import import_files, remove_files
from kg.importers.records import Author, Paper, Venue
from kg.ingest import identity
from kg.ingest.identity import Groups
from kg.ingest.source_records import SourceRecord

DOI = "doi:10.5555/1"
A = 'id,title,year,authors\n1,Clay,1999,"Doe, Jane"\n2,Tidal barrages,2020,"Roe, Ann"\n'
B = (
    "id,title,year,authors,references\n"
    '1,Frost heave in clay under roads,2021,"Bat, Erdene",\n'
    '2,Tolls and traffic,2015,"Poe, Ed",\n3,Pricing bridges,2018,"Moe, Al",2\n'
)


def paper(title, author="Doe, Jane", year=2020, ids=None, **fields):
    authors = (Author(author),) if author else ()
    return Paper(ids or {"doi": DOI}, title, year=year, authors=authors, **fields)


def row(title, author="Doe, Jane", year=2020, id="1", **fields):
    return paper(title, author, year, {"id": id}, **fields)


def papers_of(records, one_file=False):
    groups = Groups()
    for number, record in enumerate(records, 1):
        groups.add(
            SourceRecord(1, 1, record, number) if one_file else SourceRecord(number, number, record)
        )
    return groups.changed()


@pytest.fixture
def titles(cypher):
    return lambda: sorted(row["t"] for row in cypher("MATCH (p:Paper) RETURN p.title AS t"))


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "one, other",
    [
        (paper("Dune grasses"), paper("Harbour silt", "Holt, Per")),
        (paper("Dune grasses", page="11"), paper("Harbour silt", page="87")),
        (paper("Dune grasses", type="chapter"), paper("Harbour silt", type="chapter")),
        (paper("Introduction"), paper("Introduction", "Holt, Per")),
        (paper("The dunes, part I", page="1"), paper("The dunes, part II", page="30")),
        (row("Dune grasses", ""), row("Harbour silt", "")),
        (row("Dune grasses", "", id="S1"), row("Harbour silt", "", id="S1")),
        (row("Wind farms and bats", ""), row("Wind farms and seals", "")),
        (row("Survey 1", ""), row("Survey 2", "")),
        (row("Clay", year=1999), row("Frost heave in clay", "Bat, Erdene")),
        (row("Salt marshes", id="Doe2020"), row("Tiny robots", "Doe, Min", id="Doe2020")),
        (row("Salt marshes", id="Doe2020"), row("Tiny robots", id="Doe2020")),
        (row("Salt marshes", venue=Venue("Coasts")), row("Robots", venue=Venue("Gears"))),
        (paper("Dunes", "", ids={"marc": "marc:1"}), paper("Silt", "", ids={"marc": "marc:1"})),
    ],
)
def test_different_works_with_one_id_stay_apart(one, other, order):
    first, second = papers_of([one, other][::order])
    assert first.ids.isdisjoint(second.ids)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "one, other",
    [
        (paper("Dune grasses"), paper("Dünengräser", "Doe J.", 2021)),
        (paper("Dune grasses", "Wang, Lei"), paper("沙丘草", "王磊")),
        (paper("Dune grasses", "Müller, K"), paper("Gräser der Dünen", "Karl Mueller")),
        (paper("Dune grasses", page="e1001"), paper("DUNE GRASSES.", "The Dune Group", page="")),
        (paper("Dune grasses", ""), paper("Les herbes des dunes", "")),
        (row("Dune grasses"), row("Dünengräser")),
        (row("Dune grases", ""), row("Dune grasses", "")),
        (row("Dune grasses", ""), row("Dune grasses: a survey of forty beaches", "")),
        (row("Dune grasses", year=2002), row("Dune grasses")),
    ],
)
def test_a_corrected_or_translated_record_merges(one, other, order):
    assert len(papers_of([one, other][::order])) == 1


def test_the_chapters_of_a_monograph_in_one_file_stay_apart():
    chapters = [paper("Dune grasses"), paper("Harbour silt"), paper("Dune grasses")]
    assert len(papers_of(chapters, one_file=True)) == 2


@pytest.mark.parametrize(
    "record", [lambda n: row("Annual survey", id=f"r{n}"), lambda n: row(f"Survey {n}", id="none")]
)
def test_namesakes_are_not_compared_in_pairs(record, monkeypatch):
    monkeypatch.setattr(identity, "MOST_COMPARED", 2)
    with (
        patch.object(identity, "why_apart", wraps=identity.why_apart) as by_title,
        patch.object(identity, "_fit", wraps=identity._fit) as by_id,
    ):
        assert len(papers_of(map(record, [*range(300), 299]), one_file=True)) == 300
    assert by_title.call_count + by_id.call_count < 300 * 5


def test_chapters_keep_their_books_doi_and_the_summary_says_so(workspace, cli, cypher, text_file):
    chapter = "TY  - CHAP\nTI  - {}\nAU  - {}\nPY  - 2016\nDO  - 10.5555/1\nER  - \n"
    book = text_file(
        "b.ris", chapter.format("Sheep", "Garth, U") + chapter.format("Bog", "Holt, P")
    )
    first = cli("import", book, "--format", "json")
    assert first.rows[0]["new"] == 2 and f"of their own: 1. One such id is {DOI}" in first.err
    assert cli("import", book, "--format", "json").rows[0]["unchanged"] == 2
    assert cypher("MATCH (p:Paper) RETURN p.doi AS doi") == [{"doi": "10.5555/1"}] * 2


@pytest.mark.parametrize("order", [1, -1])
def test_a_local_id_resolves_in_its_own_file(workspace, text_file, cypher, titles, order):
    files = [text_file("a.csv", A), text_file("b.csv", B)]
    cited = "MATCH (p)-[:CITES]->(q) RETURN p.title AS p, q.title AS q"
    for path in files[::order] * 2:
        import_files(workspace, [path])
    assert len(titles()) == 5
    assert cypher(cited) == [{"p": "Pricing bridges", "q": "Tolls and traffic"}]
    remove_files(workspace, files[:1])
    assert list(import_files(workspace, files)["new"]) == [2, 0]
    assert cypher(cited) == [{"p": "Pricing bridges", "q": "Tolls and traffic"}]


def test_json_lines_with_one_id_stay_apart(workspace, jsonl, titles):
    files = [jsonl(f"{title}.jsonl", {"id": "1", "title": title}) for title in ("Clay", "Tolls")]
    import_files(workspace, files)
    assert titles() == ["Clay", "Tolls"]


@pytest.mark.parametrize("order", list(itertools.permutations(range(4)))[::5])
def test_annotations_go_to_the_table_beside_them(workspace, text_file, cypher, order):
    files = [
        text_file(f"{field}-{name}.csv", text)
        for field in ("clay", "tolls")
        for name, text in [
            ("paper", f"paper_id,title\n1,On {field}\n"),
            ("annotation", f"paper_id,subject\n1,{field}\n"),
        ]
    ]
    for place in order:
        import_files(workspace, [files[place]])
    found = cypher("MATCH (p)-[:HAS_SUBJECT]->(c) RETURN [p.title, c.name] AS pair ORDER BY pair")
    assert [row["pair"] for row in found] == [["On clay", "clay"], ["On tolls", "tolls"]]


LIST = "Title,Year,Abstract\nClay in boreal bogs,2019,We weigh the clay.\nTolls,2020,We count.\n"


@pytest.mark.parametrize(
    "old, new",
    [
        ("the clay.", "the clay twice."),
        ("boreal", "Boreal peat"),
        ("2019", "2018"),
        ("Clay in boreal bogs", "Ton in Mooren"),
    ],
)
def test_an_edited_row_without_an_id_updates_its_paper(workspace, text_file, cypher, old, new):
    read = "MATCH (p:Paper) RETURN p.id AS id, p.title + p.year + p.abstract AS text ORDER BY id"
    import_files(workspace, [text_file("list.csv", LIST)])
    before = cypher(read)
    edited = text_file("list.csv", LIST.replace(old, new))
    [summary] = import_files(workspace, [edited]).to_dict("records")
    assert (summary["new"], summary["updated"], summary["unchanged"]) == (0, 1, 1)
    assert cypher(read) == [row | {"text": row["text"].replace(old, new)} for row in before]
    assert list(import_files(workspace, [edited])["unchanged"]) == [2]


def test_a_file_read_with_other_columns_replaces_itself(workspace, text_file, cypher):
    path = text_file("t.csv", "Title,Name,Key,Notes\nx,Clay,k1,Heavy.\ny,Tolls,k2,Dear.\n")
    read = "MATCH (p:Paper) RETURN [p.title, p.abstract] AS fields ORDER BY p.title"
    for columns, first in [
        ({"abstract": "Notes"}, ["x", "Heavy."]),
        ({"title": "Name"}, ["Clay", None]),
        ({"title": "Name", "id": "Key"}, ["Clay", None]),
        ({}, ["x", None]),
    ]:
        import_files(workspace, [path], columns=columns)
        rows = cypher(read)
        assert (len(rows), rows[0]["fields"]) == (2, first)


@pytest.mark.parametrize(
    "old, new",
    [
        (A, B),
        (
            "Title,Year\nAnnual survey,2019\nClay,2019\n",
            "Title,Year\nAnnual survey,2020\nSilt,2019\n",
        ),
    ],
)
def test_a_new_export_under_an_old_name_keeps_both(workspace, text_file, titles, old, new):
    for text in (old, new, old):
        import_files(workspace, [text_file("export.csv", text)])
    assert len(titles()) == old.count("\n") + new.count("\n") - 2


def test_renumbered_rows_stay_the_papers_that_they_were(workspace, text_file, cypher):
    header = "id,title,references\n"
    import_files(workspace, [text_file("t.csv", header + "1,Clay,\n2,Tolls,1\n")])
    import_files(workspace, [text_file("t.csv", header + "1,Bogs,\n2,Clay,\n3,Tolls,2\n")])
    rows = cypher("MATCH (p:Paper) RETURN p.title AS t, p.id AS id, [(p)-->(q:Paper) | q.id] AS q")
    found = {row["t"]: (row["id"], row["q"]) for row in rows}
    assert (len(rows), found["Clay"], found["Tolls"]) == (3, ("1", []), ("2", ["1"]))
