"""Web of Science, RIS, BibTeX, PubMed and MARC."""

import pymarc
import pytest

from kg.importers.papers.citations import scopus_references, wos_references
from kg.importers.records import MESH, Author, CitedWork, Institution, Note, Skipped, Subject

WOS_PLAIN = """FN Clarivate
VR 1.0
PT J
AU Doe, J
   Roe, R
AF Doe, Jane
   Roe, Rick
TI "Wet soil and
   dry soil
SO GEO
DT Article; Proceedings Paper
DE soil; heavy
   rain
C1 [Doe, Jane; Roe, Rick] Univ Example, Dept Soil, Boston, MA 02115 USA.
CR Poe A, 2000, J SOIL, V45, P425, DOI 10.1000/x;2-K
   [Anonymous], 1999, RAIN
EA JAN 2020
UT WOS:1
ER

EF"""
WOS_TAB = (
    "PT\tAF\tTI\tSO\tDT\tDE\tC1\tCR\tEA\tUT\r\n"
    'J\tDoe, Jane; Roe, Rick\t"Wet soil and dry soil\tGEO\tArticle; Proceedings Paper\t'
    "soil; heavy rain\t[Doe, Jane; Roe, Rick] Univ Example, Dept Soil, Boston, MA 02115 USA\t"
    "Poe A, 2000, J SOIL, V45, P425, DOI 10.1000/x;2-K; [Anonymous], 1999, RAIN\tJAN 2020\tWOS:1\t"
)
WOS_BIBTEX = r"""@article{ WOS:1,
Author = {Doe, Jane and Roe,
   Rick},
Title = {{"Wet soil and
   dry soil}},
Journal = {{GEO}}, Year = {{2020}}, Type = {{Article; Proceedings Paper}},
Keywords = {{soil; heavy
   rain}},
Affiliation = {{Doe, J (Corresponding Author), Univ Example, Boston, MA 02115 USA.
   Doe, Jane; Roe, Rick, Univ Example, Dept Soil, Boston, MA 02115 USA.}},
Cited-References = {{Poe A, 2000, J SOIL, V45, P425, DOI 10.1000/x;2-K.
   {[}Anonymous], 1999, RAIN.}},
Unique-ID = {{ISI:1}},
}"""


def test_web_of_science_gives_one_paper_in_every_layout(read):
    [paper] = read(WOS_PLAIN)
    assert read(WOS_TAB.encode("utf-16")) == read(WOS_BIBTEX) == [paper]
    assert (paper.title, paper.year, paper.venue.kind) == (
        '"Wet soil and dry soil',
        2020,
        "journal",
    )
    assert paper.keywords == ("soil", "heavy rain")
    assert paper.authors[1].institutions == (
        Institution("Univ Example", country="US", city="Boston"),
    )
    assert [cited.doi for cited in paper.cited_works] == ["doi:10.1000/x;2-k", ""]


def test_wos_extra_comma_in_a_cited_author(read):
    [paper] = read(
        "PT J\nTI Soil\nCR Doe, JA, 1997, J SOIL, V3, P4, DOI DOI 10.1000/abc\nUT WOS:1\nER"
    )
    assert paper.cited_works == (
        CitedWork("doi:10.1000/abc", "Doe JA", 1997, (), "J SOIL", "3", "4"),
    )


@pytest.mark.parametrize(
    ("written", "doi"),
    [
        ("[10.1000/x, DOI 10.1000/X]", "10.1000/x"),
        ("10.1890/1[2:A]2.0.CO;2", "10.1890/1[2:a]2.0.co;2"),
    ],
)
def test_wos_dois_with_brackets(written, doi):
    assert [c.doi for c in wos_references(f"Doe J, 2000, GEO, DOI {written}")] == [f"doi:{doi}"]


@pytest.mark.parametrize(
    "reference",
    [
        "Doe, J., Roe, R.A., Wet, dry; and cold soil (1999) Geo, 12 (3), pp. 45-67",
        "Doe, J, Roe, RA, Wet, dry; and cold soil (1999) Geo, 12, p. 45",
        "Doe J., Roe R.A., Wet, dry; and cold soil, Geo, 12, 3, pp. 45-67, (1999)",
        "Doe J.; Roe R.A.; Et al., Wet, dry; and cold soil, Geo, 12, pp. 45-67, (1999)",
    ],
)
def test_scopus_references_of_each_era(reference):
    first, second = scopus_references(
        f"{reference}; Low B., Undated; {reference.replace('Doe', 'Poe')}"
    )
    assert (first.author[:3], second.author[:3]) == ("Doe", "Poe")
    assert (first.year, first.source, first.volume, first.page) == (1999, "Geo", "12", "45")
    assert "Wet, dry; and cold soil" in first.titles


