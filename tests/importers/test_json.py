import io
import json

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.errors import InputError
from kg.importers.cleaning import abstract, prose
from kg.importers.identifiers import canonical_id, doi_id
from kg.importers.records import MESH, Author, Concept, Page, Paper, Subject, Venue

OPENALEX = "https://openalex.org/"
WORK = {
    "id": OPENALEX + "W1",
    "doi": "https://doi.org/10.1/X",
    "title": "<i>E. coli</i> &amp; soil",
    "publication_year": 2020,
    "abstract_inverted_index": {"wet": [1, 3], "Very": [0], "very": [2]},
    "authorships": [
        {
            "author": {"id": OPENALEX + "A9999999999", "display_name": "x"},
            "raw_author_name": "J. Doe",
        },
        {"author": {"id": None, "display_name": "Rick Roe"}},
    ],
    "keywords": [{"display_name": "A model's guess"}],
    "mesh": [{"descriptor_ui": "D012987", "descriptor_name": "Soil"}] * 2,
    "referenced_works": [OPENALEX + "W2"],
}
READ_WORK = Paper(
    {"openalex": OPENALEX + "W1", "doi": "doi:10.1/x"},
    "E. coli & soil",
    "Very wet very wet",
    year=2020,
    authors=(Author("J. Doe"), Author("Rick Roe")),
    subjects=(Subject(MESH + "D012987", "Soil", MESH),),
    references=(OPENALEX + "W2",),
)


def lines(*records):
    return "\n".join(map(json.dumps, records))


@pytest.mark.parametrize(
    "saved",
    [
        lines(WORK, WORK),
        json.dumps([WORK, WORK]),
        json.dumps([WORK, WORK], indent=0),
        json.dumps({"meta": {}, "results": [WORK, WORK]}, indent=2),
        json.dumps(WORK, indent=2) * 2,
        lines({"results": [WORK]}, {"results": [WORK]}, {"results": []}),
    ],
    ids=range(6),
)
def test_openalex_in_any_wrapping(read, saved):
    assert read(saved) == [READ_WORK, READ_WORK]


def test_openalex_in_parquet(read):
    saved = io.BytesIO()
    index = json.dumps(WORK["abstract_inverted_index"])
    pd.DataFrame([WORK | {"abstract_inverted_index": index}]).to_parquet(saved)
    assert read(saved.getvalue()) == [READ_WORK]


def test_an_untitled_work_counts(read):
    assert read(lines({"id": OPENALEX + "W1", "title": None})) == [
        Paper({"openalex": OPENALEX + "W1"})
    ]


@pytest.mark.parametrize("flag", [{}, {"is_authors_truncated": True}])
def test_openalex_author_list_cut_at_100(read, flag):
    people = [{"author": {"display_name": f"Doe {n}"}} for n in range(100)]
    cut, whole = read(lines(WORK | {"authorships": people} | flag, WORK))
    assert (len(cut.authors), cut.authors_truncated, whole.authors_truncated) == (100, True, False)


def test_openalex_concepts_take_the_nearest_ancestors_as_parents(read):
    ancestors = [{"id": OPENALEX + "C1", "level": 0}, {"id": OPENALEX + "C2", "level": 1}]
    assert read(lines({"id": OPENALEX + "C3", "display_name": "Soil", "ancestors": ancestors})) == [
        Concept(OPENALEX + "C3", "Soil", OPENALEX, definition="", broader=(OPENALEX + "C2",))
    ]


def test_other_openalex_entities_are_refused_by_name(read):
    with pytest.raises(InputError, match="neither works nor concepts"):
        read(lines({"id": OPENALEX + "A1", "display_name": "Jane Doe"}))


