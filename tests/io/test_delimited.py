"""Delimited text: irregular files give the same table, and ambiguous files are rejected."""

import io

import pytest

from itss.exceptions import InvalidInputError
from itss.io import read_file, read_table
from tests.io.helpers import BODY, EXPECTED_ROWS, SPACE_DELIMITED_BODY, read_csv_text

IRREGULAR_FILES = {
    "old Mac line endings": f"x,y\n{BODY}".replace("\n", "\r"),
    "doubled line endings": f"x,y\n{BODY}".replace("\n", "\r\r\n"),
    "title": f"Survey 2024\n\nx,y\n{BODY}",
    "padded title": f"Survey,\n,\nx,y\n{BODY},\n",
    "title with a comma": f"Survey, spring\nx,y\n{BODY}",
    "export metadata": f"Exported,today\nSamples,3\n\nx,y\n{BODY}",
    "comments": f'# he said, "go\nx,y\n% 9,9\n{BODY}#end\n',
    "long preamble": "# words\n" * 500 + f"x,y\n{BODY}",
    "code fence": f"```csv\nx,y\n{BODY}```\n",
    "savetxt": f"# x y\n{SPACE_DELIMITED_BODY}",
    "units row": f"x,y\n(cm),(kg)\n{BODY}",
    "units row of dashes": f"x,y\n-,-\n{BODY}",
    "units row of other units": f"x,y\nkg,kcal\n{BODY}",
    "group names": f"Size,\nx,y\n{BODY}",
    "totals": f"x,y\n{BODY}Total,3.625\n",
    "footnote": f"x,y\n{BODY}\nSource: our survey\n",
    "trailing delimiters": "x,y\n" + BODY.replace("\n", ",\n"),
    "spaces around values": " x , y \n" + BODY.replace(",", " , "),
    "quotes": '"x", "y"\n"1.5", "2.25"\n"3.5", "-4.75"\n"5.5", "6.125"',
    "non-ASCII sep line": "sep=§\n" + f"x,y\n{BODY}".replace(",", "§"),
    "savetxt with commas": f"# x,y\n{BODY}",
    "comment above spaces": f"% x y\n{SPACE_DELIMITED_BODY}",
    "semicolons": "x;y\n1,5;2,25\n3,5;-4,75\n5,5;6,125\n",
    "quoted decimal commas": 'x,y\n"1,5","2,25"\n"3,5","-4,75"\n"5,5","6,125"\n',
    "spaces and decimal commas": "x y\n1,5 2,25\n3,5 -4,75\n5,5 6,125\n",
    "runs of tabs": "x\ty\n1.5\t\t2.25\n3.5\t-4.75\n5.5\t\t6.125\n",
    "full-width signs": "x，y\n１.５，2.25\n3.5，−4.75\n5.5，6.125\n",
    "units in cells": "x,y\n1.5 cm,2.25\n3.5 cm,-4.75\n5.5 cm,6.125\n",
}


@pytest.mark.parametrize("text", IRREGULAR_FILES.values(), ids=IRREGULAR_FILES)
def test_read_delimited_normalizes_irregular_file(text):
    table = read_csv_text(text)
    assert list(table) == ["x", "y"]
    assert table.to_numpy().tolist() == EXPECTED_ROWS


def test_read_delimited_infers_decimal_comma_from_leading_zero():
    assert read_csv_text("1,5\n3,05\n-2\n").to_dict("list") == {"column 1": [1.5, 3.05, -2]}


def test_read_delimited_warns_of_ambiguous_commas_with_valid_remedy():
    with pytest.warns(UserWarning, match="“1,5”, was read as two integers.*sep=;"):
        assert read_table(io.StringIO("1,5\n3,25\n")).shape == (2, 2)
    assert read_csv_text("sep=;\n1,5\n3,25\n").to_dict("list") == {"column 1": [1.5, 3.25]}


@pytest.mark.parametrize("text", ["x,y\n1,5\n3,25\n", "1,5\n3,-25\n", "01,05\n03,25\n", "1\n2\n"])
def test_read_delimited_does_not_warn_of_unambiguous_integers(text):
    assert not read_file(text.encode(), "data.csv").warning


def test_read_delimited_keeps_float_and_text_in_last_row():
    table = read_csv_text("x,y\n" + "1,2\n" * 300_000 + "1.5,oops\n")
    assert table.iloc[-1].tolist() == [1.5, "oops"]


def test_read_delimited_allows_delimiter_and_newline_in_quotes():
    table = read_csv_text('x,note\n1,"one, two"\n2,"three\nfour"\n3,5" nail\n')
    assert list(table["note"]) == ["one, two", "three\nfour", '5" nail']


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n1,2\n\n3,4,5\n6,7\n", "Line 4 has 3 value"),
        ("1,2\n3,4,5\n6,7,8\n", "Line 1 has 2 value"),
        ("x,y\n" + "1,2\n" * 999 + "3", "Line 1001 has 1 value"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "Line 1 names 2 column.*decimal commas"),
        ("x\n1,5\n2,5\n", "Line 1 names 1 column.*decimal commas"),
        ('x,y\n7,1\n"1,234",2\n', "Line 3 has “1,234”, which could be 1234 or 1.234"),
        ('x,y,k\n1,2,a\n3,4,"b\n5,6,c\n7,8,"d"\n', "Line 3 opens a quote"),
        ("x,y\n", "no rows"),
        ("\n \n", "empty"),
        ('[{"x": 1, "y": 2}]', "JSON"),
    ],
)
def test_read_delimited_rejects_invalid_file_with_cause(text, message):
    with pytest.raises(InvalidInputError, match=message):
        read_csv_text(text)