def test_ris_repeated_tags(read):
    [paper] = read("TY  - JOUR\nTI  - A\nT2  - Geo\nSN  - 0000-0019\nSN  - 0000-0027\nER  - ")
    assert paper.venue.issns == ("0000-0019", "0000-0027")
    assert [
        p.title for p in read("TY  - JOUR\nTI  - A\nSN  - 0000-0019\nSN  - 0000-0027\nER  - ")
    ] == ["A"]


def test_ris_from_ovid(read):
    paper, skipped, _, note = read(
        "1.\nTY  - JOUR\nDB  - Ovid MEDLINE(R)\nID  - 123456\nT1  - Wet\nsoil\nA1  - Doe, Jane\n"
        "Y1  - 2019//\nN2  - It is wet.\nDO  - https://dx.doi.org/10.1/X\nKW  - *Soil/an\nER  - \n"
        "Link to the record\n2.\nTY  - JOUR\nER  -\n3.\nTY  - BOOK\nTI  - Cut sh"
    )
    assert paper.ids == {"doi": "doi:10.1/x", "pmid": "pmid:123456"}
    assert (paper.title, paper.year, paper.keywords) == ("Wet soil", 2019, ("Soil",))
    assert skipped == Skipped("line 15", "it has no title")
    assert "cut short" in note.text


@pytest.mark.parametrize("origin", ["Embase\nDB  - Medline", "PubMed Central", "PsycINFO"])
def test_other_accession_numbers_are_no_pubmed_ids(read, origin):
    assert read(f"TY  - JOUR\nTI  - A\nDB  - {origin}\nAN  - 1234567\nER  -")[0].ids == {}


def test_scopus_bibtex_without_references(read):
    paper, note = read(
        "Scopus\nEXPORT DATE: 01 May 2024\n\n"
        "@ARTICLE{Doe2024, author={Doe, Jane}, title={Soil}, year={2024}}"
    )
    assert (paper.title, paper.year, paper.authors) == ("Soil", 2024, (Author("Doe, Jane"),))
    assert note == Note("Scopus leaves references out of its BibTeX; its CSV export has them.")


def test_scopus_bibtex_of_2017(read):
    entry = "@ARTICLE{D 1,author={Doe, J.a b , Roe, R.b },title={%s},keywords={x},source={Scopus}}"
    first, second = read(f"{entry % 'A'}\n{entry % 'B'}")
    assert [author.name for author in first.authors] == ["Doe, J.", "Roe, R."]
    assert (second.title, second.keywords) == ("B", ())


def test_bibtex_macros_and_latex(read):
    skipped, paper, _ = read(
        r"""% a comment
        @string{geo = "Geo"}
        @article{broken, title = {Open
        @inproceedings{a, title = {{DNA} in 5% of M{\"u}ller's $\alpha$ soils \& C#},
          crossref = {p},
          author = {H{\aa}kan Doe and {Soil and Rain Inc.} and others}, keywords = {soil, rain}}
        @proceedings{p, title = geo # " Days", date = {2020-05-01}}"""
    )
    assert skipped.place == "line 3"
    assert paper.title == "DNA in 5% of Müller's α soils & C#"
    assert [author.name for author in paper.authors] == ["Håkan Doe", "Soil and Rain Inc."]
    assert (paper.year, paper.venue.name, paper.venue.kind) == (2020, "Geo Days", "conference")
    assert paper.keywords == ("soil", "rain")