def test_own_papers(read):
    record = {
        "id": "PMID:7",
        "title": " Soil ",
        "year": "2020",
        "abstract": None,
        "venue": {"id": "v", "name": "Geo"},
        "authors": [{"id": "a", "name": "Jane Doe"}, "Rick Roe"],
        "references": ["p0", "https://doi.org/10.1/X"],
        "subjects": ["http://example.org/1"],
    }
    assert read(lines(record, {"title": "Rain"})) == [
        Paper(
            {"id": "PMID:7", "pmid": "pmid:7"},
            "Soil",
            year=2020,
            venue=Venue("Geo", "v", "unknown"),
            authors=(Author("Jane Doe", "a"), Author("Rick Roe")),
            subjects=(Subject("http://example.org/1"),),
            references=("p0", "doi:10.1/x"),
        ),
        Paper({}, "Rain"),
    ]


def test_a_bare_title_among_pages_is_a_page(read):
    assert read(lines({"title": "A"}, {"title": "B", "links": ["A"]})) == [
        Page("A"),
        Page("B", links=("A",)),
    ]


def test_bad_lines_are_reported_and_cost_no_others(read):
    *bad, good = read('{"title": "A\n\n{"id": 1}\n7\n{"title": ["A"]}\n{"title": "B", "year": NaN}')
    assert [skipped.place for skipped in bad] == ["line 1", "line 3", "line 4", "line 5"]
    assert good == Paper({}, "B")


def test_crossref_and_csl(read):
    common = {
        "DOI": "10.1/X",
        "author": [{"given": "Jane", "family": "Doe"}],
        "issued": {"date-parts": [[2020]]},
    }
    work = common | {
        "title": ["Soil"],
        "subtitle": ["a study"],
        "abstract": "<jats:title>Abstract</jats:title><jats:p>It is wet.</jats:p>",
        "created": {"date-parts": [[2024]]},
        "reference": [
            {"DOI": "10.1/Y"},
            {"unstructured": "Roe, R. (1999). Rain on dry soil. Geo."},
        ],
    }
    [crossref] = read(json.dumps({"status": "ok", "message": {"items": [work]}}))
    [csl] = read(json.dumps([common | {"title": "Soil: a study", "abstract": "It is wet."}]))
    for paper in crossref, csl:
        assert (paper.title, paper.abstract, paper.year) == ("Soil: a study", "It is wet.", 2020)
        assert (paper.ids, paper.authors) == ({"doi": "doi:10.1/x"}, (Author("Doe, Jane"),))
    assert crossref.references == ("doi:10.1/y",)
    [cited] = crossref.cited_works
    assert (cited.author, cited.year, cited.titles) == ("Roe", 1999, ("Rain on dry soil",))


def test_semantic_scholar_references_page(read):
    rows = [
        {"paperId": "ab", "title": "A", "externalIds": {"DOI": "10.1/X"}},
        {"paperId": None, "title": "B"},
    ]
    assert read(json.dumps({"data": [{"citedPaper": row} for row in rows]})) == [
        Paper({"s2": "s2:ab", "doi": "doi:10.1/x"}, "A"),
        Paper({}, "B"),
    ]


@pytest.mark.parametrize(
    ("given_as", "spelled"),
    [
        ("http://dx.doi.org/10.1/A%3Cb%3E;2-K", "doi:10.1/a<b>;2-k"),
        ("DOI: 10.1/X", "doi:10.1/x"),
        ("https://pubmed.ncbi.nlm.nih.gov/7/", "pmid:7"),
        ("W2741809807", OPENALEX + "W2741809807"),
        ("https://api.openalex.org/works/w12", OPENALEX + "W12"),
        *((same, same) for same in ["7", "W1", "hep-th/9201001", "10.5"]),
    ],
)
def test_canonical_ids(given_as, spelled):
    assert canonical_id(given_as) == spelled


@given(st.text() | st.from_regex(r"(doi:|https://doi\.org/)?10\.[0-9]{4}/[!-~]+", fullmatch=True))
def test_a_canonical_id_stays(text):
    assert canonical_id(canonical_id(text)) == canonical_id(text)
    assert doi_id(text) in ("", canonical_id(text))


@pytest.mark.parametrize(
    "text", ["If a<b and c>d, p < 0.05", "R&D; more", "We used SPSS© to count. It did."]
)
def test_what_only_looks_like_markup_or_a_notice_stays(text):
    assert prose(text) == abstract(text) == text
