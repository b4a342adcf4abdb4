"""Which numeric columns are measurements, and so are the default axes."""

from collections.abc import Collection
from enum import IntEnum

import numpy as np

from itss.cluster.arrays import FloatArray
from itss.datasets.tabular.column_names import (
    DESIGN_NAME,
    ID_NAME,
    LABEL_NAME,
    RESULT_NAME,
    SET_COLUMN,
)
from itss.datasets.tabular.domain_inference import find_unused_rows
from itss.datasets.tabular.merge import MergedTable, cache_on_table

_SNIFF_ROW_COUNT = 200  # enough rows to rule out an integer column
_MIN_SERIAL_ROW_COUNT = 10  # fewer rows may be sorted by a measurement without any ties
_YEAR_RANGE = 1900, 2100


class AxisRank(IntEnum):
    """The kinds of numeric column, from the most suitable axis to the least."""

    MEASUREMENT = 0
    DESIGN = 1  # a year, a trial or serial number, or a code such as 007
    ROW_COUNTER = 2
    CONSTANT = 3
    CATEGORY = 4


@cache_on_table
def list_features(merged: MergedTable) -> list[str]:
    """Return the numeric columns that are neither IDs nor the results of an earlier run."""
    table = merged.numeric_table
    # The name is not enough: "NO" and "refractive index" are measurements.
    ids = {n for n in filter(ID_NAME.fullmatch, table) if not (table[n].dropna() % 1).any()}
    return [name for name in table if name not in ids and not RESULT_NAME.fullmatch(name)]


@cache_on_table
def is_row_counter(merged: MergedTable, name: str) -> bool:
    files = [merged.numeric_table[name].to_numpy()[rows] for rows in merged.file_slices]
    return all(len(v) > 2 and v[1] - v[0] == 1 and (np.diff(v) == 1).all() for v in files)


def infer_axes(
    merged: MergedTable, excluded: Collection[str | None], categorical: Collection[str | None]
) -> list[str]:
    """Return every measurement in table order, or else the two most suitable columns.

    `excluded` columns have another role. `categorical` columns are used as a last resort.
    """
    ranks = {
        name: AxisRank.CATEGORY if name in categorical else _rank_column(merged, name)
        for name in list_features(merged)
        if name not in excluded and name not in merged.nominal_columns
    }
    if SET_COLUMN in merged.table:  # the earlier run's axes have a number in every row that it used
        is_complete = merged.numeric_table.notna()[~find_unused_rows(merged, SET_COLUMN)].all()
        complete = [name for name in ranks if is_complete[name]]
        ranks = {name: ranks[name] for name in complete} if len(complete) >= 2 else ranks
    best = sorted(ranks, key=ranks.__getitem__)[:2]
    return [name for name, rank in ranks.items() if rank == AxisRank.MEASUREMENT or name in best]


@cache_on_table
def _rank_column(merged: MergedTable, name: str) -> AxisRank:
    if LABEL_NAME.fullmatch(name):
        return AxisRank.CATEGORY
    values = merged.numeric_table[name].to_numpy()
    values = values[np.isfinite(values)]
    if values.min() == values.max():
        return AxisRank.CONSTANT
    if (values[:_SNIFF_ROW_COUNT] % 1).any() or (values != values.round()).any():
        return AxisRank.MEASUREMENT
    if is_row_counter(merged, name):
        return AxisRank.ROW_COUNTER
    # The reader leaves a column of digits as text only if it holds codes.
    column = merged.table[name]
    is_code = column.dtype == "str" and column.count() == len(values)
    is_serial = name == merged.table.columns[0] and all(
        len(v) >= _MIN_SERIAL_ROW_COUNT and (np.diff(v) > 0).all()
        for v in (merged.numeric_table[name].to_numpy()[rows] for rows in merged.file_slices)
    )
    is_design = is_code or is_serial or DESIGN_NAME.fullmatch(name) or _has_design_values(values)
    return AxisRank.DESIGN if is_design else AxisRank.MEASUREMENT


def _has_design_values(integers: FloatArray) -> bool:
    """Whether the values repeat, and are years or consecutive levels in a regular pattern."""
    low, high = integers.min(), integers.max()
    is_year = _YEAR_RANGE[0] <= low and high <= _YEAR_RANGE[1]
    if not is_year and high - low >= len(integers):
        return False
    counts = np.bincount((integers - low).astype(np.intp))
    if 2 * np.count_nonzero(counts) > len(integers):
        return False
    steps = np.diff(integers)
    is_counting = ((steps == 0) | (steps == 1) | (integers[1:] == low)).all()
    is_balanced = counts.min() == counts.max()
    return bool(is_year or (counts.all() and (is_counting or is_balanced)))
