"""Excel workbooks."""

import io
import zipfile

import pytest

from itss.exceptions import InvalidInputError
from itss.io import read_file
from tests.io.helpers import EXPECTED_ROWS, make_workbook, make_workbook_from_rows, write_to_bytes


def test_read_excel_selects_requested_or_most_numeric_sheet(paths_by_name):
    content = paths_by_name["book.xlsx"].read_bytes()
    result = read_file(content, "book.xlsx")
    assert (result.sheets, result.sheet, result.encoding) == (("notes", "points"), "points", None)
    assert list(result.table) == ["x", "y", "label"]
    assert "About" in read_file(content, "book.xlsx", sheet="notes").table
    with pytest.raises(InvalidInputError, match="Choose from: notes, points"):
        read_file(content, "book.xlsx", sheet="other")


def test_read_excel_keeps_floats_next_to_decimal_comma_strings():
    content = make_workbook(
        {"A1": "x", "B1": "y", "A2": "1,5", "B2": 1.234, "A3": "2,5", "B3": 2.345}
    )
    assert read_file(content, "b.xlsx").table.to_numpy().tolist() == [[1.5, 1.234], [2.5, 2.345]]


def test_read_excel_keeps_native_values_beside_text():
    rows = [["x", "y"], [1.234, 5], ["n.d.", 6], ["2,5", "#N/A"], [3.5, 7]]
    result = read_file(make_workbook_from_rows(rows), "b.xlsx")
    assert result.cells.to_numpy().tolist() == rows[1:]
    assert list(result.table["x"]) == ["1.234", "n.d.", "2.5", "3.5"]


@pytest.mark.parametrize("header", [["# of visits", "spend"], [2019, 2026]])
def test_read_excel_accepts_unusual_names_below_title(header):
    rows = [["Survey"], header, *EXPECTED_ROWS]
    assert list(read_file(make_workbook_from_rows(rows), "b").table) == list(map(str, header))


def test_read_excel_prefers_visible_sheet():
    def add_hidden_sheet(book):
        sheet = book.create_sheet("old")
        sheet.sheet_state = "hidden"
        for row in EXPECTED_ROWS * 2:
            sheet.append(row)

    content = make_workbook_from_rows(EXPECTED_ROWS, add_hidden_sheet)
    assert read_file(content, "b.xlsx").sheet == "Sheet"
    assert len(read_file(content, "b.xlsx", sheet="old").table) == 6


def test_read_excel_fills_merged_cells():
    def merge_cells(book):
        for reference in ("B2:B3", "C2:D2", "B4:B5", "B6:B7"):
            book.active.merge_cells(reference)

    rows = [[], [None, "kind", "Size"], [None, None, "x", "y"]]
    rows += [[None, label, 1.5, 2.5] for label in ("a", None, "b", None)]
    table = read_file(make_workbook_from_rows(rows, merge_cells), "b.xlsx").table
    assert (list(table), list(table["kind"])) == (["kind", "x", "y"], ["a", "a", "b", "b"])


def test_read_excel_accepts_any_name_of_workbook_part():
    def rename_part(file):
        source = zipfile.ZipFile(io.BytesIO(make_workbook_from_rows(EXPECTED_ROWS)))
        with zipfile.ZipFile(file, "w") as archive:
            for name in source.namelist():
                content = source.read(name).replace(b"workbook.xml", b"book2.xml")
                archive.writestr(name.replace("workbook.xml", "book2.xml"), content)

    assert read_file(write_to_bytes(rename_part), "b").table.to_numpy().tolist() == EXPECTED_ROWS
