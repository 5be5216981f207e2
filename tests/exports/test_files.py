import csv
import io
import json
from xml.etree import ElementTree

import bibtexparser
import docx
import networkx
import pandas as pd
import pymarc
import pytest
import rispy

from kg.analysis.models import ListedPaper
from kg.exports import references
from kg.exports.files import one_line
from kg.rendering.bibliography import quotation
from tests.exports.test_marc import marc_record
from tests.web.small import AWKWARD, EX

pytestmark = pytest.mark.usefixtures("small")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("Tax", ["p1", "p2", "p3", "p5", "p4"]),
        ("Tax --no-narrower", ["p1", "p2", "p5"]),
        ("Economy --limit 1", ["p1"]),
        ("Tax Climate", ["p3", "p4"]),
        ("Tax --years 1991-1999", ["p2"]),
        ("Tax --type Review", ["p1"]),
        ("Tax --venue weather", ["p3", "p4"]),
        ("Tax --institution kiel", ["p1", "p2"]),
        ("Tax --country no --years -1999", ["p2"]),
        ("Tax Climate --years 1990", []),
        ("Tax Climate --years 1990 --any", ["p1"]),
    ],
)
def test_reading_list(cli, arguments, expected):
    rows = cli("papers", *arguments.split(), "--format", "json").rows
    assert [row["paper"] for row in rows] == expected


def test_ris_reads_back(cli, tmp_path):
    cli("papers", "Tax", "-o", tmp_path / "list.ris")
    entries = rispy.loads((tmp_path / "list.ris").read_text(encoding="utf-8"))
    assert [entry["type_of_reference"] for entry in entries] == ["JOUR"] * 5
    assert (entries[0]["doi"], entries[0]["year"]) == ("10.1000/p1", "1990")
    assert entries[1]["authors"] == ["Ash, Ada", "Bö, B.C."]
    assert "{{7*7}} }" in entries[3]["title"]


def test_bibtex_reads_back_though_a_title_has_a_lone_brace(cli):
    library = bibtexparser.parse_string(cli("papers", "Tax", "--format", "bibtex").out)
    assert not library.failed_blocks and len(library.entries) == 5
    assert library.entries[0].key == "ash1990growth"
    assert library.entries[1]["author"] == "Ash, Ada and Bö, B.C."
    assert r"\textbraceright{} \textbackslash{}u0022 \&" in library.entries[3]["title"]


@pytest.mark.parametrize("format", ["table", "csv", "ris", "bibtex"])
def test_a_title_commands_neither_terminal_nor_spreadsheet(cli, format):
    out = cli("papers", "Tax", "--format", format).out
    assert "\x1b" not in out and "[red]" in out
    if format == "csv":
        assert not any(cell.startswith("=") for row in csv.reader(io.StringIO(out)) for cell in row)


def test_graphml_opens_in_networkx(cli):
    graph = networkx.parse_graphml(cli("export", "graphml").out, force_multigraph=True)
    assert graph.nodes["paper:p1"]["year"] == 1990
    assert graph.nodes["author:odd"]["entity"] == "Author" != graph.nodes["venue:odd"]["entity"]
    assert graph.nodes["concept:term:odd"]["label"] == one_line(AWKWARD)
    assert list(graph["paper:p4"][f"concept:{EX}nino"].values()) == [
        {"relation": "TAGGED", "score": 0.9}
    ]
    assert all("entity" in node for node in graph.nodes.values())
    concepts = networkx.parse_graphml(cli("export", "graphml", "--concepts-only").out)
    assert (len(concepts), concepts.number_of_edges()) == (6, 4)


def test_parquet_keeps_types_and_text(cli, tmp_path):
    cli("export", "parquet", "-o", tmp_path / "graph")
    tables = {path.stem: pd.read_parquet(path) for path in (tmp_path / "graph").iterdir()}
    assert tables["papers"].set_index("id").loc["p1", ["year", "citations"]].tolist() == [1990, 2]
    assert AWKWARD in set(tables["concepts"]["name"])
    assert [len(tables[name]) for name in ("citations", "tags", "vectors")] == [3, 6, 5]
    cli("export", "tags", "-o", tmp_path / "tags.parquet")
    assert pd.read_parquet(tmp_path / "tags.parquet").iloc[0].tolist() == ["p1", EX + "tax", 0.7]


