"""Locate the summary rows, and the notes below the data, by comparing them with the rows above."""

import re
from itertools import pairwise

import numpy as np
import pandas as pd

from itss.io.cell_types import is_number, is_text, mask_digits
from itss.io.layout import HEAD_ROWS, Layout, Row

SUMMARY_ROW, NOTE = "summary row", "note"

_MAX_FOOTER_ROWS = 20
_MIN_DATA_ROWS = 5  # in fewer rows, one may be the sum of the others by chance
_MAX_COLUMNS = 20  # that are searched for a label or compared with aggregates
_MEAN_TOLERANCE = 0.02  # in standard deviations, for a rounded mean
_TOTAL = re.compile(
    r"(?i)((grand|overall) )?(totals?|sum|summe|gesamt|mean|average|avg|mittelwert|moyenne"
    r"|合计|总计|平均值?)\b\W*(\(.*\))?"
)
# These can also be names or codes, such as Max and SD, so they need further evidence.
_STATISTIC = re.compile(
    r"(?i)(s\.?[de]|sem|std.*|standard.+|var(iance)?|cv|median|mode|range|m(in|ax)(imum)?|count|n|anzahl"
    r"|标准差|最[大小]值)\W*(\(.*\))?"
)
_SUBTOTAL = r"(?:total|\bsum|summe|ergebnis|mean|average|mittelwert|moyenne)\b|小计|汇总|平均"
_SENTENCE = re.compile(r"^[*†]|[:：](\D|$)|\s\S+\s.*[.。]$")


def find_footer(
    rows: list[Row], layout: Layout, aggregates: dict[int, bool]
) -> list[tuple[Row, str]]:
    """Return the longest run of summary rows and notes that ends `rows`, each with its reason."""
    if len(layout.names) < 2 or not layout.numeric_columns:
        return []
    steps = [second.line_number - first.line_number for first, second in pairwise(rows)]
    for start in range(max(len(rows) - _MAX_FOOTER_ROWS, 1), len(rows)):
        has_gap = steps[start - 1] > min(steps)
        if _is_footer(rows[start:], rows[:start], layout, has_gap, aggregates):
            return [(row, SUMMARY_ROW if _has_data(row, layout) else NOTE) for row in rows[start:]]
    return []


@np.errstate(all="ignore")
def find_aggregates(table: pd.DataFrame) -> dict[int, bool]:
    """Map last lines with the sums or means of the rows above to whether they are outliers."""
    numbers = table.iloc[:, :_MAX_COLUMNS].select_dtypes("number").astype(float)
    tail = numbers.tail(HEAD_ROWS)
    above = tail.shift().expanding(_MIN_DATA_ROWS)
    counts = numbers.count() - tail.notna()[::-1].cumsum()[::-1]
    sums = (numbers.sum() - tail.fillna(0)[::-1].cumsum()[::-1]).where(counts >= _MIN_DATA_ROWS)
    is_mean = (tail - sums / counts).abs() <= _MEAN_TOLERANCE * above.std()
    is_match = (is_mean | np.isclose(tail, sums, 1e-3, 0) | tail.isna()).all(axis=1)
    is_outlier = (tail.abs() > 2 * np.maximum(above.max(), -above.min())).any(axis=1)
    return is_outlier[is_match & (tail.count(axis=1) > 1)].iloc[-_MAX_FOOTER_ROWS:].to_dict()


@np.errstate(all="ignore")
def find_subtotals(table: pd.DataFrame) -> list[int]:
    """Return the lines that are named like a total and hold the sums or means of their group."""
    texts = table.iloc[:, :_MAX_COLUMNS].select_dtypes("str")
    numbers = table.iloc[:, :_MAX_COLUMNS].select_dtypes("number").to_numpy(float, na_value=np.nan)
    is_named = np.zeros(len(table), dtype=bool)
    for _, column in texts.items():
        is_named |= column.str.contains(_SUBTOTAL, case=False, na=False).to_numpy()
    lines = []
    for previous, end in pairwise([-1, *np.flatnonzero(is_named)]):
        group, row = numbers[previous + 1 : end], numbers[end]
        if len(group) > 1 and np.isfinite(row).sum() > 1:
            sums, counts = np.nansum(group, axis=0), np.isfinite(group).sum(axis=0)
            is_match = np.isclose(row, sums, 1e-3, 0) | np.isclose(row, sums / counts, 1e-3, 0)
            lines += [int(table.index[end])] if (is_match | np.isnan(row)).all() else []
    return lines


def _find_label(row: Row) -> tuple[int, str]:
    """Return the index and the value of the first text cell, or 0 and ""."""
    return next(((i, c) for i, c in enumerate(row.cells[:_MAX_COLUMNS]) if is_text(c)), (0, ""))


def _has_data(row: Row, layout: Layout) -> bool:
    return any(is_number(row.cells[i]) for i in layout.numeric_columns if i < len(row.cells))


def _is_footer(
    rows: list[Row], above: list[Row], layout: Layout, has_gap: bool, aggregates: dict[int, bool]
) -> bool:
    """Return whether all `rows` are summaries or notes. `has_gap`: an empty line precedes them."""
    labels, min_filled = list(map(_find_label, rows)), min(row.n_filled for row in above)
    is_total = [
        row.line_number in aggregates
        or (_TOTAL.fullmatch(label) and not any(map(is_number, row.cells[:index])))
        for row, (index, label) in zip(rows, labels, strict=True)
    ]
    for i, (row, (index, label)) in enumerate(zip(rows, labels, strict=True)):
        column = [other.cells[index] for other in above if index < len(other.cells)]
        is_in_numbers = bool(label) and index in layout.numeric_columns
        is_unlike_data = is_in_numbers or row.n_filled < min_filled
        is_ragged = not row.has_width(len(layout.names))
        is_sentence = _SENTENCE.search(label) and not any(row.cells[:index])
        if label and mask_digits(label) in map(mask_digits, reversed(column)):
            is_footer: object = False
        elif not _has_data(row, layout):
            is_long = len(label) > 2 * max(map(len, column), default=0)
            is_alone = is_ragged or (" " in label and (is_in_numbers or is_long))
            is_apart = has_gap or any(is_total[:i])
            is_footer = label and (is_apart or is_sentence or (is_alone and row.n_filled == 1))
        elif is_total[i] or _STATISTIC.fullmatch(label):  # a repeated label is a class
            is_named = label and any(is_total) and labels.count(labels[i]) == 1
            is_footer = has_gap or is_unlike_data or is_named
        else:  # a longer block after a subtotal is the next group of data
            is_apart = is_unlike_data or (has_gap and len(rows) <= 3)
            is_summary = is_apart and (any(is_total[:i]) or _TOTAL.match(label))
            is_footer = is_summary or (is_sentence and (has_gap or is_ragged))
        if not (is_footer or aggregates.get(row.line_number)):
            return False
    return True