def test_pubmed_xml_and_medline_agree(read):
    [xml] = read("""<?xml version="1.0"?>
    <!DOCTYPE PubmedArticleSet SYSTEM "pubmed.dtd">
    <PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>7</PMID><Article>
      <Journal><JournalIssue><PubDate><MedlineDate>1998 Dec-1999 Jan</MedlineDate></PubDate>
        </JournalIssue><Title>Geo</Title></Journal>
      <ArticleTitle>[CO<sub>2</sub> in soil].</ArticleTitle>
      <Abstract><AbstractText>One.</AbstractText><AbstractText>Two.</AbstractText></Abstract>
      <AuthorList><Author><LastName>Doe</LastName><ForeName>Jane</ForeName><AffiliationInfo>
        <Affiliation>Example University, Oslo, Norway. jd@example.org</Affiliation>
        </AffiliationInfo></Author>
        <Author><CollectiveName>Soil Group</CollectiveName></Author></AuthorList></Article>
      <MeshHeadingList><MeshHeading><DescriptorName UI="D012987">Soil</DescriptorName></MeshHeading>
      </MeshHeadingList></MedlineCitation><PubmedData><ReferenceList><Reference><ArticleIdList>
        <ArticleId IdType="doi">10.1/cited</ArticleId></ArticleIdList></Reference></ReferenceList>
      </PubmedData></PubmedArticle>
      <DeleteCitation><PMID>8</PMID></DeleteCitation></PubmedArticleSet>""")
    [text] = read(
        "\nPMID- 7\nDP  - 1998 Dec\nTI  - [CO2 in\n      soil].\nAB  - One. Two.\nFAU - Doe, Jane\n"
        "AU  - Doe J\nAD  - Example University, Oslo, Norway.\nCN  - Soil Group\nJT  - Geo\n"
        "MH  - *Soil/analysis\n"
    )
    for paper in xml, text:
        assert (paper.ids, paper.title, paper.year) == ({"pmid": "pmid:7"}, "CO2 in soil.", 1998)
        assert paper.abstract == "One. Two."
        assert paper.authors == (
            Author(
                "Doe, Jane", institutions=(Institution("Example University", "", "NO", "Oslo"),)
            ),
            Author("Soil Group"),
        )
    assert xml.subjects == (Subject(MESH + "D012987", "Soil", MESH),)
    assert text.subjects == (Subject("", "Soil", MESH),)
    assert xml.references == ("doi:10.1/cited",)


def marc_record(title, status="n"):
    record = pymarc.Record(leader=f"00000{status}am a2200000 a 4500")
    record.add_field(pymarc.Field("001", data="7"))
    for tag, subfields in [
        ("100", [("a", "Doe, Jane,"), ("0", "(DE-588)11")]),
        ("245", [("a", f"{title} :"), ("b", "a study /"), ("c", "Jane Doe.")]),
        ("264", [("c", "[2023]")]),
        ("650", [("a", "Boden"), ("0", "(DE-588)4007348-8"), ("2", "gnd")]),
        ("650", [("8", "1\\p"), ("a", "A machine's guess")]),
        ("883", [("8", "1\\p"), ("a", "classifier")]),
        ("700", [("a", "Roe, Rick"), ("4", "trl")]),
    ]:
        parts = [pymarc.Subfield(*part) for part in subfields]
        record.add_field(pymarc.Field(tag, pymarc.Indicators("0", "7"), parts))
    return record


def test_marc_binary_and_xml_agree(read):
    record = marc_record("Böden")
    [paper] = read(record.as_marc())
    reply = b"<zs:records><zs:record>%s</zs:record></zs:records>" % pymarc.record_to_xml(record)
    assert read(reply) == [paper]
    assert (paper.title, paper.year, paper.type) == ("Böden: a study", 2023, "book")
    assert paper.authors == (Author("Doe, Jane", "gnd:11"),)
    gnd = "https://d-nb.info/gnd/"
    assert paper.subjects == (Subject(gnd + "4007348-8", "Boden", gnd),)


def test_marc_8_and_mislabelled_utf_8(read):
    utf8 = marc_record("Böden").as_marc()
    unmarked = utf8[:9] + b" " + utf8[10:]
    for saved in unmarked, unmarked.replace("ö".encode(), b"\xe8o"):
        assert read(saved)[0].title == "Böden: a study"


def test_marc_damage_costs_one_record(read):
    soil, rain = marc_record("Soil").as_marc(), marc_record("Rain").as_marc()
    first, broken, deleted, last = read(soil + b"junk\x1d" + marc_record("X", "d").as_marc() + rain)
    assert (broken.place, deleted.reason) == ("record 2", "it is marked as deleted")
    assert first.ids != last.ids, "one number without an agency does not make two books one"
