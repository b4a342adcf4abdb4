"""Merging the uploaded tables into one, with the target's rows first."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from typing import Any, TypeVar, cast

import numpy as np
import pandas as pd

from itss.cluster.alignment import match_columns
from itss.datasets.tabular.column_names import ID_NAME, LABEL_NAME
from itss.datasets.tabular.label_parsing import parse_spellings
from itss.exceptions import InvalidInputError
from itss.formatting import quote_names
from itss.io import TableFile, convert_to_floats, deduplicate_names, make_default_names
from itss.io.limits import MAX_ROWS

# The label files of Gagolewski's clustering benchmarks, in which 0 marks noise.
_BENCHMARK_LABEL_FILE = re.compile(r".*\.labels\d+(\.gz)?")

Function = TypeVar("Function", bound=Callable[..., Any])


def cache_on_table(function: Function) -> Function:
    """Cache `function(merged, *args)` on `merged`, because every change of a role infers again."""

    @wraps(function)
    def get_result(merged: "MergedTable", *args: Any) -> Any:
        key = function, args
        if key not in merged.cache:
            merged.cache[key] = function(merged, *args)
        return merged.cache[key]

    return cast(Function, get_result)


@dataclass(frozen=True, eq=False)
class MergedTable:
    table: pd.DataFrame  # measurements as numbers, for the axes
    cells: pd.DataFrame  # the same rows and columns as typed, for labels and downloads
    n_target_file_rows: int
    label_column: str | None = None  # the column made from the label files
    declared_labels: tuple[str, ...] = ()  # `label_column`, then each format's own class column
    nominal_columns: frozenset[str] = frozenset()  # declared categorical by a format
    declared_noise_values: tuple[str, ...] = ()  # of `label_column`
    notes: tuple[str, ...] = ()
    cache: dict[Any, Any] = field(default_factory=dict, init=False)  # of `cache_on_table`

    @property
    def has_source_file(self) -> bool:
        return self.n_target_file_rows < len(self.table)

    @property
    def file_slices(self) -> list[slice]:
        """The rows of each file."""
        first, second = slice(self.n_target_file_rows), slice(self.n_target_file_rows, None)
        return [first, second] if self.has_source_file else [first]

    @cached_property
    def numeric_table(self) -> pd.DataFrame:
        """As floats, the columns in which most values are numbers, in each file."""
        columns = {}
        for name, column in self.table.items():
            floats = convert_to_floats(column)
            is_number, has_value = np.isfinite(floats.to_numpy()), pd.notna(column.array)
            if all(2 * is_number[rows].sum() > has_value[rows].sum() for rows in self.file_slices):
                columns[name] = floats
        return pd.DataFrame(columns)

    def get_cells(self, column: str, paired_column: str | None = None) -> pd.Series:
        """Return the cells of `column`, with those of `paired_column` where only it has a value."""
        cells = self.cells[column]
        if paired_column is None:
            return cells
        is_paired = self.table[column].isna() & self.table[paired_column].notna()
        return cells.astype("str").mask(is_paired, self.cells[paired_column].astype("str"))

    def get_spellings(self, column: str, paired_column: str | None = None) -> pd.Series:
        """Return `parse_spellings` of `get_cells`."""
        return self._parse_spellings(column, paired_column)

    @cache_on_table
    def _parse_spellings(self, column: str, paired_column: str | None) -> pd.Series:
        return parse_spellings(self.get_cells(column, paired_column))


def merge_tables(
    target: TableFile | pd.DataFrame,
    source: TableFile | pd.DataFrame | None = None,
    target_labels: TableFile | pd.DataFrame | None = None,
    source_labels: TableFile | pd.DataFrame | None = None,
) -> MergedTable:
    """Stack the tables, matching columns by name. A label table has a label per row of its set."""
    if source is None and source_labels is not None:
        raise InvalidInputError("There are source labels but no source file. Add that file.")
    files = _collect_files(target=target, source=source)
    label_files = _collect_files(target=target_labels, source=source_labels)
    n_rows = sum(len(file.table) for file in files.values())
    if n_rows > MAX_ROWS:
        raise InvalidInputError(
            f"The data has {n_rows:,} rows in all, and the limit is {MAX_ROWS:,}. Keep a sample."
        )
    notes = []
    if source is not None:
        files["source"] = _match_source_columns(files["target"], files["source"])
        if list(names := files["target"].table.columns) == make_default_names(len(names)):
            notes.append("The files have no header, so their columns are matched by position.")

    label = _name_label_column(files, label_files)
    for domain, labels in label_files.items():
        files[domain] = _attach_labels(files[domain], labels, str(label), domain)
    declared = [label, *(file.label_column for file in reversed(files.values()))]
    is_benchmark = any(_BENCHMARK_LABEL_FILE.fullmatch(file.name) for file in label_files.values())
    return MergedTable(
        table=_stack_tables([file.table for file in files.values()]),
        cells=_stack_tables([file.cells for file in files.values()]),
        n_target_file_rows=len(files["target"].table),
        label_column=label,
        declared_labels=tuple(filter(None, declared)),
        nominal_columns=frozenset(
            name for file in files.values() for name in file.table.select_dtypes("category")
        ),
        declared_noise_values=("0",) if is_benchmark else (),
        notes=tuple(notes),
    )


def _collect_files(**tables: TableFile | pd.DataFrame | None) -> dict[str, TableFile]:
    """Omit each None, and wrap each DataFrame as a file whose cells are its values."""
    return {
        domain: TableFile("", table, table) if isinstance(table, pd.DataFrame) else table
        for domain, table in tables.items()
        if table is not None
    }


def _match_source_columns(target: TableFile, source: TableFile) -> TableFile:
    table = match_columns(target.table, source.table)
    if target.table.columns.intersection(table.columns).empty:
        raise InvalidInputError(
            f"The two files share no columns: the target has {quote_names(list(target.table))}, "
            f"and the source has {quote_names(list(table))}. Give them the same header."
        )
    label = dict(zip(source.table, table, strict=True)).get(source.label_column)
    cells = source.cells.set_axis(table.columns, axis=1)
    return replace(source, table=table, cells=cells, label_column=label)


def _stack_tables(tables: list[pd.DataFrame]) -> pd.DataFrame:
    if len(tables) == 1:
        return tables[0].reset_index(drop=True)
    # Missing values would convert the integers of a single file's column to rounded floats.
    shared = tables[0].columns.intersection(tables[1].columns)
    tables = [
        table.astype({name: "str" for name in table.select_dtypes("integer") if name not in shared})
        for table in tables
    ]
    table = pd.concat(tables, ignore_index=True)
    # A column that is numeric in one file and text in the other becomes text.
    mixed = {name: "str" for name, dtype in table.dtypes.items() if dtype == np.dtype(object)}
    return table.astype(mixed)


def _name_label_column(
    files: dict[str, TableFile], label_files: dict[str, TableFile]
) -> str | None:
    """Return a name that overwrites no column. A set without a label file may already have it."""
    if not label_files:
        return None
    names = dict.fromkeys(name for domain in label_files for name in files[domain].table)
    return deduplicate_names([*names, "label"])[-1]


def _attach_labels(file: TableFile, labels: TableFile, name: str, domain: str) -> TableFile:
    table, cells = labels.table, labels.cells
    if len(table) == 1 < len(file.table):  # all labels on one line
        table, cells = (frame.T.set_axis(["label"], axis=1) for frame in (table, cells))
    if len(table) != len(file.table):
        raise InvalidInputError(
            f"The {domain} has {len(file.table):,} rows, but its file of labels has "
            f"{len(table):,}. Give one label for each row, in the same order, and write NA where "
            "there is none."
        )
    if table.shape[1] > 1 and table.isin([0, 1]).all(axis=None):
        is_one = table == 1
        if (is_one.sum(axis=1) == 1).all():  # one-hot: each column is a class
            table = cells = is_one.idxmax(axis=1).to_frame("label")
    declared = [labels.label_column] if labels.label_column in table else []
    last = [name for name in table if not ID_NAME.fullmatch(name)][-1:]
    column = [*declared, *filter(LABEL_NAME.fullmatch, table), *last, table.columns[-1]][0]
    _check_row_order(file.table, table.drop(columns=column), domain)
    return replace(
        file,
        table=file.table.assign(**{name: table[column].array}),
        cells=file.cells.assign(**{name: cells[column].array}),
    )


def _check_row_order(table: pd.DataFrame, keys: pd.DataFrame, domain: str) -> None:
    """Reject a shared ID column that differs, and any shared column in another order."""
    keys = match_columns(table, keys)
    for column in table.columns.intersection(keys.columns):
        expected, actual = (
            list(t[column].astype("str").fillna("").str.lstrip("0")) for t in (table, keys)
        )
        if expected != actual and (ID_NAME.fullmatch(column) or sorted(expected) == sorted(actual)):
            raise InvalidInputError(
                f"The column “{column}” differs between the {domain} and its file of labels. "
                "Sort both files in the same order."
            )
