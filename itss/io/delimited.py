"""Read delimited text (CSV, TSV): detect the delimiter and split the lines into cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from itss.exceptions import InvalidInputError
from itss.io.cell_types import is_number, is_text
from itss.io.delimited_arrow import parse_grid
from itss.io.header_detection import detect_layout
from itss.io.layout import COMMENT_MARKER, HEAD_ROWS, Row, select_full_rows
from itss.io.limits import NON_DATA_LINES, check_line_count
from itss.io.orange import parse_orange_header
from itss.io.table_builder import build_file, build_grid
from itss.io.table_file import TableFile

_HEAD_CHARACTERS = 200_000
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_SEP_DIRECTIVE = re.compile(r'(?i)"?sep=([^"\r\n\0])')
_ONE_OR_TWO_NUMBERS = re.compile(r"-?(0|[1-9]\d*)(,\d+)?")


def read_delimited(text: str, utf8: bytes, file_name: str) -> TableFile:
    """`utf8` is `text` encoded for Arrow."""
    head = _read_head(text)
    delimiter = _detect_delimiter(head)
    head_rows = list(_parse_rows(head, delimiter))
    layout = parse_orange_header(head_rows) or detect_layout(head_rows, delimiter)
    check_line_count(utf8, len(layout.names))
    data_offset = len("".join(head[: layout.first_data_line - 1]).encode())
    other_rows: list[Row] = []
    if (grid := parse_grid(utf8, data_offset, layout, delimiter)) is None:
        rows = _parse_rows(_split_lines(text), delimiter, strict=True)
        grid, other_rows = build_grid(rows, layout)
    result = build_file(file_name, layout, grid, other_rows, delimiter)
    if result.table.shape[1] == 2 and (ambiguous_lines := _find_ambiguous_lines(head)):
        warning = (
            f"Each line, such as “{ambiguous_lines[0]}”, was read as two integers. If it is one "
            f"number with a decimal comma, write sep=; above the first line. {result.warning}"
        )
        return replace(result, warning=warning.strip())
    return result


def _split_lines(text: str) -> Iterator[str]:
    return (match[0] for match in _LINE.finditer(text))


def _read_head(text: str) -> list[str]:
    """Return enough leading lines to detect the delimiter and the layout."""
    lines: list[str] = []
    n_rows = n_characters = 0
    for line in islice(_split_lines(text), 10 * NON_DATA_LINES):
        lines.append(line)
        if len(line) > 5 * _HEAD_CHARACTERS:
            raise InvalidInputError(f"Line {len(lines)} is too long. Put one point on each line.")
        if line.strip() and (n_rows or not COMMENT_MARKER.match(line)):
            n_rows, n_characters = n_rows + 1, n_characters + len(line)
        if n_rows >= HEAD_ROWS or (n_rows >= 10 and n_characters > _HEAD_CHARACTERS):
            break
    if re.match(r'\s*(\[\s*[\[{]|\{\s*"|<[?!]|<html)', "".join(lines[:3])):
        raise InvalidInputError("The file is JSON, XML or HTML, not a table. Save the data as CSV.")
    return lines


def _parse_rows(lines: Iterable[str], delimiter: str, strict: bool = False) -> Iterator[Row]:
    """Yield the non-empty rows. Only `strict` rejects unclosed quotes."""
    if delimiter == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    remaining, line_number = iter(lines), 1
    try:
        for line in remaining:
            if '"' in line:  # a quote in a comment does not continue on the next line
                source = [line] if line[0] in "#%" else chain([line], remaining)
                reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True)
                cells, n_lines = next(reader), reader.line_num
            else:
                cells = [cell for cell in line.split(delimiter) if cell or delimiter != " "]
                n_lines = 1
            cells = [cell.strip().strip("\0\x1a") for cell in cells]
            if strict and n_lines > 1 and _has_unclosed_quote(cells, delimiter):
                raise csv.Error
            if any(cells):
                yield Row(line_number, cells)
            line_number += n_lines
    except csv.Error:
        if strict:
            message = f"Line {line_number} opens a quote that is not closed. Close or remove it."
            raise InvalidInputError(message) from None


def _has_unclosed_quote(cells: list[str], delimiter: str) -> bool:
    """Return whether a multiline cell contains data rows, rather than text with a line break."""
    lines = [line for cell in cells for line in cell.splitlines()[1:]]
    if delimiter == " " or len(cells) == 1:
        return bool(lines)
    return any(delimiter in line and any(map(is_number, line.split(delimiter))) for line in lines)


def _detect_delimiter(lines: list[str]) -> str:
    if lines and (directive := _SEP_DIRECTIVE.match(lines[0])):
        return directive[1]
    if any(re.search(r",0\d", line) for line in _find_ambiguous_lines(lines)):
        return ";"  # 3,05 is one number, because the integer 5 is not written as 05
    scores, is_uniform = {}, {}
    head = "".join(lines).replace("\t", "\t ")  # a tab also counts as a space
    for delimiter in (candidate for candidate in "\t;|，, " if candidate in head):
        rows = list(_parse_rows(lines, delimiter))
        full_rows = select_full_rows(rows)
        rows = [row for row in rows if not row.has_marker or row in full_rows[-HEAD_ROWS:]]
        cells = [cell for row in full_rows for cell in row.cells]
        numeric_ratio = sum(map(is_number, cells)) / max(len(cells), 1)
        is_uniform[delimiter] = len({len(row.cells) for row in rows[len(rows) // 4 :]}) == 1
        is_split = len(cells) > len(full_rows) and 2 * sum(
            len(row.cells) > 1 for row in rows
        ) >= len(rows)
        if is_split and (numeric_ratio or delimiter != " "):
            # Commas and spaces also occur inside values, so the other delimiters rank higher.
            scores[delimiter] = (numeric_ratio > 0, delimiter not in ", ", numeric_ratio)
    if {" ", "\t"} <= set(scores) and is_uniform[" "] and not is_uniform["\t"]:
        del scores["\t"]  # repeated tabs align the columns
    if " " in scores and _has_numbered_labels(list(_parse_rows(lines, " "))):
        del scores[" "]
    return max(scores, key=scores.__getitem__, default="\t")


def _find_ambiguous_lines(lines: Iterable[str]) -> list[str]:
    """Return the non-empty lines if each can be two integers or one number with a decimal comma."""
    non_empty = [line.strip() for line in lines if line.strip()]
    return non_empty if all(map(_ONE_OR_TWO_NUMBERS.fullmatch, non_empty)) else []


def _has_numbered_labels(rows: list[Row]) -> bool:
    """Return whether the rows are labels such as "class 1" and "class 2", which are one column."""
    prefixes = {tuple(row.cells[:-1]) for row in select_full_rows(rows)[1:]}
    return len(prefixes) == 1 and all(map(is_text, prefixes.pop()))
