from itertools import permutations

import pytest
from msgspec.structs import replace

from kg.api.importing import import_files
from kg.importers.records import Author, Institution, Paper, Venue
from kg.ingest import importing
from kg.ingest.duplicates import doubtful_pairs, why_apart
from kg.ingest.identity import Groups
from kg.ingest.paper_rows import institutions_of
from kg.ingest.source_records import SourceRecord

TITLE = "Haemolytic anaemia in harbour seals after a large oil spill"
SANDBY, NORDBY = Institution("Sandby", country="BR"), Institution("Nordby", country="GB")


def paper(title=TITLE, authors="Rook, Ann B.; Wren, Bo", venue="Marine Medicine", **fields):
    people = tuple(Author(name) for name in authors.split("; ") if name)
    fields = {"year": 2020, "volume": "12", "issue": "3", "page": "44"} | fields
    return Paper(title=title, authors=people, venue=Venue(venue) if venue else None, **fields)


def unplaced(**fields):
    return paper(**{"volume": "", "issue": "", "page": ""} | fields)


def papers_of(records, one_file=False):
    groups = Groups()
    for row, record in records:
        record = replace(record, ids=record.ids or {"kg": f"kg:{row}"})
        groups.add(SourceRecord(1, 1, record, row) if one_file else SourceRecord(row, row, record))
    return [group.paper for group in groups.changed()]


def counts(*records):
    """The numbers of papers that the records make, in every order."""
    return {len(papers_of(order)) for order in permutations(enumerate(records, 1))}


@pytest.mark.parametrize(
    "other",
    [
        paper("Hemolytic anemia in harbor seals after a large oil-spill."),
        paper(TITLE + ": a case-control study"),
        paper("MARINE PROGRESS " + TITLE),
        paper(f"{TITLE}; [Anemia hemolítica en focas tras un derrame de petróleo]"),
        paper("Hämolytische Anämie bei Seehunden nach einer schweren Ölpest"),
        paper(authors="Ann-Britt, Rook; Bo, Wren"),
        paper(authors="Lopez, Rook A.; Wren, B."),
        paper(authors="Wren, B.; Rook, A."),
        paper(authors="Ro?k, A."),
        paper(authors=""),
        paper(year=2021),
        paper(year=None),
        paper(page="1"),
        paper(page="41"),
        paper(volume="12 Suppl 1", page="S44", issue=""),
        unplaced(title=TITLE.replace("seals", "seels")),
        unplaced(year=2019, venue="Mar Med"),
    ],
)
def test_one_work_as_two_databases_have_it(other):
    assert counts(paper(), other) == {1}
    assert counts(paper(ids={"id": "17"}), replace(other, ids={"id": "904"})) == {1}


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        (paper(volume="13"), "the volumes differ"),
        (paper(page="900", issue="9"), "the pages differ"),
        (paper(page="", issue="4"), "the issues differ"),
        (unplaced(year=2019, venue="Meeting on Seals"), "the years differ"),
        (unplaced(venue="Meeting on Seals", type="conference-paper"), "the venues differ"),
        (paper(ids={"doi": "doi:10.1/b"}), "they have different ids"),
        (unplaced(title=TITLE + ": ten years later"), "the titles differ slightly"),
        (paper(TITLE.replace("harbour", "grey")), "the titles differ, on one page"),
        (paper("Erratum: " + TITLE, page="90"), None),
        (paper("Walruses dive deeper in the winter than they do in summer"), None),
        (paper(authors="Lark, Cy"), None),
        (paper(authors="Rook, Dag"), None),
        (paper(year=2023), None),
    ],
)
def test_works_that_stay_apart(other, reason):
    one = paper(ids={"doi": "doi:10.1/a"}, type="article")
    assert counts(one, other) == {2}
    assert why_apart(one, other) == why_apart(other, one) == reason


@pytest.mark.parametrize(
    "titles",
    [
        ("Seals, part I", "Seals, part II"),
        ("Seal counts [Volume 2 of the survey]", "Seal counts [Volume 3 of the survey]"),
        ("Hepatitis B in the seals of the North Sea", "Hepatitis C in the seals of the North Sea"),
    ],
)
def test_the_parts_of_a_series_stay_apart(titles):
    assert counts(*(unplaced(title=title) for title in titles)) == {2}


