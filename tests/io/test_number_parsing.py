"""Missing values, decimal separators and thousands separators."""

import numpy as np
import pytest

from tests.io.helpers import read_csv_file, read_csv_text


def test_parse_columns_converts_missing_values_and_keeps_text():
    table = read_csv_text("x;y\n1,5;1,5\nn/a;oops\n;2,5\n2,5;3,5\n3;4\n")
    np.testing.assert_array_equal(table["x"], [1.5, np.nan, np.nan, 2.5, 3])
    assert list(table["y"]) == ["1.5", "oops", "2.5", "3.5", "4"]


@pytest.mark.parametrize(
    "text",
    [
        'x,y\n"1,234",0.5\n"2,000",1.5\n',
        "x;y\n1.234;0,5\n2.000;1,5\n",
        "x;y\n1\xa0234,0;0,5\n2\xa0000,0;1,5\n",
    ],
)
def test_parse_columns_infers_decimal_separator_from_other_columns(text):
    assert read_csv_text(text).to_numpy().tolist() == [[1234, 0.5], [2000, 1.5]]


@pytest.mark.parametrize(
    "codes",
    [
        ["00007", "00008", "12345"],
        ["110101199003071230", "110101199003071231", "1101011990030712321234"],
        ["1A", "2A", "1A"],
        ["0x1F", "0x20", "0x21"],
        ["+", "-", "+"],
        ["Na", "K", "Na"],
        ["10²", "10³", "10²"],
        ["1,2", "a", "b"],
    ],
)
def test_parse_columns_keeps_codes_as_text(codes):
    text = "code;x\n" + "".join(f"{code};1.5\n" for code in codes)
    assert list(read_csv_text(text)["code"]) == codes


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["770", "845", "26.500", "1.234"], [770, 845, 26500, 1234]),
        (["1\u202f246,5", "5\u202f661,5"], [1246.5, 5661.5]),
        (["1’246.5", "661.5"], [1246.5, 661.5]),
        (["−0.210", "0.350"], [-0.21, 0.35]),
        (["3750g", "3800g"], [3750, 3800]),
        (["5 A", "6 A"], [5, 6]),
        (["05.5", "12.0"], [5.5, 12]),
        (["0.1234567890123456789", "1"], [0.1234567890123456789, 1]),
    ],
)
def test_parse_columns_converts_measurements_and_keeps_cells(cells, expected):
    result = read_csv_file("x;y\n" + "".join(f"{cell};7\n" for cell in cells))
    assert (list(result.table["x"]), list(result.cells["x"])) == (expected, cells)
    assert not result.warning


def test_parse_columns_names_ambiguous_point():
    result = read_csv_file("x;y\n770;1\n1.234;2\n")
    assert "Line 3 has “1.234”, which could be 1234 or 1.234" in result.warning
    assert not read_csv_file("x,y\n1.234,1\n2.345,2\n").warning


@pytest.mark.parametrize("spelling", ["NA", "?", "#NULL!", "#DIV/0!", "NaN"])
def test_parse_columns_converts_missing_label_only_in_table(spelling):
    result = read_csv_file(f"x,kind\n1.5,a\n2.5,{spelling}\n3.5,\n4.5,b\n")
    assert list(result.table["kind"].dropna()) == ["a", "b"]
    assert list(result.cells["kind"].dropna()) == ["a", spelling, "b"]


def test_parse_columns_treats_non_ascii_digits_as_text():
    assert read_csv_text("x\nNA\n١٢\n")["x"].iloc[-1] == "١٢"


def test_parse_columns_keeps_decimal_points_in_comma_separated_file():
    table = read_csv_text("x,y\n1.250,3.141\n100,2.718\n")
    assert table.to_numpy().tolist() == [[1.25, 3.141], [100, 2.718]]
