"""The result of reading a file, and the selection of its sheet."""

from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from itss.exceptions import InvalidInputError


class SkippedLine(NamedTuple):
    line_number: int  # in a workbook, the row number
    reason: str
    text: str

    def __str__(self) -> str:
        text = self.text if len(self.text) <= 60 else f"{self.text[:59]}…"
        return f"Line {self.line_number} ({self.reason}): {text}"


@dataclass(frozen=True, eq=False)
class TableFile:
    """A parsed table, with the sheet and encoding that were used to read it."""

    name: str
    table: pd.DataFrame  # measurements as numbers, IDs and codes as text
    cells: pd.DataFrame  # the same rows and columns as typed, for labels and downloads
    warning: str = ""  # describes a heuristic decision that the user should verify
    label_column: str | None = None  # the class column, if the format declares one
    skipped_lines: tuple[SkippedLine, ...] = ()  # all non-empty lines that are not in the table
    sheets: tuple[str, ...] = ()  # of a workbook, or the variables of a .mat file
    sheet: str | None = None
    encoding: str | None = None  # None for binary formats


def select_sheet(scores: dict[str, int], sheet: str | int | None) -> str:
    """Resolve `sheet`, a name or an index, to a key of `scores`. None selects the highest score."""
    names = list(scores)
    if sheet is None:
        return max(names, key=scores.__getitem__)
    if isinstance(sheet, int) and 0 <= sheet < len(names):
        return names[sheet]
    if sheet not in names:
        raise InvalidInputError(f"“{sheet}” was not found. Choose from: {', '.join(names)}.")
    return str(sheet)
