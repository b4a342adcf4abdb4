"""Sample data and file builders shared by the tests of itss.io."""

import io

import openpyxl

from itss.io import read_file

EXPECTED_ROWS = [[1.5, 2.25], [3.5, -4.75], [5.5, 6.125]]
BODY = "1.5,2.25\n3.5,-4.75\n5.5,6.125\n"
SPACE_DELIMITED_BODY = BODY.replace(",", " ")


def read_csv_text(text):
    return read_file(text.encode(), "data.csv").table


def write_to_bytes(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def make_workbook(cells):
    book = openpyxl.Workbook()
    for reference, value in cells.items():
        book.active[reference] = value
    return write_to_bytes(book.save)


def make_workbook_from_rows(rows, edit=None):
    """`edit` receives the workbook before it is saved."""
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    if edit:
        edit(book)
    return write_to_bytes(book.save)


def read_csv_file(text):
    return read_file(text.encode(), "data.csv")


def list_skipped_lines(result):
    return [(line.line_number, line.reason) for line in result.skipped_lines]