def test_a_yearly_report_with_a_new_abstract_is_another_work():
    first = unplaced(abstract="We counted nine hundred pups on the outer skerries in June.")
    later = replace(first, year=first.year + 1)
    assert counts(first, later) == {1}
    assert counts(
        first, replace(later, abstract="Storms made flights impossible this season.")
    ) == {2}


def test_a_thin_record_does_not_join_two_works():
    assert counts(paper(), paper(volume="13"), unplaced()) == {2}


def test_a_record_finds_a_paper_by_any_of_its_titles():
    doi = {"doi": "doi:10.1/a"}
    records = paper(ids=doi, abstract="Long."), paper("Focas", ids=doi), paper("Focas", page="")
    assert counts(*records) == {1}


def test_an_original_title_may_have_digits():
    english = "COVID-19 in seals"
    assert counts(
        unplaced(title=english), unplaced(title=f"{english}; [La COVID-19 en focas]")
    ) == {1}


@pytest.mark.parametrize("bracket", ["", "; [Manejo del dolor en las focas de un hospital andino]"])
def test_a_translation_with_the_same_doi_may_have_other_pages(bracket):
    doi = {"doi": "doi:10.1/a"}
    english = paper("The management of pain in the seals of an Andean hospital" + bracket, ids=doi)
    spanish = paper("Manejo del dolor en las focas de un hospital andino", ids=doi, page="00005")
    assert counts(english, spanish) == {1}


@pytest.mark.parametrize("arrangement", ["two files", "one file", "saved over"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_merge_keeps_all_that_any_record_knew(arrangement, order):
    doi = {"doi": "doi:10.1/a"}
    addressed = (
        Author("Rook, Ann", institutions=(SANDBY,)),
        Author("Wren, Bo", "", "0", (NORDBY,)),
    )
    numbered = (Author("Wren B.", "scopus:2"), Author("Rook A.", "scopus:1"), Author("Lark C."))
    groups = Groups()
    for row, authors in enumerate([addressed, numbered][::order], 1):
        file, edition = {"two files": (row, row), "one file": (1, 1)}.get(arrangement, (1, row))
        group, _ = groups.add(SourceRecord(file, edition, Paper(doi, TITLE, authors=authors), row))
    assert {
        Author("Rook, Ann", "scopus:1", institutions=(SANDBY,)),
        Author("Wren, Bo", "scopus:2", "0", (NORDBY,)),
    } <= {*group.paper.authors}


def test_a_merge_keeps_the_address_of_an_author_whom_the_longer_list_lacks():
    one = Paper({"doi": "doi:10.1/a"}, TITLE, authors=(Author("王伟", institutions=(SANDBY,)),))
    [merged] = papers_of(enumerate([one, paper(ids=one.ids)]))
    assert institutions_of(merged) == [SANDBY]


@pytest.mark.parametrize("order", [1, -1])
def test_the_printed_version_gives_the_year(order):
    doi = {"doi": "doi:10.1/a"}
    early = unplaced(year=2019, page="1", abstract="The longer one.", ids={"wos": "W"} | doi)
    [merged] = papers_of(enumerate([early, paper(ids={"eid": "E"} | doi)][::order]))
    assert (merged.year, merged.volume, merged.page) == (2020, "12", "44")


def test_duplicates_are_found_across_batches_and_doubtful_pairs_are_listed(
    workspace, text_file, cypher, monkeypatch
):
    monkeypatch.setattr(importing, "BATCH_WEIGHT", 1)
    table = text_file(
        "search.csv",
        "ID,Title,Authors,Year,Journal,Volume,Pages\n"
        f'1,{TITLE},"Rook, A.",2020,Mar Med,12,44-49\n'
        f'2,{TITLE},"Ann, Rook",2021,Marine Medicine,12,\n'
        f'3,MARINE PROGRESS {TITLE},"Rook A",2020,Marine Medicine,12,44-9\n'
        f'4,{TITLE},"Rook A",2020,Seals,3,7\n'
        f'5,{TITLE.replace("spill", "spil")},"Rook A",2020,Seals,3,\n',
    )
    import_files(workspace, [table])
    papers = cypher("MATCH (p:Paper) RETURN p.id AS id, p.aliases AS aliases ORDER BY id")
    assert papers == [{"id": "1", "aliases": ["2", "3"]}, {"id": "4", "aliases": ["5"]}]
    assert [*doubtful_pairs(workspace.graph)] == [("1", "4", "the volumes differ")]
