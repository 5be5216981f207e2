import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.importers.records import Author, Paper, Subject
from kg.ingest import keys
from kg.ingest.duplicates import keys_of
from kg.ingest.identity import Groups, IdMaker
from kg.ingest.source_records import SourceRecord


def paper(title="Soil and water", year=2020, author="Doe, Jane", page="", abstract="", **ids):
    authors = (Author(author),) if author else ()
    return Paper(ids, title, abstract, year, page=page, authors=authors)


def grouped(*papers):
    groups = Groups()
    for number, record in enumerate(papers):
        groups.add(SourceRecord(number, number, record))
    return groups.changed()


@pytest.mark.parametrize(
    "other",
    [
        paper(wos="W1"),
        paper(wos="W1", title="SOIL AND WATER.", author="Doe J."),
        paper(wos="W1", author="Jane Doé"),
        paper(wos="W1", author="Doe JA"),
        paper(wos="W1", author="Doe, Jane, 1950-"),
        paper(wos="W1", title="Another title", doi="doi:10.1/a"),
        paper(eid="E2", year=2021, doi="doi:10.1/a"),
    ],
)
def test_one_paper_in_two_exports(other):
    [group] = grouped(paper(eid="E1", doi="doi:10.1/a"), other)
    assert group.id == "E1"


@pytest.mark.parametrize(
    "one, other",
    [
        (paper(id="1"), paper(id="2")),
        (paper(pmid="1", doi="doi:10.1/a"), paper(pmid="2", doi="doi:10.1/a")),
        (paper(eid="1", doi="doi:10.1/a"), paper(eid="2", doi="doi:10.1/a", title="Fuel taxes")),
        (paper(eid="E", doi="doi:10.1/a"), paper(wos="W", doi="doi:10.1/b")),
        (paper(eid="E"), paper(wos="W", year=2021)),
        (paper(eid="E"), paper(wos="W", author="Doe, Rick")),
        (paper(eid="E", page="1"), paper(wos="W", page="90")),
        (paper(eid="E", author=""), paper(wos="W", author="")),
        (paper(eid="E", year=None), paper(wos="W", year=None)),
        (paper(eid="E", title=""), paper(wos="W", title="")),
        (paper(eid="E", title="Editorial"), paper(wos="W", title="Editorial")),
        (
            paper(eid="E", title="Letter to the Editor"),
            paper(wos="W", title="Letter to the editor"),
        ),
        (paper(eid="E", title="Learning C++"), paper(wos="W", title="Learning C#")),
    ],
)
def test_papers_that_stay_apart(one, other):
    assert len(grouped(one, other)) == 2


def test_a_record_without_that_kind_of_id_does_not_bridge_two_papers():
    assert len(grouped(paper(id="1"), paper(wos="W"), paper(id="2"))) == 2
    assert len(grouped(paper(id="1"), paper(id="2"), paper(wos="W"))) == 2


def test_a_thin_record_erases_nothing_and_a_later_one_corrects():
    thin = paper(id="1", title="Soils and water", author="")
    [group] = grouped(paper(id="1", abstract="Long."), thin)
    assert (group.paper.title, group.paper.abstract) == ("Soils and water", "Long.")
    assert group.paper.authors == (Author("Doe, Jane"),)


ids = st.dictionaries(st.sampled_from(["doi", "eid", "wos"]), st.sampled_from("123"), min_size=1)


@given(st.lists(ids, max_size=8), st.randoms())
def test_shared_ids_make_the_same_papers_in_any_order(id_maps, random):
    papers = [Paper({kind: kind + id for kind, id in each.items()}) for each in id_maps]
    found = {frozenset(group.ids) for group in grouped(*papers)}
    assert sum(map(len, found)) == len({id for each in papers for id in each.ids.values()})
    assert all(any(set(each.ids.values()) <= group for group in found) for each in papers)
    random.shuffle(papers)
    assert {frozenset(group.ids) for group in grouped(*papers)} == found


def test_records_without_ids_keep_their_ids_when_subjects_are_added():
    bare, indexed = Paper(title="Soil"), Paper(title="Soil", subjects=(Subject("s"),))
    assert IdMaker().identified(bare).ids == IdMaker().identified(indexed).ids
    one_file = IdMaker()
    assert one_file.identified(bare).ids != one_file.identified(indexed).ids


@pytest.mark.parametrize(
    "spellings",
    [
        ["Doe, Jane", "Jane Doe", "JANE DOE"],
        ["Doe, J.A.", "Doe J.A.", "Doe JA", "J.A.Doe", "Doe, JA", "J. A. Doe", "Doe J. A."],
        ["van der Berg, Jan", "Jan van der Berg"],
    ],
)
def test_spellings_of_one_name(spellings):
    assert len({keys.person_key(name) for name in spellings}) == 1


def test_namesakes_with_other_full_names_stay_apart():
    names = ["Doe, Jane", "Doe, John", "Doe, J.", "王伟", "王薇", "Doe, Jane, 1950-"]
    assert len({keys.person_key(name) for name in names}) == len(names)


@given(st.text(), st.text())
def test_keys_are_short_for_any_text(name, title):
    assert len(keys.person_key(name * 50)) <= 200
    found = keys_of(paper(title * 50, author=name * 50, page=title * 50))
    assert all(len(key) <= 60 for key in found.values())
