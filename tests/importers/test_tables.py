import csv
import io

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kg.errors import InputError
from kg.importers.records import MESH, Author, Institution, Paper, Skipped, Subject

CLEAN = 'id,title,year,authors,cited by\np1,"Soil, Zürich",2020,"Doe, Jane; Roe, Rick",1234\n'
PAPER = Paper(
    {"id": "p1"},
    "Soil, Zürich",
    year=2020,
    cited_by=1234,
    authors=(Author("Doe, Jane"), Author("Roe, Rick")),
)


def names(paper):
    return [author.name for author in paper.authors]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("ü", "u\u0308").replace("Soil, ", "Soil,\u00a0"),
        "Title,My export\n\n" + CLEAN + ",,,,\n  \n",
        CLEAN + "\ufeff" + CLEAN.splitlines()[0],
        CLEAN.replace(",", ", "),
        CLEAN.replace("2020", "2020.0").replace("1234", '"1,234"'),
        CLEAN.replace("year", "Date").replace("2020", "31/01/2020"),
        CLEAN.replace("year", "Date").replace("2020", "43861"),
        CLEAN.replace("Doe, Jane; Roe, Rick", "['Doe, Jane', 'Roe, Rick']"),
        'sep=;\nCited_By;ID;Title ;YEAR;Author\n1.234;p1;Soil, Zürich;2020;"Doe, Jane; Roe, Rick"',
        "id\ttitle\tyear\tauthors\tcites\np1\tSoil, Zürich\t2020\tDoe, Jane and Roe, Rick\t1234",
    ],
)
def test_a_table_is_the_same_however_it_was_saved(read, saved):
    assert read(saved) == [PAPER]


@pytest.mark.parametrize("method", ["to_excel", "to_parquet"])
def test_workbooks_and_parquet(read, method):
    saved = io.BytesIO()
    getattr(pd.read_csv(io.StringIO(CLEAN)), method)(saved, index=False)
    assert read(saved.getvalue()) == [PAPER]


def test_every_sheet_with_titles_is_read(read):
    saved = io.BytesIO()
    with pd.ExcelWriter(saved) as book:
        for sheet, header in [("About", "Query"), ("2020", "Title"), ("2021", "Title")]:
            pd.DataFrame({header: [f"Soil {sheet}"]}).to_excel(book, sheet_name=sheet, index=False)
    assert [paper.title for paper in read(saved.getvalue())] == ["Soil 2020", "Soil 2021"]


def test_another_encoding_is_named_not_guessed(read):
    with pytest.raises(InputError, match=r"not UTF-8 .*--encoding cp1252"):
        read(CLEAN.encode("cp1252"))
    assert read(CLEAN.encode("cp1252"), encoding="cp1252") == [PAPER]


def test_columns_can_be_named(read):
    table = "Nimi,Vuosi\nMaa,2020\n"
    with pytest.raises(InputError, match=r"no title column .*'Nimi'.*--column title=HEADER"):
        read(table)
    assert read(table, columns={"title": "nimi", "year": "Vuosi"}) == [Paper({}, "Maa", year=2020)]
    with pytest.raises(InputError, match="no column 'Year'"):
        read(table, columns={"title": "Nimi", "year": "Year"})
    with pytest.raises(InputError, match="no field 'name'"):
        read(table, columns={"name": "Nimi"})


def test_bad_rows_are_reported_and_cost_no_others(read):
    items = read('title,year\n"Open,2020\nSoil,2020\nRain, wind,2021\n,2022\nSnow,soon\nTotal,6\n')
    assert [item.title for item in items if isinstance(item, Paper)] == ["Soil", "Snow"]
    skipped = [item.place for item in items if isinstance(item, Skipped)]
    assert skipped == ["line 2", "line 4", "line 5", "line 7"]
    assert "'soon' at line 6" in items[-1].text


def test_a_single_column_keeps_its_commas(read):
    assert read("Title\nRain, wind; snow\n") == [Paper({}, "Rain, wind; snow")]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text('ab ,;|"\t\né', max_size=12), min_size=1), st.sampled_from(",;\t"))
def test_any_title_survives_its_quoting(read, titles, delimiter):
    saved = io.StringIO()
    rows = [["title", "year"], *([f"{title}x", 2020] for title in titles)]
    csv.writer(saved, delimiter=delimiter).writerows(rows)
    assert [p.title for p in read(saved.getvalue())] == [" ".join(f"{t}x".split()) for t in titles]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("Doe, J.A., Roe, R.", ["Doe, J.A.", "Roe, R."]),
        ("J., Doe, Jane; R., Roe, Rick", ["Doe, Jane", "Roe, Rick"]),
        ("J., Doe, Jane", ["Doe, Jane"]),
        ("Doe J., Roe R.", ["Doe J.", "Roe R."]),
        ("Doe J., Jr., Roe R.", ["Doe J. Jr.", "Roe R."]),
        ("Doe J, Roe RA.", ["Doe J", "Roe RA"]),
        ("Jane Doe, Rick Roe", ["Jane Doe", "Rick Roe"]),
        ("Jane Doe, Rick Roe, and Al Poe", ["Jane Doe", "Rick Roe", "Al Poe"]),
        ("Doe, Jane", ["Doe, Jane"]),
        ("van Doe, Jane Ann", ["van Doe, Jane Ann"]),
        ("Food and Drug Administration", ["Food and Drug Administration"]),
        ("[No author name available]", []),
    ],
)
def test_scopus_author_spellings(read, cell, expected):
    [paper] = read(f'Authors,Title,Year,EID\n"{cell}",Soil,2021,2-s2.0-1')
    assert names(paper) == expected


