import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.importers.papers.addresses import institution
from kg.importers.records import Institution
from kg.text.countries import country_code, country_name


def countries(paper):
    places = [*paper.institutions, *(p for a in paper.authors for p in a.institutions)]
    return sorted({*paper.countries, *(place.country for place in places)} - {""})


def employers(paper):
    return [[place.name for place in author.institutions] for author in paper.authors]


def wos(*lines):
    return "\n".join(["FN Clarivate", "VR 1.0", "PT J", "TI Kelp", *lines, "UT WOS:1", "ER", ""])


@pytest.mark.parametrize(
    ("ending", "code"),
    [
        (", Perú", "PE"),
        (", Brasil.", "BR"),
        (", Ciudad de México, México", "MX"),
        (", Kiel, Deutschland", "DE"),
        (", Vigo, España", "ES"),
        (", Москва, Российская Федерация", "RU"),
        (", 北京, 中国", "CN"),
        (", Tbilisi, Georgia", "GE"),
        (", Atlanta, Georgia", "US"),
        (", Sandby, Georgia 30602", "US"),
        (", Brazzaville, Rep Congo", "CG"),
        (", Kinshasa, Dem Rep Congo", "CD"),
        (", Goroka, Papua N Guinea", "PG"),
        (", St Augustine, Trinidad Tobago", "TT"),
        (", Bangui, Cent Afr Republ", "CF"),
        (", Columbus, Ohio.", "US"),
        (", Santa Fe, New Mexico", "US"),
        (", Lebanon, NH", "US"),
        (", Boston, MA 02115.", "US"),
        (", Guelph, ON N1G 2W1", "CA"),
        (", Sydney, New South Wales", "AU"),
        (". Lima. Peru.", "PE"),
        (" Glasgow UK", "GB"),
        (", Hsinchu, Taiwan, Republic of China", "TW"),
        (", Seoul, Korea, Republic of", "KR"),
        (", Oslo, Norway, 0316", "NO"),
        (", Oslo, Norway (A.R., B.W.)", "NO"),
        (", Granada", ""),
        (", Long Island", ""),
        (", New England", ""),
    ],
)
def test_the_country_of_an_address(ending, code):
    assert institution("Sandby University" + ending).country == code


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("Department of Surgery, Faculty of Medicine, Cairo, Egypt", ""),
        ("Faculty of Agriculture, Zemun, Serbia", ""),
        ("Ltd., Guangzhou, China", ""),
        ("Co., Ltd, Suzhou, Jiangsu, China", ""),
        ("12 Harbour Road, Hull, United Kingdom", ""),
        ("Independent Researcher, Lyon, France", ""),
        ("Kelpworks Co., Ltd., Qingdao, China", "Kelpworks Co. Ltd."),
        ("Kelpworks, Bergen, Norway", "Kelpworks"),
        ("Department of Marketing, IIM Sandby, Sandby, India", "IIM Sandby"),
        ("Hospital del Sur. Lima. Peru", "Hospital del Sur"),
        *(
            (f"{name}, Bethesda, MD, USA", name)
            for name in (
                "National Heart, Lung, and Blood Institute",
                "National Heart, Lung and Blood Institute",
                "Institute of Geology, Mining, and Materials",
            )
        ),
        ("Department of Soil, Brigham and Women's Hospital, USA", "Brigham and Women's Hospital"),
        ("Dept of Soil, and Sandby University, Norway", "Sandby University"),
    ],
)
def test_no_fragment_is_an_institution_and_its_country_still_counts(read, address, name):
    (paper,) = read(f"TY  - JOUR\nTI  - Kelp\nAD  - {address}\nER  - \n")
    assert [place.name for place in paper.institutions] == [name] * bool(name)
    assert len(countries(paper)) == 1


@pytest.mark.parametrize(
    ("address", "city"),
    [
        ("Indian Inst Technol, Dept Phys, Ropar, India", "Ropar"),
        ("Univ Sandby, Wuhan 430074, Hubei, Peoples R China", "Wuhan"),
        ("Univ Sandby, 12 Main St, Troy, NY 12180 USA", "Troy"),
        ("Univ Sandby, Dept Phys, Norway", ""),
    ],
)
def test_the_city_of_an_address(address, city):
    assert institution(address, True).city == city


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from([*", .;()1", ", ", "Ltd", "and ", "Peru", "Univ", "Dept", "Lima"])))
def test_any_text_is_an_address_or_nothing(pieces):
    found = institution("".join(pieces))
    assert found is None or found.name or found.country == "PE"


def test_a_filter_can_name_georgia_and_kosovo():
    assert [country_name(country_code(name)) for name in ("georgia", "Kosovo")] == [
        "Georgia",
        "Kosovo",
    ]


