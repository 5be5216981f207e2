"""`kg.open`, and the notebook that shows it."""

import inspect
import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import kg
from kg.errors import InputError
from tests.themes import invented

DOCS = Path(__file__).parents[2] / "docs"
RECORDS = [invented.paper(field, number) for field in invented.FIELDS for number in range(12)]


@pytest.fixture(scope="module")
def tour(module_workspace, tmp_path_factory):
    """The notebook's variables, once all its cells have run."""
    folder, variables = tmp_path_factory.mktemp("tour"), {}
    table = pd.DataFrame(RECORDS)[["title", "abstract", "year", "venue"]]
    table["authors"] = ["; ".join(each["name"] for each in paper["authors"]) for paper in RECORDS]
    table.to_csv(folder / "papers.csv", index=False)
    (folder / "my-field").symlink_to(module_workspace.home)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for cell in json.loads((DOCS / "tour.ipynb").read_text())["cells"]:
            if cell["cell_type"] == "code":
                exec("".join(cell["source"]), variables)
    with variables["field"]:
        yield variables | {"folder": folder}


def test_the_notebook_goes_from_a_frame_to_a_report(tour):
    assert "Our main theme" in (tour["folder"] / "report.html").read_text()
    assert tour["themes"]["papers"].sum() == len(RECORDS)
    largest = tour["largest"]
    assert largest.paper_count == len(largest.papers) == largest.years["papers"].sum()
    assert largest.share == pytest.approx(largest.paper_count / len(RECORDS))


def test_a_concept_counts_the_papers_that_pass_the_filter(tour):
    field, concept = tour["field"], tour["concept"]
    years = concept.papers["year"]
    assert concept.paper_count == len(years) and concept == field.concept(concept.name)
    middle = field.where(years=f"{years.min() + 1}-").where(years=f"-{years.max() - 1}")
    expected = years.between(years.min() + 1, years.max() - 1).sum()
    narrowed = middle.concept(concept.id)
    assert narrowed.paper_count == len(narrowed.papers) == expected < len(years)
    assert sum(bar.get_height() for bar in narrowed.plot().axes[0].patches) == expected
    assert all(0 < other.score <= 1 and other.paper_count for other in concept.related)
    with pytest.raises(InputError, match="takes no filter"):
        middle.query("MATCH (p:Paper) RETURN count(p)")
    with pytest.raises(InputError, match="no filter 'year'"):
        field.where(year=2020)


def test_a_name_stays_text_in_a_notebook(tour):
    field = tour["field"]
    field.correct("rename", tour["concept"].id, value="<img src=x>")
    for thing in (field.concept(tour["concept"].id), field.theme(tour["largest"].id)):
        assert "&lt;img src=x&gt;" in thing._repr_html_()
        assert "<img src=x>" not in thing._repr_html_()
    assert "<svg" in tour["concept"].plot()._repr_svg_()


def test_a_frame_or_one_path_is_imported_with_its_lists(tour):
    field = tour["field"]
    frame = pd.DataFrame(
        {
            "DOI": ["10.5555/x", "10.5555/y"],
            "Title": ["Dunes, “grey” and white", "Salt marsh"],
            "Year": [2001, None],
            "Authors": [["Rook, Ann", "Wren, Bo"], []],
        }
    ).set_index("DOI")
    assert list(field.import_files(frame)["new"]) == [2]
    [file] = field.import_files(frame)["file"]
    asked = "MATCH (p:Paper {doi: '10.5555/x'}) RETURN p.title, p.year, COUNT { (p)<-[:WROTE]-() }"
    assert field.query(asked).to_numpy().tolist() == [["Dunes, “grey” and white", 2001, 2]]
    field.remove_files(file)
    assert field.query(asked).empty
    field.import_files(pd.DataFrame(RECORDS[:1]))
    assert list(field.leaders("country")["name"]) == ["Norway"]


def test_opening_a_field_loads_no_heavy_library():
    script = "import kg, sys; kg.open('nowhere').status; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "kg.api.overview" in loaded and not {"scipy", "matplotlib", "numba"} & {*loaded}


def test_a_method_shows_its_parameters():
    assert "text" in inspect.signature(kg.open("nowhere").search).parameters
