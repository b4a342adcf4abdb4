"""Detection of the header and the first data row."""

import pytest

from itss.io import read_file
from tests.io.helpers import (
    BODY,
    EXPECTED_ROWS,
    SPACE_DELIMITED_BODY,
    list_skipped_lines,
    read_csv_file,
    read_csv_text,
)


@pytest.mark.parametrize(
    "text", [BODY, SPACE_DELIMITED_BODY, f"Some points from the lab\n{SPACE_DELIMITED_BODY}"]
)
def test_detect_layout_keeps_first_row_of_headerless_file(text):
    table = read_csv_text(text)
    assert list(table) == ["column 1", "column 2"]
    assert table.to_numpy().tolist() == EXPECTED_ROWS


@pytest.mark.parametrize("first_row", ["NA,2.5,a", "?,?,a", "oops,2.5,a", "#N/A,2.5,a", ",,a"])
def test_detect_layout_keeps_first_row_with_invalid_values(first_row):
    other_rows = "\n1.5,2.5,a\n3.5,4.5,b\n5.5,6.5,b\n"
    assert read_csv_text(first_row + other_rows).shape == (4, 3)
    assert list(read_csv_text(f"x,y,kind\n{first_row}{other_rows}")["kind"]) == ["a", "a", "b", "b"]


@pytest.mark.parametrize("header", ["0,1", "2019,2020", "x,2020"])
def test_detect_layout_accepts_numeric_header(header):
    table = read_csv_text(f"{header}\n{BODY}")
    assert list(table) == header.split(",")
    assert table.to_numpy().tolist() == EXPECTED_ROWS


def test_detect_layout_keeps_consecutive_integers_above_integer_rows():
    assert len(read_csv_text("0,1\n2,3\n4,5\n6,7\n")) == 4


@pytest.mark.parametrize(
    ("text", "name", "values"),
    [
        ("0\n0\n1\n", "column 1", [0, 0, 1]),
        ("label\n0\n1\n", "label", [0, 1]),
        ("cat\ndog\ncat\n", "column 1", ["cat", "dog", "cat"]),
        ("kind\nsea lion\nsea lion\n", "kind", ["sea lion", "sea lion"]),
        ("class 1\nclass 2\nclass 1\n", "column 1", ["class 1", "class 2", "class 1"]),
    ],
)
def test_detect_layout_handles_single_column(text, name, values):
    assert read_csv_text(text).to_dict("list") == {name: values}


LABELED_BODY = "1.5,2.5,a\n3.5,4.5,a\n5.5,6.5,b\n7.5,8.5,b\n"


@pytest.mark.parametrize(
    "header",
    [
        "% fat,% protein,label",
        "# of visits,spend,label",
        "#,spend,label",
        "2019,2026,species",
        "Na,Mg,type",
        "g,m,kind",
    ],
)
@pytest.mark.parametrize("title", ["", "Survey\n", "# a comment\n"])
def test_detect_layout_accepts_unusual_names(title, header):
    result = read_csv_file(f"{title}{header}\n{LABELED_BODY}")
    assert (list(result.table), len(result.table)) == (header.split(","), 4)
    assert len(result.skipped_lines) == bool(title)


@pytest.mark.parametrize(
    "header",
    [
        "id,400,410,420",
        "id,2019,2020,2026",
        "id,x,y,1",
        "id,0,5,30",
        "id,0h,6h,24h",
        "id,5%,50%,95%",
    ],
)
def test_detect_layout_accepts_series_of_numbers_as_names(header):
    body = "".join(f"S{i},{i}.5,1.5,2.5\n" for i in range(6))
    assert list(read_csv_text(f"{header}\n{body}")) == header.split(",")


@pytest.mark.parametrize("first_row", ["15,n.d.,a", "n.d.,n.d.,a", "n.d.,<0.5,a", "5,3,rare"])
def test_detect_layout_keeps_text_in_first_data_row(first_row):
    result = read_csv_file(f"age,dose,label\n{first_row}\n{LABELED_BODY}")
    assert (list(result.table), len(result.table)) == (["age", "dose", "label"], 5)


@pytest.mark.parametrize("first_row", ["15,n.d.,a", "5,3,rare", "2019,2.5,rare"])
def test_detect_layout_does_not_take_data_for_header(first_row):
    assert read_csv_text(f"{first_row}\n{LABELED_BODY}").shape == (5, 3)


def test_detect_layout_lists_each_skipped_line():
    text = f"sep=,\nSurvey\n\n# by hand\nx,y\n(cm),(kg)\n{BODY}#7.5,8.5\n9.5,1.5\nSource: us\n"
    result = read_csv_file(text)
    assert list_skipped_lines(result) == [
        (1, "comment"),
        (2, "title"),
        (4, "comment"),
        (6, "units"),
        (10, "comment"),
        (12, "note"),
    ]
    assert "could be data: Line 10 (comment): #7.5 8.5" in result.warning


@pytest.mark.parametrize("ids", [["#1", "#2", "#3"], ["# 1", "# 2", "# 3"], ["a", "#f00", "b"]])
def test_detect_layout_keeps_ids_that_start_like_comments(ids):
    text = "id,x,y\n" + "".join(f"{name},1.5,2.5\n" for name in ids)
    assert list(read_csv_text(text)["id"]) == ids


def test_detect_layout_accepts_years_above_integers():
    body = "".join(f"{name},1500,2500\n" for name in ("Chad", "Mali", "Peru", "Togo"))
    assert list(read_csv_text(f"country,2019,2020\n{body}")) == ["country", "2019", "2020"]


def test_detect_layout_accepts_header_of_unnamed_series():
    assert list(read_csv_text(",0\n0,1\n1,1\n2,2\n")["0"]) == [1, 1, 2]


def test_detect_layout_accepts_pandas_header_above_integer_labels():
    table = read_csv_text("0,1,2\n" + "".join(f"{i}.5,1.5,{i % 3}\n" for i in range(6)))
    assert (list(table), len(table)) == (["0", "1", "2"], 6)


def test_units_row_with_empty_cells_and_unknown_unit_is_left_out():
    rows = "".join(f"{20230001 + i},{i}.5,{3 * i}.25\n" for i in range(6))
    result = read_file(f"number,height,price\n,cm,EUR\n{rows}".encode(), "lab.csv")
    assert result.table.shape == (6, 3)
    assert [line.reason for line in result.skipped_lines] == ["units"]
