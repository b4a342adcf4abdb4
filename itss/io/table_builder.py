"""Build a TableFile from rows of text cells, or from the columns of a typed format."""

import re
from collections.abc import Iterable, Sequence

import pandas as pd

from itss.exceptions import InvalidInputError
from itss.io.footer_detection import NOTE, SUMMARY_ROW, find_aggregates, find_footer, find_subtotals
from itss.io.layout import HEAD_ROWS, Layout, Row
from itss.io.limits import check_shape
from itss.io.number_parsing import parse_columns
from itss.io.table_file import SkippedLine, TableFile

_MAX_LINES_IN_WARNING = 5


def make_default_names(n_columns: int) -> list[str]:
    """Return "column 1", "column 2"..., the column names of a file without a header."""
    return [f"column {i + 1}" for i in range(n_columns)]


def deduplicate_names(names: Sequence[object]) -> list[str]:
    """Make `names` unique ignoring case, because columns are matched across files that way."""
    unique_names: dict[str, str] = {}
    for original, default in zip(names, make_default_names(len(names)), strict=True):
        name = stem = " ".join(str(original).split()) or default
        suffix = 1
        while name.casefold() in unique_names:
            suffix += 1
            name = f"{stem} ({suffix})"
        unique_names[name.casefold()] = name
    return list(unique_names.values())


def build_typed_file(file_name: str, columns: list[tuple[str, pd.Series]]) -> TableFile:
    names = deduplicate_names([name for name, _ in columns])
    cells = pd.DataFrame(dict(zip(names, (column for _, column in columns), strict=True)))
    table, warning = parse_columns(cells.set_axis(cells.index + 1))
    return TableFile(file_name, table, cells, warning=warning)


def build_grid(rows: Iterable[Row], layout: Layout) -> tuple[pd.DataFrame, list[Row]]:
    """Return the data cells, indexed by line number, and the comments and rows of other widths."""
    n_columns, line_numbers, other_rows = len(layout.names), [], []
    cells: list[str] = []
    for row in rows:
        if row.line_number < layout.first_data_line:
            continue
        if row.has_width(n_columns) and not (row.has_marker and _is_comment(row, layout)):
            cells += row.cells[:n_columns]
            line_numbers.append(row.line_number)
        else:
            other_rows.append(row)
    grid = pd.DataFrame(
        {i: cells[i::n_columns] for i in range(n_columns)}, line_numbers, dtype="str"
    )
    return grid.mask(grid == ""), other_rows


def build_file(
    file_name: str,
    layout: Layout,
    grid: pd.DataFrame,
    other_rows: list[Row],
    delimiter: str = "",
    values: pd.DataFrame | None = None,
) -> TableFile:
    """Remove the footer, and name and parse the columns. `values` is a sheet's typed `grid`."""
    misfits = [row for row in other_rows if not row.has_marker]
    last_rows = sorted(_list_rows(grid.tail(HEAD_ROWS)) + misfits[-HEAD_ROWS:])
    footer = find_footer(last_rows, layout, {})
    if misfits and (not footer or misfits[0] < footer[0][0]):
        raise InvalidInputError(
            f"Line {misfits[0].line_number} has {len(misfits[0].cells)} value(s); expected "
            f"{len(layout.names)}. Correct or remove it: write NA for a missing value, and quote "
            "any text that contains the delimiter."
        )
    grid = grid.loc[: footer[0][0].line_number - 1] if footer else grid
    check_shape(*grid.shape)
    indices = [i for i, name in enumerate(layout.names) if name or grid[i].notna().any()]
    header = [layout.names[i] for i in indices]
    header[:1] = ["row"] if any(header) and not header[0] else header[:1]
    names = dict(zip(indices, deduplicate_names(header), strict=True))
    cells = (grid if values is None else values.loc[grid.index])[indices].rename(columns=names)
    cells = cells.rename_axis("Line")
    table, warning = parse_columns(cells, delimiter)
    aggregates = find_aggregates(table.set_axis(cells.index))
    if aggregates and len(summarized := find_footer(last_rows, layout, aggregates)) > len(footer):
        footer, cells = summarized, cells.loc[: summarized[0][0].line_number - 1]
        table, warning = parse_columns(cells, delimiter)
    # A table with subtotals ends in a total, so other tables are not searched.
    is_totaled = any(reason == SUMMARY_ROW for _, reason in footer)
    if is_totaled and (lines := find_subtotals(table.set_axis(cells.index))):
        footer += [(row, SUMMARY_ROW) for row in _list_rows(grid.loc[lines])]
        cells = cells.drop(index=lines)
        table, warning = parse_columns(cells, delimiter)
    cells = cells.reset_index(drop=True)
    for name in (names[i] for i in layout.categorical_columns if i in names):
        table[name] = cells[name].where(table[name].notna()).astype("category")

    comments = [(row, "comment") for row in other_rows if row.has_marker]
    skipped, doubtful = [], []
    for row, reason in sorted(layout.preamble + comments + footer):
        skipped.append(SkippedLine(row.line_number, reason, " ".join(filter(None, row.cells))))
        is_like_data = row.has_width(len(layout.names)) and (row.has_number or reason == NOTE)
        doubtful += [str(skipped[-1])] if is_like_data or reason == SUMMARY_ROW else []
    if doubtful:
        listed = "; ".join(doubtful[:_MAX_LINES_IN_WARNING])
        more = "; …" if doubtful[_MAX_LINES_IN_WARNING:] else "."
        warning = f"Left out, but could be data: {listed}{more} {warning}"
    label = None if layout.label_column is None else names.get(layout.label_column)
    return TableFile(file_name, table, cells, warning.strip(), label, tuple(skipped))


def _list_rows(grid: pd.DataFrame) -> list[Row]:
    return list(map(Row, grid.index, grid.to_numpy(object, na_value="").tolist()))


def _is_comment(row: Row, layout: Layout) -> bool:
    """Return whether a marked row of full width is a comment, rather than data such as #3,1.5."""
    is_code = 0 not in layout.numeric_columns and re.match(r"[#%]\w", row.cells[0])
    return not (
        (layout.has_marked_data or is_code) and (row.has_number or not layout.numeric_columns)
    )
