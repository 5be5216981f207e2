import csv
import io
import json

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.cli.options import Format
from kg.cli.output import print_rows
from kg.errors import InputError
from kg.filters import PaperFilter


def printed(values, format):
    stream = io.StringIO()
    print_rows(pd.DataFrame({"name": values, "score": -0.5}), format, stream)
    return stream.getvalue()


def test_a_terminal_gets_neither_markup_nor_control_codes():
    text = printed(["[red]x[/b] :smile: \x1b]0;title\x07"], Format.TABLE)
    assert "[red]x[/b] :smile:" in text and "\x1b" not in text


@pytest.mark.parametrize("format, separator", [(Format.CSV, ","), (Format.TSV, "\t")])
def test_a_spreadsheet_gets_no_formula(format, separator):
    text = printed(["=1+1", "@A1", "-2+3", "+SUM(A1)", "-12", 'a,"b"'], format)
    _, *rows = csv.reader(io.StringIO(text), delimiter=separator)
    assert [name for name, _ in rows] == ["'=1+1", "'@A1", "'-2+3", "'+SUM(A1)", "-12", 'a,"b"']
    assert {score for _, score in rows} == {"-0.5"}


@given(st.lists(st.text(), max_size=4))
def test_json_is_exact_and_tsv_has_a_line_a_row(values):
    assert [row["name"] for row in json.loads(printed(values, Format.JSON))] == values
    assert printed(values, Format.TSV).count("\n") == len(values) + 1


@pytest.mark.parametrize(
    "text, years",
    [
        ("1995", (1995, 1995)),
        ("1990-1999", (1990, 1999)),
        ("1990-", (1990, None)),
        ("-1999", (None, 1999)),
    ],
)
def test_years(text, years):
    assert PaperFilter.parse(text) == PaperFilter(*years)


@pytest.mark.parametrize("text", ["-", "90s", "1999-1990"])
def test_bad_years(text):
    with pytest.raises(InputError):
        PaperFilter.parse(text)


def test_redirected_output_is_utf_8_whatever_the_code_page(workspace, cli, monkeypatch):
    redirected = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    monkeypatch.setattr("sys.stdout", redirected)
    for format in Format:
        assert cli("query", "RETURN 'Łukasz 王' AS name", "--format", format.value).code == 0
    assert redirected.buffer.getvalue().decode().count("Łukasz 王") == len(Format)
