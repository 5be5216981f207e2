"""Files as one database or program writes them, each with what must arrive."""

import gzip

import pytest

from kg.errors import InputError
from kg.importers.records import Paper, Unused
from kg.ingest.report import Report

WOS = "FN Clarivate\nVR 1.0\nPT J\nTI Kelp\n{}\nER\n"
TURTLE = """@prefix : <http://example.org/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix m: <http://id.nlm.nih.gov/mesh/> . @prefix v: <http://id.nlm.nih.gov/mesh/vocab#> .
"""
IEEE = "Document Title,Authors,Document Identifier\nKelp,A. Rook,{}\n"


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("Title,Document Type,EID\nKelp 2021,Conference review,2-s2.0-1\n", "other"),
        (WOS.format("DT Software Review"), "other"),
        (WOS.format("DT case-report"), "article"),
        ("Title,Type\nKelp,Brief Report\n", "article"),
        ("Title,Type\nKelp,Technical Report\n", "report"),
        (IEEE.format("IEEE Conferences"), "conference-paper"),
        (IEEE.format("IET Journals"), "article"),
        (IEEE.format("IEEE Magazines"), "article"),
    ],
)
def test_document_types(read, content, kind):
    assert [paper.type for paper in read(content)] == [kind]


@pytest.mark.parametrize("field", ["Early Access Date", "EarlyAccessDate"])
def test_an_early_access_date_gives_the_year(read, field):
    [paper] = read(f"@article{{a,\nTitle = {{Kelp}},\n{field} = {{{{NOV 2021}}}},\n}}")
    assert (paper.year, paper.volume) == (2021, "")


@pytest.mark.parametrize(
    "content",
    [
        "Lens ID,Title,Applicants,Inventors\n000-1,A Fan,FANS INC,ROOK ANN\n",
        "id,title,assignee,inventor/author\nUS-1,A Fan,Fans Inc,Ann Rook\n",
    ],
)
def test_patents_are_refused_by_name(read, content):
    with pytest.raises(InputError, match="patents"):
        read(content)
    [paper] = read(content, columns={"authors": content.split("\n")[0].split(",")[-1]})
    assert len(paper.authors) == 1


@pytest.mark.parametrize(("encoding", "name"), [("cp1252", "Müller, Jörg"), ("gbk", "王伟")])
def test_an_encoding_is_not_forced_on_a_utf8_file(read, write, encoding, name):
    write(f'Title,Authors\nSoil,"{name}"\n'.encode(encoding), "a.csv")
    write('Title,Authors\nSoil,"Muñoz, José"\n', "b.csv")
    late = ("." * 100 + "\n") * 11_000 + "TY  - JOUR\nTI  - Soil\nAU  - Ødegård, Åse\nER  - \n"
    write(gzip.compress(f"TY  - JOUR\nTI  - Clay\nER  - \n{late}".encode()), "c.ris.gz")
    names = [author.name for paper in read(encoding=encoding) for author in paper.authors]
    assert names == [name, "Muñoz, José", "Ødegård, Åse"]


@pytest.mark.parametrize(
    "content",
    [
        "%T Ferries\n%0 Journal Article\n%A Rook, Ann\n\n\n%T Contents\n%D 2018\n\n"
        "%T Harbours\n%0 Book\n%A Wren, Bo\n",
        "%A Rook, Ann\n%T Ferries\n%X One.\n\nTwo.\n%K sea\n\n%0 Generic\n%T Contents\n\n"
        "%A Wren, Bo\n%0 Book\n%T Harbours\n",
        "%0 Book\n%A Rook, Ann\n%T Ferries\n%0 Book\n%T Contents\n"
        "%0 Book\n%A Wren, Bo\n%T Harbours",
    ],
)
def test_endnotes_tags_may_come_in_any_order(read, content):
    assert [(paper.title, [a.name for a in paper.authors]) for paper in read(content)] == [
        ("Ferries", ["Rook, Ann"]),
        ("Contents", []),
        ("Harbours", ["Wren, Bo"]),
    ]