@pytest.mark.parametrize("name", ["Doe J.", "Doe, J."])
def test_scopus_affiliation_does_not_leak_into_the_name(read, name):
    [paper] = read(
        "Authors,Title,Authors with affiliations,EID\n"
        f'Doe J.,Soil,"{name}, Dept of Soil, Example University",2-s2.0-3'
    )
    place = Institution("Example University")
    assert paper.authors == (Author("Doe J.", institutions=(place,)),)


def test_scopus_full_record(read):
    address = "Dept of Soil, Example University, Lyon, France"
    [paper] = read(
        "Authors,Author full names,Title,Affiliations,Authors with affiliations,Abstract,"
        "Author Keywords,Index Keywords,ISSN,Source title,Document Type,EID\n"
        f'Doe J.,"Doe, Jane (11)",Soil,"{address}","Doe J., {address}",It is wet. © 2021 Press.,'
        "soil; rain,Article,01928651,Geo,Conference Paper,2-s2.0-1"
    )
    place = Institution("Example University", country="FR", city="Lyon")
    assert paper.authors == (Author("Doe, Jane", "scopus:11", institutions=(place,)),)
    assert (paper.abstract, paper.keywords) == ("It is wet.", ("soil", "rain"))
    assert (paper.venue.kind, paper.venue.issns) == ("conference", ("0192-8651",))


def test_scopus_rows_with_more_funding_texts_than_headers(read):
    papers = read("Title,Funding Text 1,DOI,EID\nA,x,y,10.1/a,2-s2.0-1\nB,,10.1/b,2-s2.0-2")
    assert [paper.ids["doi"] for paper in papers] == ["doi:10.1/a", "doi:10.1/b"]


@pytest.mark.parametrize("note", ["", '"About the data: Exported on May 01, 2024.",,,\n'])
def test_dimensions_with_or_without_its_note(read, note):
    assert read(f'{note}Publication ID,Title,PubYear,Authors\npub.1,Soil,2022,"Doe, Jane"') == [
        Paper({"dimensions": "pub.1"}, "Soil", year=2022, authors=(Author("Doe, Jane"),))
    ]


def test_dimensions_affiliations_headings_and_references(read):
    [paper] = read(
        "Publication ID,Title,PubYear,Authors,Authors Affiliations,MeSH terms,Cited references\n"
        'pub.1,Soil,2022,"Doe, Jane; Roe, Rick","Doe, Jane (One; Two (Spain)); Roe, Rick ()",Soil,'
        '"[Poe, Al; Low, Bo]|[ur.1]|Geo|2001|3|1|4-9|10.1/X|pub.7|2"'
    )
    assert [[i.name for i in a.institutions] for a in paper.authors] == [["One", "Two (Spain)"], []]
    assert paper.subjects == (Subject("", "Soil", MESH),)
    assert (paper.references, paper.cited_works[0].doi) == (("pub.7",), "doi:10.1/x")


def test_lens_references_are_lens_ids(read):
    [paper] = read("Lens ID,Title,Author/s,References\n000-1,Soil,Jane Doe; Rick Roe,000-2; 000-3")
    assert (paper.ids, paper.references) == ({"lens": "lens:000-1"}, ("lens:000-2", "lens:000-3"))


@pytest.mark.parametrize(
    "header",
    [
        "id,display_name,author_names,author_ids,primary_location_display_name,keywords",
        "id,display_name,authorships.author.display_name,authorships.author.id,"
        "primary_location.source.display_name,keywords.display_name",
        "Work ID,Title,Author,Author IDs,Source,Keyword",
    ],
)
def test_openalex_csv_in_each_header_style(read, header):
    [paper] = read(f"{header}\nW1,Soil,Jane Doe|Rick Roe|Al Poe,|A2|A9999999999,Geo,Dirt")
    assert paper.ids == {"openalex": "https://openalex.org/W1"}
    assert [author.id for author in paper.authors] == ["", "https://openalex.org/A2", ""]
    assert (paper.venue.name, paper.keywords) == ("Geo", ())


def test_annotations_and_authorships_add_to_papers(read):
    assert read("paper_id,subject\n1,http://example.org/1\n1,Soil\n2,D012987") == [
        Paper(
            {"id": "1"},
            subjects=(Subject("http://example.org/1"), Subject(name="Soil")),
            partial=True,
        ),
        Paper({"id": "2"}, subjects=(Subject(MESH + "D012987"),), partial=True),
    ]
    [paper] = read('paper_id,author\n1,"Doe, Jane"\n1,a77')
    assert paper.authors == (Author("Doe, Jane"), Author("a77", "a77"))
