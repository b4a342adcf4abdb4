"""Which columns hold the classes, and which of their values mean no label or noise."""

from collections.abc import Collection, Iterator

import pandas as pd

from itss.datasets.dataset import MAX_CLUSTERS
from itss.datasets.tabular.axis_inference import is_row_counter, list_features
from itss.datasets.tabular.column_names import (
    CLASS_COLUMN,
    LABEL_NAME,
    PRIMARY_LABEL_NAME,
    RESULT_NAME,
)
from itss.datasets.tabular.domain_inference import find_categorical_columns
from itss.datasets.tabular.label_parsing import (
    MAX_RAW_LABELS,
    group_spellings,
    list_classes,
    match_labels,
    normalize_label,
    parse_classes,
)
from itss.datasets.tabular.merge import MergedTable, cache_on_table
from itss.io import MISSING_VALUES

_NO_LABEL_VALUES = MISSING_VALUES | {"unknown", "unlabelled", "unlabeled", "未知"}
_NOISE_VALUES = {"noise", "outlier", "outliers", "噪声"}


def find_label_error(
    merged: MergedTable, label: str, classes: pd.Series, ignored_values: tuple[str, ...]
) -> str | None:
    """Return the reason why the `classes` of the column `label` are unusable, or None."""
    column = classes[~match_labels(classes, ignored_values)]
    if len(classes.cat.categories) > MAX_RAW_LABELS // 2:  # `classes` may be truncated
        column = max(column, merged.table[label], key=pd.Series.nunique)
    n_labels, n_classes = column.count(), column.nunique()
    # One labeled row per class is valid if most rows are unlabeled.
    if n_classes == n_labels > 2 and (n_classes > MAX_CLUSTERS or 2 * n_labels > len(classes)):
        return f"Every label in “{label}” is different, so they are names and not classes."
    if n_classes > MAX_CLUSTERS:
        return (
            f"The column “{label}” has {n_classes:,} different labels, "
            f"and the limit is {MAX_CLUSTERS} classes."
        )
    return None


def infer_label(merged: MergedTable, excluded: Collection[str | None]) -> str | None:
    """Return the most likely class column that is not in `excluded`."""
    names = _iterate_candidates(merged, excluded)
    if CLASS_COLUMN in merged.table:  # the earlier run's labels named its clusters
        names = iter(sorted(names, key=lambda name: not _share_classes(merged, CLASS_COLUMN, name)))
    return next(names, None)


@cache_on_table
def list_named_labels(merged: MergedTable) -> list[str]:
    """Return the columns with values that are declared or named as labels."""
    names = dict.fromkeys([*merged.declared_labels, *filter(LABEL_NAME.fullmatch, merged.table)])
    return [n for n in names if not RESULT_NAME.fullmatch(n) and merged.table[n].notna().any()]


def infer_paired_label(merged: MergedTable, label: str, options: Collection[str]) -> str | None:
    """Return the one of `options` that holds the classes of `label` under another name."""
    named = list_named_labels(merged)
    categorical = find_categorical_columns(merged, 4 * MAX_CLUSTERS)
    names = [name for name in dict.fromkeys([*named, *reversed(categorical)]) if name in options]
    matching = [name for name in names if _share_classes(merged, name, label)]
    names = matching + [name for name in names if name in named]
    return next((name for name in names if _is_valid_label(merged, name)), None)


def infer_special_values(
    merged: MergedTable, columns: Collection[str | None], classes: pd.Series
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the values of the label `columns` that mean "no label", and those that mean noise."""
    names = {normalize_label(name): name for name in list_classes(classes)}
    no_label = names.keys() & _NO_LABEL_VALUES
    if "+" in names:
        no_label.discard("-")
    # scikit-learn writes -1 for no label, but -1 and 1 alone are two classes.
    if "-2" not in names and names.keys() - no_label != {"-1", "1"}:
        no_label.add("-1")
    noise = _NOISE_VALUES.union(merged.declared_noise_values * (merged.label_column in columns))
    return (
        tuple(name for key, name in names.items() if key in no_label),
        tuple(name for key, name in names.items() if key in noise),
    )


def _iterate_candidates(merged: MergedTable, excluded: Collection[str | None]) -> Iterator[str]:
    """Yield the valid class columns, the most likely first."""
    source, numeric = merged.table.iloc[merged.file_slices[-1]], merged.numeric_table
    names = [n for n in find_categorical_columns(merged, 4 * MAX_CLUSTERS) if n not in excluded]
    by_name = [name for name in list_named_labels(merged) if name in names]
    by_name.sort(key=lambda name: not PRIMARY_LABEL_NAME.fullmatch(name))
    by_name.sort(key=lambda name: (name not in merged.declared_labels, source[name].count() == 0))
    text = [n for n in reversed(names) if n not in numeric or n in merged.nominal_columns]
    # An integer class column is the last one, or the first as in UCI's headerless files.
    features = [n for n in list_features(merged) if not is_row_counter(merged, n)]
    features = [name for name in features if name not in excluded]
    outer = [*features[-1:], *({"column 1"} & set(features))] if len(features) > 2 else []
    integer = [name for name in outer if name in names and (numeric[name].dropna() % 1 == 0).all()]
    for name in dict.fromkeys([*by_name, *text, *integer]):
        is_likely = name in by_name or _is_repetitive(source[name], name not in text)
        if is_likely and _is_valid_label(merged, name):
            yield name


def _is_repetitive(column: pd.Series, is_integer: bool) -> bool:
    """Integers may be measurements, so they must repeat more often than text to be classes."""
    max_classes = min(column.count() // 3, 20) if is_integer else column.count() // 2
    return bool(2 <= column.nunique() <= max_classes)


@cache_on_table
def _is_valid_label(merged: MergedTable, name: str) -> bool:
    classes = parse_classes(merged.get_spellings(name))
    no_label, noise = infer_special_values(merged, [name], classes)
    return not find_label_error(merged, name, classes, no_label + noise)


def _get_class_keys(merged: MergedTable, name: str) -> set[str]:
    return group_spellings(merged.get_spellings(name)).keys() - _NO_LABEL_VALUES


def _share_classes(merged: MergedTable, name: str, other: str) -> bool:
    """Whether at least half of the classes of `name` occur in `other`."""
    keys = _get_class_keys(merged, name)
    return 2 * len(keys & _get_class_keys(merged, other)) >= len(keys) > 0
