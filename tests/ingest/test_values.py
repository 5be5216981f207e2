"""What becomes of values in the graph, and what the summary says of them."""

import io

import pymarc
import pytest
from pymarc import Field, Indicators, Subfield

from kg.api.importing import import_files
from kg.api.tagging import evaluate_tags
from kg.errors import InputError
from kg.exports.marc import Heading, enrich_binary
from kg.importers.records import MESH
from kg.importers.subject_sources import LCSH, NAMES

SKOS = "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n"


def marc(tmp_path, *fields, title="Kelp beds"):
    """With a leader that says MARC-8, whatever the bytes are."""
    made = [
        Field(
            text[:3], Indicators(*text[4:6]), [Subfield(p[0], p[1:]) for p in text.split("$")[1:]]
        )
        for text in (f"245 10$a{title}", *fields)
    ]
    data = pymarc.Record(leader="00000nam a2200000 i 4500", fields=made).as_marc()
    (tmp_path / "record.mrc").write_bytes(data[:9] + b" " + data[10:])
    return tmp_path / "record.mrc"


@pytest.mark.parametrize(
    ("field", "concept"),
    [
        ("650  0$aPain.", LCSH + "sh1"),
        ("650  0$aAche$0https://id.loc.gov/authorities/subjects/sh1", LCSH + "sh1"),
        ("650  2$aPain", MESH + "D1"),
        ("650  7$aPain$2mesh", MESH + "D1"),
        ("650  7$aPain$2shore", "http://example.org/shore/1"),
        ("650  4$aPain", "http://example.org/shore/1"),
        ("650  6$aPain", "http://id.loc.gov/vocabulary/subjectSchemes/rvm?name=pain"),
        ("650  7$aPain$2ram", "http://id.loc.gov/vocabulary/subjectSchemes/ram?name=pain"),
        ("651  0$aSandby$0(DLC)n  79000001", NAMES + "n79000001"),
    ],
)
def test_a_marc_heading_stays_in_its_own_vocabulary(
    workspace, text_file, edges, tmp_path, field, concept
):
    vocabularies = [
        text_file(f"{n}.ttl", f'{SKOS}<{id}> skos:prefLabel "Pain" ; skos:inScheme <{scheme}> .')
        for n, id in enumerate([LCSH + "sh1", MESH + "D1", "http://example.org/shore/1"])
        for scheme in [id.rpartition("/")[0]]
    ]
    import_files(workspace, [*vocabularies, marc(tmp_path, field)])
    assert [target for _, target in edges("HAS_SUBJECT")] == [concept]


@pytest.mark.parametrize(
    ("written", "title"),
    [(text, text) for text in ("Children’s kelp", "Φύκια", "海带")] + [("Kelp&#x2019;", "Kelp’")],
)
def test_marc_text_under_a_marc8_leader(workspace, cypher, tmp_path, written, title):
    review = "856 42$3Review$uhttps://doi.org/10.1234/review"
    import_files(workspace, [marc(tmp_path, review, "100 1 $aO&#x2019;Rook, Ann", title=written)])
    assert cypher(
        "MATCH (a)-[:WROTE]->(p) RETURN p.title AS title, p.doi AS doi, a.name AS name"
    ) == [{"title": title, "doi": None, "name": "O’Rook, Ann"}]


def test_marc_export_uses_the_standards_indicators_and_tags(workspace, tmp_path):
    original = marc(tmp_path, "651  0$aSandby$0(DLC)sh2")
    import_files(workspace, [original])
    assert workspace.graph.read("export/places") == [{"id": LCSH + "sh2"}]
    headings = [
        Heading(LCSH + "sh1", "Kelp", 1),
        Heading(MESH + "D1", "Oslo", 1, is_place=True),
        Heading(MESH + "D2", "Algae", 1, source_code="fmesh"),
    ]
    data = b"".join(enrich_binary(original.read_bytes(), [headings]))
    added = [f for f in next(pymarc.MARCReader(io.BytesIO(data))) if "8" in f and f.tag < "7"]
    assert [(f.tag, f.indicator2, f["a"], f.get("2")) for f in added] == [
        ("650", "0", "Kelp", None),
        ("650", "7", "Algae", "fmesh"),
        ("651", "2", "Oslo", None),
    ]


def test_automated_headings_are_kept_marked_and_are_no_answers(workspace, text_file, cypher):
    article = (
        '<PubmedArticle><MedlineCitation IndexingMethod="{1}"><PMID>{0}</PMID><Article>'
        "<ArticleTitle>Kelp {0}</ArticleTitle></Article><MeshHeadingList><MeshHeading>"
        '<DescriptorName UI="D1">Kelp</DescriptorName></MeshHeading></MeshHeadingList>'
        "</MedlineCitation></PubmedArticle>"
    )
    import_files(workspace, [text_file("1.xml", article.format(1, "Automated"))])
    with pytest.raises(InputError, match="from a person"):
        evaluate_tags(workspace)
    import_files(workspace, [text_file("2.xml", article.format(2, "Curated"))])
    assert cypher("MATCH (p)-[s:HAS_SUBJECT]->() RETURN s.by_machine AS marked ORDER BY p.id") == [
        {"marked": True},
        {"marked": None},
    ]


def test_a_translated_title_is_one_paper_in_either_form(workspace, text_file, cypher):
    titles = [
        "[Kelp in cold seas].",
        "Kelp in cold seas [Algas en mares fríos]",
        "Kelp [Part 2]",
        "Kelp",
    ]
    rows = "".join(f"{title},Rook A,2014\n" for title in titles)
    import_files(workspace, [text_file("t.csv", "Title,Authors,Year\n" + rows)])
    assert cypher("MATCH (p:Paper) RETURN count(p) AS papers") == [{"papers": 3}]


def test_a_retracted_paper_is_marked_in_lists_though_one_file_is_silent(workspace, text_file, cli):
    header = "Title,DOI,Subjects,Retracted\n"
    silent = text_file("a.csv", header + "Kelp,10.1234/k,Algae,")
    import_files(workspace, [text_file("b.csv", header + "Kelp,10.1234/k,,yes"), silent])
    assert cli("papers", "Algae", "--format", "json").rows[0]["title"] == "RETRACTED: Kelp"


def test_the_summary_says_what_was_not_understood(workspace, text_file, cli):
    table = (
        "Title,Authors,References,Index Terms,Shelf\n"
        "Kelp,Ann B. RookBo WrenCy Lark,10.1234/a,weed,7b\n"
    )
    said = " ".join(cli("import", text_file("t.csv", table)).err.split())
    assert "Columns not used: Index Terms, Shelf. --column 'keywords=Index Terms'" in said
    assert "None of its references matches" in said and "--column doi=" in said
    assert "authors look run together: 1" in said
