"""Column names, empty rows and columns, and summary rows."""

import io

import pytest

from itss.io import read_table
from tests.io.helpers import BODY, read_csv_text


def test_build_table_drops_unnamed_empty_column():
    assert list(read_csv_text("x,,y\n1,,2\n3,,4\n")) == ["x", "y"]


def test_build_table_deduplicates_names_ignoring_case():
    assert list(read_csv_text("x,X,,x\n1,2,3,4\n")) == ["x", "X (2)", "column 3", "x (3)"]


@pytest.mark.parametrize("missing", ["nan", "NA"])
def test_build_table_keeps_row_of_missing_values(missing):
    assert len(read_csv_text(f"x,y\n{missing},{missing}\n{BODY}")) == 4


def test_build_table_keeps_integer_dtype_with_empty_rows():
    assert read_csv_text("x,y\n1,2\n3,4\n,\n").equals(read_csv_text("x,y\n1,2\n3,4\n"))


def test_build_table_warns_of_dropped_summary_row():
    text = "grade,x,y\ngood,1,2\npoor,2,3\ngood,3,4\naverage,2,2\n"
    with pytest.warns(UserWarning, match=r"Line 5 \(summary row\): average 2 2"):
        table = read_table(io.StringIO(text))
    assert len(table) == 3 and not table.attrs
