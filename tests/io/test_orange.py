"""Orange's three header lines."""

import pytest

from tests.io.helpers import list_skipped_lines, read_csv_file

BODY = "2.3\t1.8\tn\t0\n2.5\t1.6\ts\t0\n4.9\t7.8\tn\t2\n"


@pytest.mark.parametrize("types", ["c\tc\td\td", "continuous\tcontinuous\tn s\tdiscrete"])
def test_parse_orange_header_applies_types_and_class(types):
    result = read_csv_file(f"x\ty\tsite\tkind\n{types}\n\t\t\tclass\n{BODY}")
    assert list(map(str, result.table.dtypes)) == ["float64", "float64", "category", "category"]
    assert (result.label_column, list(result.table["kind"])) == ("kind", ["0", "0", "2"])
    assert [line_number for line_number, _ in list_skipped_lines(result)] == [2, 3]


def test_parse_orange_header_accepts_empty_flags():
    result = read_csv_file(f"x\ty\tsite\tkind\nc\tc\td\td\n\t\t\t\n{BODY}")
    assert (result.table.shape, result.label_column) == ((3, 4), None)