def test_gensim_loads_the_vectors(cli, tmp_path):
    cli("export", "word2vec", "-o", tmp_path / "vectors.txt")
    gensim = pytest.importorskip("gensim")
    vectors = gensim.models.KeyedVectors.load_word2vec_format(tmp_path / "vectors.txt")
    assert len(vectors) == 5 and vectors.index_to_key[0] == "Tax"
    assert vectors.most_similar("Tax")[0] == ("Carbon_tax", pytest.approx(0.8))


def test_vosviewer_links_count_shared_papers(cli, tmp_path):
    cli("export", "vosviewer", "-o", tmp_path)
    items = pd.read_csv(tmp_path / "map.txt", sep="\t", index_col="label")
    assert list(items)[:4] == ["id", "x", "y", "cluster"]
    assert items.loc["Tax", ["weight<Occurrences>", "score<Avg. pub. year>"]].tolist() == [3, 1995]
    links = pd.read_csv(tmp_path / "network.txt", sep="\t", header=None, index_col=[0, 1])
    assert links.loc[tuple(sorted(items.loc[["Carbon tax", "Climate"], "id"]))].item() == 2


def test_a_network_has_full_counts_and_follows_the_filters(cli):
    def links(*arguments):
        rows = cli("network", *arguments, "--format", "json").rows
        return [[*row.values()][:4] for row in rows]

    assert links("countries") == [["Germany", "Norway", 1, 2]]
    assert links("cocitation")[0][2] == links("coupling", "--years", "1995-")[0][2] == 1
    assert links("concepts")[0][:3] == ["Carbon tax", "Climate", 2]
    assert links("concepts", "--theme", "1") == [["Tax", AWKWARD, 1, 2]]
    nodes = cli("network", "coauthors", "--nodes", "--format", "json").rows
    assert [(row["name"], row["size"]) for row in nodes] == [("Ash, Ada", 2), ("Bö B.C.", 3)]
    assert "no links" in cli("network", "coupling", "--years", "2000").err
    assert "from 2 to 1,000" in cli("network", "coupling", "--top", 5000).err


def test_a_network_is_the_same_in_each_kind_of_file(cli, tmp_path):
    for ending in ("csv", "json", "gexf", "graphml", "svg"):
        assert not cli("network", "concepts", "-o", tmp_path / f"n.{ending}").code
    weights = sorted(pd.read_csv(tmp_path / "n.csv")["weight"])
    for graph in (
        networkx.read_gexf(tmp_path / "n.gexf"),
        networkx.read_graphml(tmp_path / "n.graphml"),
    ):
        assert sorted(weight for _, _, weight in graph.edges(data="weight")) == weights
    vos = json.loads((tmp_path / "n.json").read_text())["network"]
    names = {item["id"]: item["label"] for item in vos["items"]}
    heaviest = max(vos["links"], key=lambda link: link["strength"])
    assert {names[heaviest["source_id"]], names[heaviest["target_id"]]} == {"Carbon tax", "Climate"}
    assert "El Niño" in "".join(ElementTree.parse(tmp_path / "n.svg").getroot().itertext())
    assert "must end in" in cli("network", "concepts", "-o", tmp_path / "n.xyz").err
    assert not (tmp_path / "n.xyz").exists()


def test_marc_gets_the_vocabularys_tags_that_are_not_subjects_yet(cli, tmp_path):
    given, written = tmp_path / "given.mrc", tmp_path / "written.mrc"
    given.write_bytes(marc_record("10.1000/p4").as_marc() + marc_record("10.1000/p1").as_marc())
    assert "1 of 2 records" in cli("export", "marc", given, "-o", written).err
    first, second = pymarc.MARCReader(written.read_bytes())
    assert [field["0"] for field in first.get_fields("650")[1:]] == [EX + "nino", EX + "carbon"]
    assert second.as_marc() == marc_record("10.1000/p1").as_marc()
    cli("export", "marc", given, "-o", written, "--threshold", 0.5, "--source-code", "ex")
    first, _ = pymarc.MARCReader(written.read_bytes())
    assert [field["2"] for field in first.get_fields("650")[1:]] == ["ex"]


