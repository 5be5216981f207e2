"""Real exports, which the project may not distribute. Skipped where they are absent."""

import csv
import re
from pathlib import Path

import pytest

from kg.importers.inputs import ReadOptions, find_inputs
from kg.importers.records import Note, Skipped, Unused
from kg.importers.source import Source
from kg.importers.wikipedia.mediawiki_sql import rows

FOLDER = Path(__file__).parents[3] / "shared" / "formats"
if not FOLDER.is_dir():
    pytest.skip("the real exports are absent", allow_module_level=True)
LINES = (FOLDER / "MANIFEST.tsv").read_text("utf-8").splitlines()
UNCLAIMED = re.compile(r"openalex-snapshot/(?!works)")
SAMPLES = [
    row
    for row in csv.DictReader(LINES, delimiter="\t", quoting=csv.QUOTE_NONE)
    if not UNCLAIMED.match(row["file"])
]


def letters(text):
    return re.sub(r"[\W_]", "", text)


def read(file, language="en"):
    [found] = find_inputs([FOLDER / file], ReadOptions(language=language))
    return [item for item in found.read() if not isinstance(item, Unused)]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["file"])
def test_count_and_first_title(sample):
    file, first = sample["file"], letters(sample["first_title"])
    if sample["format"] == "mediawiki-sql":
        found = [row for _, row in rows(Source(FOLDER / file, ReadOptions()))]
        assert len(found) == int(sample["records"])
        assert not first or first in letters(str(found[0]))
        return
    # The manifest gives a vocabulary's first label, whatever its language.
    items = read(file, "sv" if "yso" in file else "en")
    assert not [item for item in items if isinstance(item, Skipped)]
    records = [item for item in items if not isinstance(item, Note)]
    notes = " ".join(item.text for item in items if isinstance(item, Note))
    left_out = sum(map(int, re.findall(r"(\d+) (?:pages|entities)", notes)))
    assert len(records) + left_out == int(sample["records"])
    if sample["format"] == "wikidata-json":
        first = letters("".join(sample["first_title"].split()[1:]))
    if first:
        title = getattr(records[0], "title", None) or records[0].name
        assert letters(title).lower().startswith(first.lower())


def test_web_of_science_plain_and_tab_give_the_same_records():
    assert read("wos-plaintext/wosfile_plaintext.txt") == read("wos-tab/win_utf8.txt")
