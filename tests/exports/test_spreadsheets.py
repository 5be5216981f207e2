import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from kg.exports.spreadsheets import delimited

PLAIN = st.none() | st.text("a é,;\"'")


@given(
    st.lists(st.tuples(PLAIN, st.floats(), st.none() | st.integers(-9, 2**60), st.booleans())),
    st.integers(1, 4),
    st.sampled_from(",\t"),
)
def test_harmless_rows_are_written_as_pandas_writes_them(rows, width, separator):
    frame = pd.DataFrame(rows, columns=['a "text"', "x,y", "count", "flag"], dtype=object)
    frame = frame.astype({"x,y": float, "count": "Int64", "flag": bool}).iloc[:, :width]
    expected = frame.to_csv(sep=separator, index=False, lineterminator="\n")
    assert delimited(frame, separator) == expected


def test_formulas_lists_and_line_breaks_become_plain_cells():
    frame = pd.DataFrame({"=a": [["=1", "b,c"], "x\r\ny", None], "n": [-0.1, None, 2]})
    assert delimited(frame.astype({"n": "float32"})) == "'=a,n\n\"'=1; b,c\",-0.1\nx  y,\n,2.0\n"
