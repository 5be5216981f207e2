"""The manual: its links, its generated references, and the commands of its tutorials."""

import re
import runpy
import shlex
from pathlib import Path

import pymarc
import pytest

from kg import cypher

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.glob("*.md"))]
NUMBER = r"-?\d+(?:[,.]\d+)*"
BARS = "[▁-█]+"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = []
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{path}#{anchor}")
    assert broken == []


def test_the_readme_names_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in DOCS.glob("*.md") if f"docs/{page.name}" not in readme] == []


def test_the_references_are_what_the_code_says():
    for page, text in runpy.run_path(str(DOCS / "generate.py"))["pages"]().items():
        assert page.read_text("utf-8") == text, "Run `python docs/generate.py`."
        assert "\nNone\n" not in text, "A function of the API has no docstring."


def test_every_query_says_what_it_answers():
    files = cypher.FOLDER.rglob("*.cypher")
    assert [file.name for file in files if not file.read_text().startswith("// ")] == []


def fits(shown, printed):
    """Say whether a tutorial's line is the printed one, where "…" stands for any text.

    The encoder rounds differently on each processor, so a number may be off by a tenth.
    """
    shown, printed = (re.sub(BARS, "▁", " ".join(line.split())) for line in (shown, printed))
    words = [re.escape(part).replace("…", ".*") for part in re.split(NUMBER, shown)]
    found = re.fullmatch(f"({NUMBER})".join(words), printed)
    return bool(found) and all(
        float(now.replace(",", "")) == pytest.approx(float(then.replace(",", "")), 0.1, 0.1)
        for then, now in zip(re.findall(NUMBER, shown), found.groups(), strict=True)
    )


@pytest.mark.parametrize(
    "printed, expected",
    [
        ("Flood  1,010  0.95 ▂█ x y", True),
        ("Flood 1,200 0.97 ▁ x", False),
        ("Tax 1,000 0.97 ▁ x", False),
    ],
)
def test_a_shown_line_allows_only_small_differences(printed, expected):
    assert fits("Flood 1,000 0.97 ▁▅ …", printed) is expected


@pytest.fixture
def follow(demo, home, cli, tmp_path, monkeypatch):
    """Runs a tutorial's `console` blocks in an empty folder, and checks the lines shown."""
    (tmp_path / ".kg").symlink_to(home)
    monkeypatch.chdir(tmp_path)

    def run(name):
        blocks = re.findall(r"```console\n(.*?)```", (DOCS / name).read_text("utf-8"), re.DOTALL)
        steps = re.split(r"^\$ kg ", "".join(blocks), flags=re.MULTILINE)[1:]
        assert steps
        outdated = []
        for command, *shown in map(str.splitlines, steps):
            result = cli(*shlex.split(command))
            assert result.code == 0, f"kg {command}: {result.err}"
            printed = (result.err + result.out).splitlines()
            if missing := [line for line in shown if not any(fits(line, each) for each in printed)]:
                outdated += [f"kg {command} no longer prints {missing}, but:", *printed]
        assert not outdated, "\n".join([f"Update docs/{name}.", *outdated])

    return run


def test_the_librarians_tutorial(follow, demo, cli):
    follow("tutorial-librarian.md")
    reviewed, unreviewed, _ = pymarc.MARCReader(Path("done.mrc").read_bytes())
    assert [field["a"] for field in reviewed.get_fields("650", "883")] == ["Biodiversity"]
    assert (unreviewed["650"]["a"], unreviewed["883"]["a"]) == ("Wind power", "kg")
    assert "skos:editorialNote" in Path("proposals.ttl").read_text("utf-8")
    # The other tutorial starts from the same demo.
    for row in cli("correct", "list", "--format", "json").rows:
        assert cli("correct", "undo", row["key"]).code == 0


def test_the_analysts_tutorial(follow):
    follow("tutorial-analyst.md")
    assert Path("charcoal.ris").read_text("utf-8").count("TY  - ") == 20
    assert Path("study.docx").stat().st_size > 100_000