@pytest.mark.parametrize(
    "filler", ["No terms assigned", "No index terms available.", "Not assigned"]
)
def test_a_placeholder_is_no_keyword(read, filler):
    [paper] = read(f"TY  - JOUR\nTI  - Naps\nKW  - sleep\nKW  - {filler}\nER  - \n")
    assert paper.keywords == ("sleep",)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Rook, Ann; Wren, Bo & Lark, Cy", ["Rook, Ann", "Wren, Bo", "Lark, Cy"]),
        ("Ann Rook; Bo Wren and Cy Lark", ["Ann Rook", "Bo Wren", "Cy Lark"]),
        ("Rook, A.; Wren, B.; & Lark, C.", ["Rook, A.", "Wren, B.", "Lark, C."]),
        ("Rook, Ann; Marks & Spencer", ["Rook, Ann", "Marks & Spencer"]),
        (
            "Rook, Ann; Sandby Food and Drug Administration",
            ["Rook, Ann", "Sandby Food and Drug Administration"],
        ),
        ("Rook, V, Ann and Wren, Bo", ["Rook, Ann V", "Wren, Bo"]),
    ],
)
def test_the_last_two_authors(read, text, names):
    [paper] = read(f'Author,Title\n"{text}",Kelp\n')
    assert [author.name for author in paper.authors] == names


def test_europe_pmcs_table_has_pubmed_ids_and_others(read):
    papers = read("SOURCE,EXTERNAL_ID,TITLE,JOURNAL\nMED,417,Ears,Ear Lett\nCBA,417,Eyes,\n")
    assert [paper.ids for paper in papers] == [{"pmid": "pmid:417"}, {"europepmc": "europepmc:417"}]
    assert papers[1].venue is None


@pytest.mark.parametrize("number", [1045, 1998])
def test_erics_article_number_is_no_year(read, number):
    [paper] = read(
        f"OWN - ERIC\nTI  - Kelp\nJT  - Lessons\nDP  - Article {number} 2023\nAB  - It grew.\n"
        "ISSN - EISSN-2227-7102\n"
    )
    assert (paper.year, paper.abstract, paper.venue.issns) == (2023, "It grew.", ("2227-7102",))


def test_an_erratums_notice_is_no_part_of_the_title(read):
    papers = read(
        "Title\nKelp.[Erratum appears in Algae. 2013;27(3):377]\n"
        '"Kelp... [corrected][published erratum appears in ALGAE 2013]"\n'
    )
    assert [paper.title for paper in papers] == ["Kelp.", "Kelp"]


@pytest.mark.parametrize(
    ("content", "hints"),
    [
        (WOS.format("D2 10.5555/book\nFX " + "We thank them all. " * 30), {}),
        ("@book{a, title={Kelp}, journal={Algae}, address={Oslo}, journal-iso={Alg.}}", {}),
        ("Title,DOI,Link,EID\nKelp,10.5555/a,https://doi.org/10.5555/b,2-s2.0-1\n", {}),
        (
            "Lens ID,Title,First Author Affiliation\n1,Kelp,Sandby University\n",
            {"First Author Affiliation": "affiliations"},
        ),
    ],
)
def test_a_hint_offers_only_a_column_that_fits_an_empty_field(read, content, hints):
    report = Report("export", "table")
    for item in read(content, unused=True):
        {Paper: report.observe, Unused: report.note_unused}[type(item)](item)
    assert {name: fit for name, fit in report.unused[0].fits.items() if fit} == hints


def test_mesh_rdf_has_the_terms_of_every_meaning_and_marks_obsolete_headings(read):
    live, obsolete = read(
        f"""{TURTLE}
        m:D1 a v:TopicalDescriptor; rdfs:label "Kelp"@en; v:active true; v:concept m:M2 .
        m:M2 v:preferredTerm m:T2; v:scopeNote "Of one kind only."@en .
        m:T2 v:prefLabel "Kombu"@en .
        m:D2 a v:TopicalDescriptor; rdfs:label "[OBSOLETE] Wrack"@en; v:active false ."""
    )
    assert (live.synonyms, live.definition, live.deprecated) == (("Kombu",), "", False)
    assert (obsolete.name, obsolete.deprecated) == ("Wrack", True)


@pytest.mark.parametrize(
    ("statements", "names"),
    [
        (
            ":Alga a owl:Class . :Kelp rdfs:subClassOf :Alga . "
            ':s a skos:Concept; skos:prefLabel "x" .',
            {"Alga", "Kelp", "x"},
        ),
        (
            ':Term a owl:Class . :s a skos:Concept, :Term; skos:prefLabel "x" .',
            {"x"},
        ),
    ],
)
def test_an_ontology_keeps_its_classes_beside_a_skos_concept(read, statements, names):
    assert {concept.name for concept in read(TURTLE + statements)} == names
