"""The cells that a dataset keeps for its rows download, which must be safe to upload again."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from itss.cluster.arrays import BoolArray, FloatArray
from itss.datasets.tabular.column_names import RESULT_NAME
from itss.datasets.tabular.merge import MergedTable, cache_on_table
from itss.io import deduplicate_names

_AMBIGUOUS_NUMBER = r"^\D*(?P<digits>[1-9]\d{0,2}[.,]\d{3})\D*$"


def build_input_cells(merged: MergedTable, used_columns: Iterable[str | None]) -> pd.DataFrame:
    """Return the cells as typed, except where the download would lose or misstate them.

    A download replaces the itss_* columns, so those among `used_columns` are renamed.
    """
    cells = _convert_decimal_commas(merged)
    names = filter(RESULT_NAME.fullmatch, filter(None, used_columns))
    return cells.rename(columns={n: deduplicate_names([*cells, f"input_{n}"])[-1] for n in names})


@cache_on_table
def _convert_decimal_commas(merged: MergedTable) -> pd.DataFrame:
    """Write a column with decimal points if its 26.500 is 26500 or its 1,234 is 1.234.

    The download's own columns have decimal points, next to which such a cell has another value.
    """
    cells = merged.cells.copy(deep=False)
    for name, floats in merged.numeric_table.items():
        column, values = merged.cells[name], floats.to_numpy()
        for rows in merged.file_slices if column.dtype == "str" else ():
            if _has_ambiguous_comma_number(pa.array(column.array[rows]), values[rows]):
                texts = column.iloc[rows][np.isfinite(values[rows])]
                cells.loc[texts.index, name] = texts.str.replace(".", "").str.replace(",", ".")
    return cells


def _has_ambiguous_comma_number(texts: pa.Array, values: FloatArray) -> bool:
    """Whether one of `texts`, read with a decimal point, differs from its entry in `values`."""
    values = np.abs(values)
    # These tests spare most columns the regular expression, which is slower.
    may_be_grouped = (values >= 1000) & (values == np.floor(values))
    if may_be_grouped.any():
        may_be_grouped &= _contains_text(texts, ".")
    rows = np.flatnonzero(may_be_grouped | _contains_text(texts, ","))
    if not len(rows):
        return False
    digits = pc.struct_field(pc.extract_regex(texts.take(rows), _AMBIGUOUS_NUMBER), "digits")
    numbers = np.asarray(pc.replace_substring(digits, ",", "").cast(pa.float64()))
    return bool((np.abs(numbers - values[rows]) > 0.5).any())


def _contains_text(texts: pa.Array, text: str) -> BoolArray:
    return np.asarray(pc.match_substring(texts, text).fill_null(False))
