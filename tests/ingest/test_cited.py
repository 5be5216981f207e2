"""The matcher of references, which knows no database."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.importers.papers.citations import scopus_references, wos_references
from kg.importers.records import Author, CitedWork, Paper, Venue
from kg.ingest.cited import Work, match

ROOK = "Rook A, 1990, SEA NOTES, V4, P11"
KELP = Paper(
    {"id": "kelp", "doi": "doi:10.1234/a"},
    "Kelp beds, old and new",
    year=1990,
    volume="4",
    page="11",
    venue=Venue("Sea Notes"),
    authors=(Author("Rook, Ann"),),
)


def cited(references, papers=()):
    """Each reference is one paper's whole list."""
    works = [Work.of_paper(paper, paper.ids["id"]) for paper in papers]
    for number, text in enumerate(references):
        [parsed] = (scopus_references if text.endswith(")") else wos_references)(text)
        works.append(Work.of(parsed, [str(number)]))
    return works


@pytest.mark.parametrize(
    "spellings",
    [
        [f"{ROOK}, DOI 10.1234/a", "ROOK A. B., 1990, SEA N, V4, P11", "Rook A, 1990, SEA NOTES"],
        [ROOK, "Rook A., Kelp beds, Sea Notes, 4, pp. 11-19, (1990)"],
        [f"{ROOK}, DOI 10.1234/a", f"{ROOK}, DOI 10.1234/typo"],
        [ROOK, "Bell Rook A, 1990, SEA NOTES, V4, P11", "Bell RA, 1990, SEA NOTES, V4, P11"],
        [ROOK, "Rook A, 1991, SEA NOTES, V4, P11", "Rook A, 1990, SEA NOTES, V40, P11"],
        [f"{ROOK}, DOI 10.1234/a", "Rook A, 1989, SEA NOTES, DOI 10.1234/a"],
        [  # an article number in place of a page
            "Vane T, 2020, J COAST MANAG, V52, DOI 10.1234/v",
            "Vane T., Dunes for sale, Journal of Coastal Management, 52, (2020)",
            "Vane, Tilda, Dunes for Sale, J. Coast. Manag., 52, 3, (2020)",
        ],
        [
            "van der Wren B, 2000, TIDES SHORES COASTAL",
            "VANDERWREN B, 2000, TIDES SHORES, P17",
            "van der Wren B., Tides and Shores: Coastal Life, (2000)",
        ],
        [
            "Tide Core Team, 2014, TIDE LANG ENV",
            "Tide Core Team, 2016, TIDE LANG ENV",
            "[Anonymous], 2015, TIDE LANG ENV",
        ],
    ],
)
def test_spellings_of_one_work_are_joined(spellings):
    assert [len(work.citers) for work in match(cited(spellings))] == [len(spellings)]


@pytest.mark.parametrize(
    "pair",
    [
        (ROOK, "Rook A, 1990, SEA NOTES, V4, P99"),
        (f"{ROOK}, DOI 10.1234/a", "Lark C, 1971, MOOR RES, V9, P80, DOI 10.1234/a"),
        ("Li Y, 2020, WATER, V12, P1, DOI 10.1/a", "Li Y, 2020, WATER, V12, P1, DOI 10.1/b"),
        ("Li Y, 2020, WATER, V12", "Li X, 2020, WATER, V12"),
        ("Li Y., Dams and fish, Water, 12, (2020)", "Li Y., Dams and silt, Water, 12, (2020)"),
        ("Li Y, 2019, P INT C TIDES", "Li Y, 2020, P INT C TIDES"),
        ("Wren B, 2000, TIDES SHORES", "Wren B, 2004, TIDES SHORES, V8, P53, DOI 10.1/a"),
        ("Wren B, 2000, TIDES SHORES", "Lark C, 2000, TIDES SHORES, P30"),
        (
            "Gull P., Harbour statistics, 2019, Ports, 69, (2019)",
            "Gull P., Harbour statistics, 2020, Ports, 70, (2020)",
        ),
    ],
)
def test_different_works_stay_apart(pair):
    assert len({work.id for work in match(cited(pair))}) == 2


