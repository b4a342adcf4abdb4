"""Which column of a single file says source or target, and which of its values mean source."""

import numpy as np
import pandas as pd

from itss.cluster.arrays import BoolArray
from itss.datasets.tabular.column_names import (
    DOMAIN_NAME,
    RESULT_NAME,
    SET_COLUMN,
    SOURCE_SETS,
    UNUSED_SET,
)
from itss.datasets.tabular.label_parsing import (
    MAX_RAW_LABELS,
    infer_distinct_keys,
    list_classes,
    match_labels,
    normalize_label,
    parse_classes,
    select_labels,
)
from itss.datasets.tabular.merge import MergedTable, cache_on_table

_SOURCE_VALUES = {"source", "src", "train", "training", "源", "源域"}
_TARGET_VALUES = {"target", "tgt", "test", "testing", "目标", "目标域"}


@cache_on_table
def _count_distinct_values(merged: MergedTable) -> pd.Series:
    """The first rows are enough to rule out the continuous columns of a large table."""
    return merged.table.head(MAX_RAW_LABELS).nunique()


def find_categorical_columns(merged: MergedTable, max_values: int) -> list[str]:
    counts = _count_distinct_values(merged)
    return [name for name in counts.index[counts <= max_values] if not RESULT_NAME.fullmatch(name)]


def parse_domains(merged: MergedTable, column: str) -> pd.Series:
    spellings = merged.get_spellings(column)
    return parse_classes(spellings, infer_distinct_keys(spellings, merged.file_slices))


@cache_on_table
def find_domain_columns(merged: MergedTable) -> list[str]:
    """Return the columns that say source or target, the set of a rows download first."""
    names = [SET_COLUMN] if SET_COLUMN in merged.table else []
    for name in find_categorical_columns(merged, 10):
        is_named = DOMAIN_NAME.fullmatch(name)
        if name in merged.numeric_table and not is_named:
            continue
        keys = set(map(normalize_label, merged.get_spellings(name).cat.categories))
        has_source, has_target = bool(keys & _SOURCE_VALUES), bool(keys & _TARGET_VALUES)
        if (has_source and has_target) or (is_named and (has_source or len(keys) > 1)):
            names.append(name)
    return names


def infer_source_values(merged: MergedTable, domain: str) -> tuple[str, ...]:
    domains = parse_domains(merged, domain)
    values = list_classes(domains)
    if domain == SET_COLUMN:
        return select_labels(values, SOURCE_SETS)
    if source := [value for value in values if normalize_label(value) in _SOURCE_VALUES]:
        return tuple(source)
    # skada marks the target by negative numbers. Otherwise the first row is a source row.
    keys = {value: normalize_label(value) for value in values}
    others = [value for value, key in keys.items() if key not in _TARGET_VALUES and key[0] != "-"]
    first = domains[merged.table[domain].notna()].dropna().head(1)
    return tuple(others if 0 < len(others) < len(values) else first)


def find_unused_rows(merged: MergedTable, domain: str | None) -> BoolArray:
    """Return a mask of the rows that a rows download assigns to neither set."""
    if domain != SET_COLUMN:
        return np.zeros(len(merged.table), dtype=bool)
    return match_labels(parse_domains(merged, SET_COLUMN), [UNUSED_SET])
