"""Read Excel .xlsx workbooks."""

import io
import re
import zipfile
from dataclasses import replace
from typing import Any

import pandas as pd
from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from itss.exceptions import InvalidInputError
from itss.io.cell_types import is_number
from itss.io.errors import translate_errors
from itss.io.header_detection import detect_layout
from itss.io.layout import HEAD_ROWS, Row
from itss.io.limits import check_shape, check_unpacked_size
from itss.io.table_builder import build_file, build_grid
from itss.io.table_file import TableFile, select_sheet

_FORMAT_NAME = "an Excel workbook"
_NON_EMPTY_CELL = re.compile(rb""" r=["']([A-Z]+)(\d+)["'][^>/]*>""")


def read_excel(content: bytes, file_name: str, sheet: str | int | None) -> TableFile:
    _check_archive(content)
    with translate_errors(_FORMAT_NAME):
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        metadata = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        sheets = {s.name: book.get_sheet_by_name(s.name, load_merged_cells=True) for s in metadata}
    if not sheets:
        raise InvalidInputError("The workbook has no worksheet. Save the data in one, or as CSV.")
    visible = {s.name for s in metadata if s.visible == SheetVisibleEnum.Visible}
    scores = {n: _estimate_number_count(sheets[n]) if n in visible else -1 for n in sheets}
    sheet = select_sheet(scores, sheet)
    values = _read_values(sheets[sheet])
    if not values:
        raise InvalidInputError(f"The sheet “{sheet}” is empty. Choose a sheet that has a table.")
    check_shape(len(values) - HEAD_ROWS)
    rows = [Row(i, ["" if v is None else str(v) for v in row]) for i, row in values.items()]
    layout = detect_layout(rows[:HEAD_ROWS])
    typed_grid = pd.DataFrame(values.values(), list(values), dtype=object)
    result = build_file(file_name, layout, *build_grid(rows, layout), values=typed_grid)
    return replace(result, sheets=tuple(sheets), sheet=sheet)


def _check_archive(content: bytes) -> None:
    """Run before loading: a sheet loads as a dense array, so a far cell can exhaust memory."""
    with translate_errors(_FORMAT_NAME):
        archive = zipfile.ZipFile(io.BytesIO(content))
    check_unpacked_size(sum(member.file_size for member in archive.infolist()))
    n_cells, has_worksheet = 0, False
    for member_name in archive.namelist():
        with translate_errors(_FORMAT_NAME):
            xml = archive.read(member_name)
            references = _NON_EMPTY_CELL.findall(xml)
            n_rows = max((int(row) for _, row in references), default=0)
        n_cells += n_rows * max(map(_parse_column_letters, dict(references)), default=0)
        check_unpacked_size(8 * n_cells)
        has_worksheet |= b"sheetData" in xml
    if not has_worksheet:
        raise InvalidInputError(
            "The file is a zip archive, but not an .xlsx workbook. Extract it, or save it as .xlsx."
        )


def _parse_column_letters(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(letters[::-1]))


def _estimate_number_count(sheet: CalamineSheet) -> int:
    """Extrapolate from the first rows. A non-empty sheet scores at least 1."""
    head = _read_values(sheet, HEAD_ROWS).values()
    n_numbers = sum(is_number(str(value)) for row in head for value in row)
    return n_numbers * sheet.height // max(len(head), 1) + bool(head)


def _read_values(sheet: CalamineSheet, n_rows: int | None = None) -> dict[int, list[Any]]:
    """Return the non-empty rows by row number. A merged cell applies to each row that it spans."""
    if sheet.start is None:
        return {}
    top, left = sheet.start
    with translate_errors(_FORMAT_NAME):
        values = sheet.to_python(nrows=n_rows, preserve_errors=True)
    rows = [list(map(_convert_value, row)) for row in values]
    for (first, column), (last, _) in sheet.merged_cell_ranges:
        if first >= top and 0 <= column - left < sheet.width:
            for row in rows[first - top + 1 : last - top + 1]:
                row[column - left] = rows[first - top][column - left]
    return {i: row for i, row in enumerate(rows, top + 1) if row.count(None) < len(row)}


def _convert_value(value: object) -> object:
    """Return None for an empty cell, and an int for a whole number, which is stored as a float."""
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) < 1e15 else value
    value = value.value if isinstance(value, CellError) else value
    return value.strip() or None if isinstance(value, str) else value
