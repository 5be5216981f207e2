import re
from pathlib import Path

import pytest
import typer

from kg import cypher
from kg.cli.app import app

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def commands(group, prefix="kg"):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", command


def test_every_command_has_help_and_is_in_the_manual():
    manual = "".join(page.read_text() for page in PAGES)
    found = dict(commands(typer.main.get_command(app)))
    assert [name for name, command in found.items() if not command.help] == []
    assert [name for name in found if name not in manual] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_query_says_what_it_answers():
    files = cypher.FOLDER.rglob("*.cypher")
    assert [file.name for file in files if not file.read_text().startswith("// ")] == []
