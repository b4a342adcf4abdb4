"""The rows of a text file or a sheet, and the layout of the table that they form."""

import re
from collections import Counter
from itertools import dropwhile
from typing import NamedTuple

from itss.io.cell_types import MISSING_SPELLINGS, is_number

HEAD_ROWS = 100
COMMENT_MARKER = re.compile(r'(?i)\s*(?:[#%]|```|"?sep=)')


class Row(NamedTuple):
    line_number: int
    cells: list[str]

    @property
    def has_marker(self) -> bool:
        """Whether the row starts like a comment. It may still be a header or data."""
        return bool(COMMENT_MARKER.match(self.cells[0])) and self.cells[0] not in MISSING_SPELLINGS

    @property
    def has_number(self) -> bool:
        return any(map(is_number, self.cells))

    @property
    def n_filled(self) -> int:
        return sum(map(bool, self.cells))

    def has_width(self, n_columns: int) -> bool:
        return len(self.cells) >= n_columns and not any(self.cells[n_columns:])


class Layout(NamedTuple):
    names: list[str]  # one for each column, and "" if it has none
    first_data_line: int
    preamble: list[tuple[Row, str]]  # the skipped rows above the data, each with its reason
    numeric_columns: list[int]
    has_marked_data: bool = False  # most rows start like a comment, as with the IDs #1 and #2
    categorical_columns: tuple[int, ...] = ()  # as declared by the file
    label_column: int | None = None


def select_full_rows(rows: list[Row]) -> list[Row]:
    """Return the rows that have the most common cell count, without the comments.

    Only rows with numbers are counted, if there are any. Later rows win ties, so titles lose them.
    """
    body = list(dropwhile(lambda row: row.has_marker, rows)) or rows
    if 2 * sum(row.has_marker and row.has_number for row in body) <= len(body):
        body = [row for row in body if not row.has_marker]
    numeric_rows = [row for row in body if row.has_number]
    counts = Counter(len(row.cells) for row in reversed(numeric_rows or body))
    n_columns = max(counts, key=counts.__getitem__, default=0)
    return [row for row in body if len(row.cells) == n_columns]
