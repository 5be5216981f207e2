"""Which spellings are one person, institution or venue. None of this needs a database."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.importers.records import Author, Institution, Paper, Venue
from kg.ingest.entities.authors import resolve_authors
from kg.ingest.entities.institutions import resolve_institutions
from kg.ingest.entities.mentions import read_mentions
from kg.ingest.entities.overrides import Overrides
from kg.ingest.entities.tally import Tally
from kg.ingest.entities.venues import resolve_venues
from kg.ingest.identity import Group
from kg.ingest.source_records import SourceRecord
from kg.text.capitals import without_capitals

SANDBY = (Institution("Univ Sandby", country="NO"),)
TEAM = ("Wrenfield, Bo", "Tidewell, Cora")


def place(text):
    """Read "name|country|city"."""
    name, country, city = [*text.split("|"), "", ""][:3]
    return Institution(name, country=country or "NO", city=city or "Sandby")


def institutions(*texts, **fields):
    nodes = resolve_institutions(
        Tally(Paper(institutions=(place(text),), **fields) for text in texts), Overrides()
    )
    return [nodes[place(text)] for text in texts]


def people(papers):
    groups = [Group(f"p{n}", [SourceRecord(0, 0, paper)]) for n, paper in enumerate(papers)]
    mentions = read_mentions(groups, resolve_institutions(Tally(papers), Overrides()))
    found = resolve_authors(mentions, Overrides())
    return {
        tuple(mentions[item].paper for item in person.mentions): person
        for person in found
        if mentions[person.mentions[0]].position == 0
    }


def paper(name, *others, id="", at=SANDBY):
    first = Author(name, id, institutions=at)
    return Paper(authors=(first, *(Author(other, institutions=at) for other in others)))


def venues(*spellings):
    own = [Venue(each) if isinstance(each, str) else each for each in spellings]
    nodes = resolve_venues(Counter(own), Overrides())
    return [nodes[venue] for venue in own]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Marlow-Quintana, Ignacio", "Ignacio Marlow-Quintana, Jose"),
        ("Ferrando Olmedo, Pilar", "Ferrando, Pilar"),
        ("van der Kelp, Joost", "Joost Van Der Kelp"),
        ("Rookwood, Annika", "Annika, Rookwood"),
        ("Vasilyev, Aleksey", "Vassiliev, Alexey"),
        ("Соколов, Иван", "Sokolov, Ivan"),
        ("Kılınç, Merve", "Kilinc, Merve"),
        ("Grünwald, Jörg", "Gruenwald, Joerg"),
        ("Rookwood, Annika", "Rokwood, Annika"),
        ("Rookwood, Benjamin", "Rookwood, Ben"),
        ("Zhou, Haibo", "Haibo, Zhou"),
    ],
)
def test_variants_of_a_name_are_joined_when_the_rest_agrees(one, other):
    assert [*people([paper(one, *TEAM), paper(other, *TEAM)])] == [(0, 1)]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ferrando, Maria", "Ferrando, Mario"),
        ("Rookwood, Paul", "Rookwood, Paula"),
        ("Wang, Xiaoli", "Wang, Xiaolin"),
        ("Zhang, Wei", "Zhong, Wei"),
        ("Ferrando Olmedo, Pilar", "Ferrando Olmedo, Jaime"),
        ("Ferrando Olmedo, Pilar", "Ferrando Vidal, Pilar"),
    ],
)
def test_colleagues_with_like_names_stay_apart(one, other):
    assert [*people([paper(one, *TEAM), paper(other, *TEAM)])] == [(0,), (1,)]


def test_a_variant_without_evidence_is_only_a_doubt():
    elsewhere = (Institution("Tide Coll", country="PE"),)
    found = people([paper("Ferrando Olmedo, Pilar"), paper("Ferrando, Pilar", at=elsewhere)])
    assert sum(bool(person.doubt) for person in found.values()) == 1 and len(found) == 2


def test_two_names_on_one_paper_are_two_people():
    papers = [paper("Ferrando, Pilar", "Ferrando Olmedo, Pilar", *TEAM)] * 2
    assert [person.name for person in people(papers).values()] == ["Ferrando, Pilar"]


@pytest.mark.parametrize("prefix", ["", "scopus:", "https://openalex.org/A"])
def test_one_person_with_many_ids_is_one(prefix):
    papers = [paper("Rookwood, Annika", TEAM[n % 2], id=f"{prefix}{n}") for n in range(6)]
    namesake = paper("Rookwood, A.", id=f"{prefix}9", at=(Institution("Tide Coll", country="PE"),))
    assert [*people([*papers, namesake])] == [(0, 1, 2, 3, 4, 5), (6,)]


def test_a_stray_row_renames_nobody():
    names = ["Rook, Ann"] * 4 + ["Featherstonehaugh, Maximilian", "Rook-Featherstonehaugh, Ann"]
    found = people([paper(name, id="7") for name in names])
    assert {papers: person.name for papers, person in found.items()} == {
        (0, 1, 2, 3, 5): "Rook, Ann",
        (4,): "Featherstonehaugh, Maximilian",
    }


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Univ. of Sandby", "The University of Sandby"),
        ("Sandby Inst Technol", "Sandby Institute of Technology"),
        ("UC Sandby", "University of California at Sandby"),
        ("Sandby University", "University of Sandby"),
        ("Università degli Studi di Sandby", "Univ Sandby"),
        ("Universidade Federal de Sandby", "Federal University of Sandby"),
        ("Univ Göttingen", "Univ Goettingen"),
        ("Sandby University School of Medicine", "Sandby Univ"),
        ("Dept. of Biology Sandby University", "Sandby University"),
        (
            "Univ Tidemouth Kelp Sch Econ & Polit Sci",
            "Kelp School of Economics and Political Science",
        ),
        ("NKRC", "National Kelp Research Council"),
        ("Sandby Univ Technol SUT", "Sandby University of Technology"),
        ("Natl Kelp Res Council NKRC", "National Kelp Research Council (NKRC)"),
        ("Wrenfield Univ", "Wrenfield Univ Sandby"),
        ("Univ Sandby|GB", "Univ Sandby|UY"),
        ("Kelp Works|US", "Kelp Works Inc.|CN"),
    ],
)
def test_the_spellings_of_an_institution_are_joined(one, other):
    assert len({node["id"] for node in institutions(one, other)}) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Sandby State University", "Sandby University"),
        ("Sandby Med Univ", "Sandby Univ"),
        ("City Univ Sandby", "Univ Sandby"),
        ("Univ Kelp Acad Sci", "Kelp Acad Sci"),
        ("Univ Wrenfield", "Wrenfield Univ||Tidemouth"),
        ("Univ Sand", "University of Sandby"),
        ("Northern University|US", "Northern University|CN"),
    ],
)
def test_like_institutions_stay_apart(one, other):
    assert len({node["id"] for node in institutions(*[one, other] * 3)}) == 2


def test_the_city_tells_the_campuses_of_one_name_apart():
    names = ["Kelp Inst Technol Sandby", "Kelp Inst Technol Tidemouth||Tidemouth"]
    bare = ["Kelp Inst Technol", "Kelp Inst Technol||Tidemouth"]
    ids = [node["id"] for node in institutions(*names, *bare)]
    assert ids[:2] == ids[2:] and ids[0] != ids[1]


def test_the_fullest_name_is_shown():
    names = ["Univ Sandby"] * 3 + ["Sandby University School of Law", "University of Sandby"]
    assert {node["name"] for node in institutions(*names)} == {"University of Sandby"}


def test_a_vendors_unified_names_join_and_name():
    unified = ("Kelp University System", "University of Sandby", "Tide Polytechnic")
    both = (place("Univ Sandby"), place("Tide Polytech"), place("Wrack Ltd"))
    papers = [
        Paper(institutions=both, unified_institutions=unified),
        Paper(institutions=(place("Hochschule Flut"),), unified_institutions=unified[2:]),
    ]
    nodes = resolve_institutions(Tally(papers), Overrides())
    assert {spelling.name: node["name"] for spelling, node in nodes.items()} == {
        "Univ Sandby": "University of Sandby",
        "Tide Polytech": "Tide Polytechnic",
        "Hochschule Flut": "Tide Polytechnic",
        "Wrack Ltd": "Wrack Ltd",
    }


def test_a_conference_series_is_one_venue():
    found = venues(
        "2016 IEEE 5TH INTERNATIONAL CONFERENCE ON KELP FARMING (ICKF)",
        "2017 IEEE INTERNATIONAL CONFERENCE ON KELP FARMING (ICKF 2017), VOLS 1-3",
        "Proceedings of the Twenty-First International Conference on Kelp Farming",
        "ICKF '20: Proceedings of the 2020 Conference on Kelp Farming",
        "Proceedings - 2021 International Conference on Kelp and Wrack Farming, ICKF 2021",
        Venue("XII International Conference on Kelp Farming", id="v12"),
        Venue("XIII International Conference on Kelp Farming", id="v13"),
        "ICKF 2023",
    )
    [name] = {node["name"] for node in found}
    assert "Conference on Kelp Farming" in name and not any(map(str.isdigit, name))


@pytest.mark.parametrize(
    ("one", "other", "is_one"),
    [
        ("KELP", "Kelp (Switzerland)", True),
        ("KELP-BASEL", "Kelp (Basel, Switzerland)", True),
        ("WRACK-AN INTERNATIONAL JOURNAL", "Wrack", True),
        ("J Kelp Res", "Journal of Kelp Research", True),
        ("Kelp (Spain)", "Kelp (United States)", False),
        ("Kelp (Engineering Edition)", "Kelp", False),
        ("Kelp: Sensors", "Kelp", False),
        ("Kelp Policy", "Kelpie Policy", False),
        (Venue("2019 IEEE Kelp", kind="conference"), "Kelp", False),
        ("Conference on Kelp Care (ICKC)", "Conference on Kite Control (ICKC)", False),
        (Venue("Kelp 2000", kind="journal"), Venue("Kelp", kind="journal"), False),
    ],
)
def test_the_spellings_of_a_venue(one, other, is_one):
    assert len({node["id"] for node in venues(one, other)}) == 2 - is_one


@pytest.mark.parametrize(
    "name",
    [
        "IEEE Transactions on Kelp",
        "Journal of the Kelp Society of America",
        "BMC Women's Health",
        "Revista de Algas y Mareas",
        "Symposium on Kelp (ISK)",
        "JAMA",
        "Ecology",
    ],
)
def test_capitals_become_title_case(name):
    assert without_capitals(name.upper()) == name


TEXT = "Univ of Sandby KU Kelp (ABC) 2019 3rd Conference , - Ø 大学 A. Sch"
WORDS = st.sampled_from(TEXT.split())
NAMES = st.lists(st.lists(WORDS, min_size=1, max_size=5).map(" ".join), min_size=1, max_size=6)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(NAMES)
def test_any_names_give_the_same_things_in_any_order(names):
    for resolve in (institutions, venues):
        assert resolve(*names) == resolve(*names[::-1])[::-1]
        assert all(node["name"] for node in resolve(*names))
    assert sum(map(len, people([paper(name) for name in names]))) == len(names)