def test_marc_refuses_other_files_and_never_overwrites_its_input(cli, jsonl):
    path = jsonl("papers.jsonl", {"title": "A paper"})
    assert "not one file of MARC" in cli("export", "marc", path).err
    assert "Write to another file" in cli("export", "marc", path, "-o", path).err


TIDES = "the tidal marshes along the whole coast of the North Sea"


def test_the_report_stands_alone(cli, tmp_path):
    assert cli("report", "-o", tmp_path / "report.html", "--title", "Taxes & <more>").code == 0
    html = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<h1>Taxes &amp; &lt;more&gt;</h1>" in html and "Tax and growth" in html
    assert html.count("<img ") == html.count('src="data:image/svg+xml') > 2
    assert not any(text in html for text in ("<script", "<link", 'href="/', "url("))


def test_the_report_in_word_has_real_headings_tables_and_captions(cli, tmp_path):
    path, folder = tmp_path / "study.docx", tmp_path / "figures"
    assert not cli("report", "-o", path, "--sections", "leaders,corpus", "--figures", folder).code
    document = docx.Document(path)
    headings = [each.text for each in document.paragraphs if each.style.name == "Heading 1"]
    assert headings == ["Leaders", "Corpus"]
    countries = cli("leaders", "--kind", "country", "--format", "json").rows
    assert [[cell.text for cell in row.cells][:2] for row in document.tables[0].rows] == [
        ["Country", "Papers"],
        *([row["name"], str(row["papers"])] for row in countries),
    ]
    figures = document.element.xml.count("SEQ Figure")
    assert figures == len(document.inline_shapes) == len([*folder.glob("*.png")]) > 0
    flow = pd.read_csv(next(folder.glob("figure-1-*.csv")))
    assert list(flow["papers"]) == [row["papers"] for row in cli("scope", "--format", "json").rows]
    assert "no section 'theme'" in cli("report", "-o", path, "--sections", "theme").err
    assert docx.Document(path).tables


@pytest.mark.parametrize(
    ("abstract", "quoted"),
    [
        (f"Tides matter. We survey {TIDES} by radar. They rise.", f"We survey {TIDES} by radar."),
        (f"This paper maps {TIDES} (TM). Here is why.", f"This paper maps {TIDES} (TM)."),
        (f"We also survey {TIDES}. We count these {TIDES}.", ""),
        (f"This work was supported by a fund for {TIDES}.", ""),
        (f"We survey {TIDES} as did Ash et al. 2019 before.", ""),
    ],
)
def test_a_quotation_is_a_whole_sentence_that_stands_alone(abstract, quoted):
    assert quotation(ListedPaper.model_construct(abstract=abstract), []) == quoted


@pytest.mark.parametrize(
    ("name", "in_ris", "in_bibtex"),
    [
        ("Ann B. Rook", "Rook, Ann B.", "Rook, Ann B."),
        ("Rook AB", "Rook, A. B.", "Rook, A. B."),
        ("AB Rook", "Rook, A. B.", "Rook, A. B."),
        ("Els van der Wren", "van der Wren, Els", "van der Wren, Els"),
        ("Al Rook Jr.", "Rook, Al, Jr.", "Rook, Jr., Al"),
        ("Service, Ann", "Service, Ann", "Service, Ann"),
        ("World Kelp Organization", "World Kelp Organization", "{World Kelp Organization}"),
    ],
)
def test_a_name_goes_out_in_the_form_that_the_format_means(name, in_ris, in_bibtex):
    fields = dict.fromkeys(("paper", "title", "year", "volume", "page", "doi", "abstract"), "")
    fields |= {"issue": "", "last_page": "", "keywords": []}
    paper = fields | {"authors": [name], "type": "conference-paper", "venue": "Kelp Days"}
    papers = pd.DataFrame([paper])
    assert f"AU  - {in_ris}\r\nC3  - Kelp Days\r\n" in references.ris(papers)
    assert f"author = {{{in_bibtex}}}," in references.bibtex(papers)
