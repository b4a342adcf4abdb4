"""ARFF files."""

import io

import numpy as np
import pytest

from itss.exceptions import InvalidInputError
from itss.io import convert_to_floats, read_table


def test_read_arff_parses_values_and_reports_invalid_line():
    text = (
        "@RELATION r\n@ATTRIBUTE\t'a b'\tINTEGER\n@ATTRIBUTE c {0, noise, '猫'}\n"
        "@DATA\n1.5, 0\n?, noise\n% a comment\n2, '猫'\n"
    )
    table = read_table(io.StringIO(text))
    np.testing.assert_array_equal(table["a b"], [1.5, np.nan, 2])
    assert list(table["c"]) == ["0", "noise", "猫"]
    with pytest.raises(InvalidInputError, match="Line 9 "):
        read_table(io.StringIO(text + "3\n"))


@pytest.mark.parametrize(
    ("declaration", "name", "dtype"),
    [
        ("d date 'yyyy'", "d", "str"),
        ("id string", "id", "str"),
        ('"is real part" numeric', "is real part", "int64"),
        ("'% fat' real % per cent", "% fat", "int64"),
        ("year {2019,2020} % the class", "year", "category"),
        ("'a b'{'2019', '2020'}", "a b", "category"),
    ],
)
def test_read_arff_uses_declared_name_and_type(declaration, name, dtype):
    text = f"@relation my data\n@attribute x real\n@attribute {declaration}\n@data\n"
    table = read_table(io.StringIO(text + "26.500,2019 % first\n770,2020\n"))
    assert (list(table), table[name].dtype) == (["x", name], dtype)
    assert list(table["x"]) == [26.5, 770]
    assert convert_to_floats(table[name]).isna().all() == (dtype == "category")
