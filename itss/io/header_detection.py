"""Locate the header and the first data row, by comparing each row with the columns below it."""

import re
from collections import Counter
from itertools import pairwise

from itss.exceptions import InvalidInputError
from itss.io.cell_types import MISSING_SPELLINGS, is_mostly_numeric, is_number, is_text, mask_digits
from itss.io.layout import Layout, Row, select_full_rows
from itss.io.limits import check_shape

_UNIT = re.compile(r"[(\[].*[)\]]|[kcmµμ]?[mgl](/\w+)?|m?s|°[CF]?|%|-|units?|years?", re.I)
_WORD = re.compile(r"[^\d.<>][^.]*")  # unlike n.d. and <0.5, which stand for measurements
_INTEGER = re.compile(r"[0-9]{1,15}")


class _Columns:
    """The types and the values of the columns, in the first rows of full width."""

    def __init__(self, rows: list[Row]) -> None:
        self.values = [list(column) for column in zip(*(row.cells for row in rows), strict=True)]
        lower_halves = [column[len(rows) // 2 :] for column in self.values]  # without titles
        self.numeric = [i for i, column in enumerate(lower_halves) if is_mostly_numeric(column)]
        self.n_filled = sum(map(any, lower_halves))

    def count_numbers(self, cells: list[str]) -> int:
        return sum(is_number(cells[i]) for i in self.numeric if i < len(cells))

    def align_names(self, cells: list[str]) -> list[str]:
        """Return one name for each column, or [] if `cells` has too many or too few."""
        n_missing, first_column = len(self.values) - len(cells), self.values[0]
        if not any(cells[len(self.values) :]) and not any(map(any, self.values[len(cells) :])):
            return (cells + [""] * n_missing)[: len(self.values)]
        # R's write.table writes no name above the row names.
        is_index = all(_INTEGER.fullmatch(cell) or is_text(cell) for cell in first_column)
        is_unique = len(set(first_column)) == len(first_column)
        return ["", *cells] if n_missing == 1 < len(cells) and is_index and is_unique else []

    def score_header(self, names: list[str]) -> int:
        """Return the number of cells that are unlike their column, minus those that are like it."""
        if names == ["", "0"]:
            return 1  # pandas' header for an unnamed Series
        is_series, numeric, score = _is_series(names), set(self.numeric), 0
        n_words = sum(is_text(names[i]) for i in numeric)
        for i, name in filter(lambda item: item[1], enumerate(names)):
            column = self.values[i]
            has_own_unit = name[-1] not in "0123456789.f" and column[-1][-1:].isdigit()  # 24h, 25%
            if is_number(name) and not has_own_unit:
                is_name = (is_series or n_words > 1) and _is_unusual_integer(name, column)
                score += int(is_series) if is_name else 0 if _is_year(name) else is_series - 2
            elif i in numeric and len(names) > 1:
                score += -1 if name in MISSING_SPELLINGS else 1
            else:
                patterns = Counter(map(mask_digits, column))
                if patterns[mask_digits(name)] > (name in column) or not is_text(name):
                    score -= 1
                else:  # a new value is no evidence in a column of unique values
                    score += len(names) == 1 or not numeric or 2 * len(patterns) <= len(column) + 2
        if not names[0] and all(map(is_text, names[1:])):
            return score + 1  # R and pandas leave the index column unnamed
        return score if not numeric or any(names[i] for i in numeric) else min(score, 0)


def detect_layout(rows: list[Row], delimiter: str = "") -> Layout:
    """Detect the layout from the first non-empty rows. A sheet has no `delimiter`."""
    full_rows = select_full_rows(rows)
    if not full_rows:
        raise InvalidInputError("The file is empty. Export it again, with its rows.")
    check_shape(1, max(len(row.cells) for row in rows))
    columns = _Columns(full_rows)
    n_columns, has_marked_data = len(columns.values), full_rows[-1].has_marker
    data_rows = (
        row
        for row in full_rows
        if 2 * columns.count_numbers(row.cells) > len(columns.numeric)
        and columns.score_header(row.cells) <= 0
    )
    # Without a row of numbers, only the first full row can be the header.
    start = rows.index(next(data_rows, None) or full_rows[:2][-1])
    header_index, names = _select_header(rows[: start + 1], columns, delimiter)
    if not names and start and delimiter.strip(" "):
        _check_header_width(rows[start - 1], rows[start], columns)

    preamble = []
    for i, row in enumerate(rows):
        if i == header_index:
            continue
        if row.has_marker and (i < start or not has_marked_data):
            preamble.append((row, "comment"))
        elif i < header_index or (not names and i < start and _is_title(row, columns)):
            preamble.append((row, "title"))
        elif names and i < start and _is_units_row(row, columns):
            preamble.append((row, "units"))
        else:
            names = names or [""] * n_columns
            return Layout(names, row.line_number, preamble, columns.numeric, has_marked_data)
    raise InvalidInputError("The file has no rows of data. Export it again, with its rows.")


def _select_header(rows: list[Row], columns: _Columns, delimiter: str) -> tuple[int, list[str]]:
    """Return the index and the names of the best header above the last row, or -1 and []."""
    candidates = []
    for i, (row, next_row) in enumerate(pairwise(rows) if rows[1:] else [(rows[0], rows[0])]):
        cells = row.cells
        if row.has_marker:
            if delimiter:  # numpy.savetxt writes "# " before the names, unlike "# of visits"
                cells = [re.sub(r"^#+ +(?!of )", "", cells[0]), *cells[1:]]
                cells = cells[1:] if delimiter == " " and not cells[0].strip("#%") else cells
            is_last_comment = not next_row.has_marker or next_row is rows[-1]
            if not (is_last_comment and len(cells) == len(columns.values) > 1):
                continue
        names = columns.align_names(cells)
        is_filled = 2 * sum(map(bool, names)) > columns.n_filled - (names[:1] == [""])
        if names and is_filled and (score := columns.score_header(names)) > 0:
            # Group names above the header and units below it have fewer distinct names.
            score += len({name for name in names if name and not _UNIT.fullmatch(name)})
            candidates.append((not row.has_marker, score, i, names))
    return max(candidates)[2:] if candidates else (-1, [])


def _is_year(cell: str) -> bool:
    return bool(re.fullmatch("(19|20)[0-9][0-9]", cell))


def _is_unusual_integer(name: str, column: list[str]) -> bool:
    """Return whether few cells of `column` are, like `name`, years or integers of that length."""
    similar = (cell for cell in column if len(cell) == len(name) and cell.isdigit())
    n_similar = sum(_is_year(cell) or not _is_year(name) for cell in similar)
    return name.isdigit() and len(column) > 3 and n_similar <= 1 + len(column) // 20


def _is_series(names: list[str]) -> bool:
    """Return whether the numbers in `names` are years, pandas' 0, 1, 2 or increasing."""
    numbers = list(filter(is_number, names))
    if len(set(numbers)) < 2 or not all(map(_INTEGER.fullmatch, numbers)):
        return False
    is_increasing = all(int(first) < int(second) for first, second in pairwise(numbers))
    is_regular = is_increasing and (numbers[:2] == ["0", "1"] or len(names) > 3 <= len(numbers))
    return is_regular or all(map(_is_year, numbers))


def _is_units_row(row: Row, columns: _Columns) -> bool:
    """Return whether a row has known units and no numbers, or a word above each numeric column."""
    cells = columns.align_names(row.cells)
    is_words = cells and all(_WORD.fullmatch(cells[i]) for i in columns.numeric)
    is_unlike_data = is_words and columns.score_header(cells) >= len(columns.numeric) > 1
    has_unit = cells and any(_UNIT.fullmatch(cells[i].strip("-")) for i in columns.numeric)
    is_units = is_unlike_data or (has_unit and not columns.count_numbers(cells))
    return bool(is_units) or all(_UNIT.fullmatch(cell) for cell in row.cells if cell)


def _is_title(row: Row, columns: _Columns) -> bool:
    """Return whether a row above headerless data starts with text and has no data."""
    is_data = row.has_width(len(columns.values)) and (
        columns.count_numbers(row.cells)
        or row.n_filled >= columns.n_filled
        or columns.score_header(row.cells[: len(columns.values)]) < 0
    )
    return is_text(next(filter(None, row.cells))) and not is_data


def _check_header_width(header: Row, row: Row, columns: _Columns) -> None:
    """Reject names that do not match the data, such as "x,y" above "1,5,2,5" or "x" above "1,5"."""
    is_split = len(row.cells) == 2 and all(cell.lstrip("-").isdigit() for cell in row.cells)
    is_names = len(header.cells) > 1 or (is_split and header.line_number + 1 == row.line_number)
    is_text_row = all(map(is_text, header.cells)) and not header.has_marker
    if is_names and is_text_row and not columns.align_names(header.cells):
        raise InvalidInputError(
            f"Line {header.line_number} names {len(header.cells)} column(s), but line "
            f"{row.line_number} has {len(row.cells)} values. Give each column a name; with decimal "
            "commas, separate the columns by semicolons."
        )
