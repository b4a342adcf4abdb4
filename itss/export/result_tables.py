"""A run's results as tables in the user's own rows and units, and tables as CSV for Excel."""

import codecs
import io

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

from itss.cluster.domains import NO_LABEL
from itss.datasets.dataset import NOISE, UNUSED, Dataset, InputRows
from itss.datasets.tabular.column_names import (
    CLASS_COLUMN,
    RESULT_NAME,
    SET_COLUMN,
    SOURCE_SETS,
    TARGET_SET,
    UNUSED_SET,
)
from itss.experiments.run import Run
from itss.io import deduplicate_names
from itss.progress import track_steps

BATCH_CELLS = 500_000  # written between two checks for cancellation
FORMULA_PATTERN = r"\s*[=+\-@＝＋－＠]\s*\S"
# A signed number, which may have digit grouping and a unit, but no operator or parenthesis.
NUMBER_PATTERN = (
    "\\s*[+-][$€£¥]?[\\d.,][\\d.,'’ \u00a0\u202f]*([eE][+-]?\\d+)?\\s*[a-zA-Zµμ°%$€£¥元]{0,3}\\s*"
)
SIGNIFICANT_DIGITS = 14  # that remain exact after standardization and its inverse


def build_row_table(run: Run) -> pd.DataFrame:
    """Return every input row in its original order, with the itss_* columns appended.

    They replace the itss_* columns of an input that is itself such a table.
    """
    domains, (u, t) = run.result.inputs.domains, run.result.compute_partition()
    letters, names = run.get_cluster_names()
    clusters, sets = u.argmax(axis=0), domains.is_source.astype(int)
    sets[domains.labeled_indices] = 2
    results = pd.DataFrame(
        {
            SET_COLUMN: pd.array([TARGET_SET, *SOURCE_SETS]).take(sets),
            "itss_cluster": pd.array(letters).take(clusters),
            CLASS_COLUMN: pd.array(names).take(clusters),
            **{f"itss_membership_{letter}": row for letter, row in zip(letters, u, strict=True)},
            **{f"itss_typicality_{letter}": row for letter, row in zip(letters, t, strict=True)},
        }
    )
    rows = run.dataset.input_rows or _build_input_rows(run.dataset)
    results = results.reindex(rows.point_indices).reset_index(drop=True)
    results.loc[rows.point_indices == UNUSED, SET_COLUMN] = UNUSED_SET
    if rows.exclusion_reasons:
        results["itss_unused_because"] = pd.Series(rows.exclusion_reasons)
    table = rows.table.drop(columns=list(filter(RESULT_NAME.fullmatch, rows.table)))
    return pd.concat([table.reset_index(drop=True), results], axis=1)


def build_center_table(run: Run) -> pd.DataFrame:
    """Return each center at each iteration. Iteration 0 is the start."""
    history, (letters, names) = run.result.center_history, run.get_cluster_names()
    keys = {
        "iteration": np.arange(len(history)).repeat(len(letters)),
        "cluster": letters * len(history),
        "class": names * len(history),
    }
    points = _tabulate_points(run.dataset, history.reshape(-1, 2))
    table = pd.concat([pd.DataFrame(keys), points], axis=1)
    return table.set_axis(deduplicate_names(list(table)), axis=1)


def _tabulate_points(dataset: Dataset, points: np.ndarray) -> pd.DataFrame:
    """Return fitted coordinates in the user's units, under the names of the axes."""
    values = dataset.convert_to_user_units(points)
    for axis, column in zip(dataset.axes, values.T, strict=True):
        if (axis.origin, axis.unit) != (0, 1):  # so that 39.1 is not 39.10000000000001
            exponent = np.log10(max(np.abs(column).max(), abs(axis.origin), abs(axis.unit)))
            column[:] = column.round(min(SIGNIFICANT_DIGITS - int(np.ceil(exponent)), 300)) + 0.0
    return pd.DataFrame(values, columns=[axis.name for axis in dataset.axes])


def _build_input_rows(dataset: Dataset) -> InputRows:
    """Return the input table of a generated or drawn dataset, which has no file."""
    names = {**dict(enumerate(dataset.class_names)), NOISE: "noise", NO_LABEL: None}
    labels = pd.Series(dataset.labels).map(names)
    table = _tabulate_points(dataset, dataset.points)
    table[deduplicate_names([*table, "label"])[-1]] = labels
    return InputRows(table, np.arange(len(table)), {})


def encode_csv(table: pd.DataFrame) -> bytes:
    """Return UTF-8 CSV in which text that a spreadsheet would evaluate is escaped."""
    if any(table.index.names):
        table = table.reset_index()
    columns = [_escape_formulas(column) for _, column in table.items()]
    names = _escape_formulas(table.columns.to_series().astype("str")).to_pylist()
    buffer = io.BytesIO()
    buffer.write(codecs.BOM_UTF8)  # without it, Excel assumes the local code page
    arrow_table = pa.Table.from_arrays(columns, names)
    with csv.CSVWriter(buffer, arrow_table.schema) as writer:  # ten times as fast as pandas
        for batch in track_steps(arrow_table.to_batches(BATCH_CELLS // len(columns) + 1)):
            writer.write_batch(batch)
    return buffer.getvalue()


def _escape_formulas(column: pd.Series) -> pa.Array:
    # Write columns as an experiment file stores them: floats as doubles, and with inf as text.
    if pd.api.types.is_float_dtype(column):
        column = column.astype(float)
    if not pd.api.types.is_numeric_dtype(column) or np.isinf(column).any():
        column = column.astype("str")
        is_formula = column.str.match(FORMULA_PATTERN) & ~column.str.fullmatch(NUMBER_PATTERN)
        column = column.mask(is_formula, "'" + column)
    return pa.array(column, from_pandas=True)