def test_a_reference_that_names_no_one_work_is_no_landmark():
    vague = ["[Anonymous], 2010, THESIS", "[Anonymous], 2010, HARBOUR TIMES", "undefined, (2019)"]
    assert not list(match(cited([*vague, "Journal of Tides, (2005)"] * 3)))


def test_a_wrong_doi_keeps_no_reference_from_its_paper():
    moor = Paper({"id": "moor", "doi": "doi:10.1234/m"}, "Moors", authors=(Author("Lark, Cy"),))
    references = [
        f"{ROOK}, DOI 10.1234/m",
        f"{ROOK}, DOI 10.1234/typo",
        "Rook A., Kelp beds, old and new, (1990)",
    ]
    found = match(cited(references, [KELP, moor]))
    assert [(work.paper, len(work.citers)) for work in found] == [("kelp", 3)]


def test_an_id_joins_the_text_that_has_it():
    [work] = match([*cited([ROOK, f"{ROOK}, DOI 10.1234/a"]), Work(["x"], "doi:10.1234/a")])
    assert (work.id, sorted(work.citers), work.shown.year) == ("doi:10.1234/a", [*"01x"], 1990)


_references = st.builds(
    CitedWork,
    doi=st.sampled_from(["", "", "doi:10.1234/a", "doi:10.1234/b"]),
    author=st.sampled_from(["Rook A", "Rook B", "Lark C", ""]),
    year=st.sampled_from([1990, 1991, None]),
    titles=st.sampled_from([(), ("Kelp beds",), ("Kelp beds", "Kelp beds, old and new")]),
    source=st.sampled_from(["", "SEA N", "Sea Notes", "KELP BEDS"]),
    volume=st.sampled_from(["", "4", "5"]),
    page=st.sampled_from(["", "1", "11"]),
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(_references, min_size=5, max_size=25))
def test_the_order_does_not_matter_and_no_reference_counts_twice(texts):
    results = []
    for seed in range(2):
        works = [Work.of(text, [str(number)]) for number, text in enumerate(texts)]
        works.append(Work.of_paper(KELP, "kelp"))
        random.Random(seed).shuffle(works)
        found = [(w.paper or w.id, repr(w.shown), sorted(w.citers)) for w in match(works)]
        results.append(sorted(found))
    assert results[0] == results[1]
    for once in ([id for id, _, _ in found], [citer for *_, own in found for citer in own]):
        assert len(once) == len(set(once))


@pytest.mark.parametrize(
    "name", ["Rook, Ann", "van der Rook, Ann-Mari B.", "Öztürk, Çağla", "Rook, A. B.", "al-Li, Yu"]
)
def test_scopus_references_with_the_first_authors_full_name(name):
    article, book, unsigned, last = scopus_references(
        f"{name}, Kelp beds, old and new, Sea Notes, 4, 2, pp. 11-19, (1990); "
        "Wren, Bo, Tides and Shores, (2000); Sand, Salt, and Stone, (1997); Lark, Cy, Undated; "
        "Gull, Per Olof, Ports, Harbour Review, 7, (2001)"
    )
    assert (article.author, article.year, article.volume, article.page) == (name, 1990, "4", "11")
    assert "Kelp beds, old and new" in article.titles and article.source == "Sea Notes"
    assert (book.author, book.titles) == ("Wren, Bo", ("Tides and Shores",))
    assert (unsigned.author, last.author) == ("", "Gull, Per Olof")


def test_a_title_with_commas_is_no_name_in_the_other_layouts():
    found = scopus_references(
        "Rook A., Kelp beds, (1990); Sea Level, Synthesis Report, Geneva, (2014); "
        "Wren B., Tides, Shores, Harbours, (2000)"
    )
    assert [work.author for work in found] == ["Rook A.", "", "Wren B."]