@pytest.mark.parametrize(
    "content",
    [
        wos("C3 Sandby System; University of", "   Sandby; University of Sandby"),
        "PT\tTI\tC3\tUT\nJ\tKelp\tSandby System; University of Sandby\tWOS:1\n",
        "Article Title,Affiliations,UT (Unique WOS ID)\n"
        "Kelp,Sandby System; University of Sandby,WOS:1",
        "@article{a,\nTitle={Kelp},\nAffiliations={Sandby System; University of\n Sandby},\n"
        "Unique-ID={WOS:1}}",
        "TY  - JOUR\nTI  - Kelp\nT2  - Algae\nC3  - Sandby System\nC3  - University of Sandby\n"
        "AN  - WOS:1\nER  - \n",
    ],
)
def test_unified_names_reach_the_record(read, content):
    (paper,) = read(content)
    assert paper.unified_institutions == ("Sandby System", "University of Sandby")


def test_the_reprint_address_of_an_old_record_counts(read):
    (paper,) = read(
        wos(
            "AU Rook, A\n   Wren, B",
            "C1 UNIV NORDBY, INST BOT, NORDBY, GERMANY.",
            "RP WREN, B (corresponding author), UNIV SANDBY, DEPT SOIL, SANDBY, ENGLAND.",
        )
    )
    assert countries(paper) == ["DE", "GB"]
    assert employers(paper) == [[], ["UNIV SANDBY"]]


def test_the_reprint_address_counts_in_bibtex(read):
    (paper,) = read(
        "@article{a,\nAuthor={Rook, Ann},\nTitle={Kelp},\nUnique-ID={ISI:1},\n"
        "Affiliation={Rook, A (Reprint Author), Univ Sandby, Sandby, Wales.}}"
    )
    assert paper.authors[0].institutions == (Institution("Univ Sandby", "", "GB", "Sandby"),)


def test_embase_gives_every_authors_address(read):
    first, second = read(
        "TY  - JOUR\nT1  - Kelp\nA1  - Rook, A.\nA1  - Wren, B.\n"
        "M1  - (Rook A., ar@example.org) Faculty of Law, Universidad del Sur, Cusco, Peru\n"
        "M1  - (Wren B.) Sandby University, Sandby, Canada\n"
        "AD  - A. Rook, Faculty of Law, Universidad del Sur, Cusco, Peru\nER  - \n"
        "TY  - JOUR\nT1  - Moss\nAD  - Nordby University, Norway\nER  - \n"
    )
    assert employers(first) == [["Universidad del Sur"], ["Sandby University"]]
    assert (countries(first), countries(second)) == (["CA", "PE"], ["NO"])


@pytest.mark.parametrize("unified", ["", "Rook, Ann (University of Sandby); Wren, Bo ()"])
def test_dimensions_takes_countries_from_the_printed_addresses(read, unified):
    (paper,) = read(
        "Publication ID,Title,PubYear,Authors,Authors (Raw Affiliation),Authors Affiliations\n"
        'pub.1,Kelp,2020,"Rook, Ann; Wren, Bo","Rook, Ann (Dept of Soil, Sandby University, Canada)'
        f'; Wren, Bo (Nordby Institute (NI), Kiel, Germany)","{unified}"\n'
    )
    assert countries(paper) == ["CA", "DE"]
    assert employers(paper) == [
        ["University of Sandby" if unified else "Sandby University"],
        ["Nordby Institute (NI)"],
    ]


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ("Dept of Law, Sandby University, Norway", [["Sandby University"]] * 3),
        ("Nordby University, Chile", [["Sandby University"], [], ["Nordby University"]]),
    ],
)
def test_scopus_bibtex_ties_the_authors_whose_address_is_evident(read, second, expected):
    (paper,) = read(
        "@article{a,\nauthor={Rook, Ann and Wren, Bo and Lark, Cy},\ntitle={Kelp},\n"
        f"affiliations={{Dept of Soil, Sandby University, Norway; {second}}},\n"
        f"correspondence_address={{C. Lark; {second}; email: c@example.org}},\n"
        "url={https://www.scopus.com/inward/record.uri?eid=2-s2.0-1}, source={Scopus}}"
    )
    assert employers(paper) == expected


def test_scopus_once_left_no_citations_blank(read):
    old, new = (
        read(f"Authors,{header},Title,Cited by,EID\nRook A.,,Kelp,,2-s2.0-1\n")[0]
        for header in ("Author(s) ID", "Author full names")
    )
    assert (old.cited_by, new.cited_by) == (0, None)


@pytest.mark.parametrize(
    "content",
    [
        "Title,Country\nKelp,Perú; uk\n",
        '{"title": "Kelp", "authors": [{"name": "Ann Rook", "institutions": '
        '[{"name": "Sur", "country": "Peru"}, {"name": "Sandby", "country": "UK"}]}]}',
        '{"id": "https://openalex.org/W1", "title": "Kelp", "authorships": [{'
        '"raw_author_name": "A", '
        '"raw_affiliation_strings": ["Universidad del Sur, Perú", "Sandby College, Wales"]}]}',
        '{"paperId": "1", "title": "Kelp", "authors": [{"name": "Ann Rook", '
        '"affiliations": ["Universidad del Sur, Perú", "Sandby College, Wales"]}]}',
    ],
)
def test_countries_are_codes_in_every_format(read, content):
    assert countries(read(content)[0]) == ["GB", "PE"]
