"""From cells to classes: 1, 1.0 and " 1" are one class, and so are Setosa and setosa."""

import re
import unicodedata
from collections.abc import Collection, Iterable

import numpy as np
import pandas as pd

from itss.cluster.arrays import BoolArray

MAX_RAW_LABELS = 2_000  # a column with more distinct values cannot hold classes
MAX_LISTED_VALUES = 200

_NUMBER = re.compile(r"[+-]?\d{1,15}(\.\d*|,\d\d?)?(e[+-]?\d{1,2})?")
# How programs write a class that is stored as a float: 1.0 or 1.000e+00.
_FLOAT_SPELLING = re.compile(r"-?\d{1,15}(\.0+|,00?|\.\d+[eE][+-]\d\d)")
_GENOTYPE = re.compile(r"(([a-z])/?\2 ?)+")  # the key of Aa, A/a or AaBb


def format_label(value: object) -> str:
    """Return a cell as typed, without surplus whitespace or the zeros of 1.0."""
    text = " ".join(str(value).split())
    return _format_number(text) if _FLOAT_SPELLING.fullmatch(text) else text


def normalize_label(value: object) -> str:
    """Return the key that all spellings of a class share. Some UCI files end lines with a dot."""
    text = format_label(unicodedata.normalize("NFKC", str(value))).casefold().replace("−", "-")
    return _format_number(text) if _NUMBER.fullmatch(text) else text.removesuffix(".") or text


def _format_number(text: str) -> str:
    return f"{float(text.replace(',', '.')) + 0.0:.15g}"  # adding 0 converts -0 to 0


def _make_sort_key(name: str) -> tuple[float, list[str | int], str]:
    """Sort numbers by value, then text with "class 2" before "class 10"."""
    key = normalize_label(name)
    parts = re.split(r"(\d{1,18})", key)
    value = float(key) if _NUMBER.fullmatch(key) else np.inf
    return value, [int(part) if i % 2 else part for i, part in enumerate(parts)], name


def parse_spellings(cells: pd.Series) -> pd.Series:
    """Return a categorical column of `format_label` values, the most frequent category first.

    Blank cells become missing, and so do the least frequent values beyond MAX_RAW_LABELS.
    """
    codes, values = pd.factorize(cells)
    by_frequency = np.argsort(-np.bincount(codes[codes >= 0]), kind="stable")[:MAX_RAW_LABELS]
    names = {index: format_label(values[index]) for index in by_frequency}
    return _recode(codes, len(values), names, list(dict.fromkeys(filter(None, names.values()))))


def group_spellings(spellings: pd.Series) -> dict[str, list[str]]:
    """Return the categories of `parse_spellings` by their key, the most frequent first."""
    groups: dict[str, list[str]] = {}
    for name in spellings.cat.categories:
        groups.setdefault(normalize_label(name), []).append(name)
    return groups


def infer_distinct_keys(spellings: pd.Series, file_slices: Iterable[slice]) -> tuple[str, ...]:
    """Return the keys whose spellings are different classes.

    They are genotypes (AA, Aa), codes (1.1, 1.10) or a column's only letter (A, a), and one file
    has several of them. A difference between two files is only a difference in convention.
    """
    groups = group_spellings(spellings)
    return tuple(
        key
        for key, names in groups.items()
        if len(names) > 1
        and (_GENOTYPE.fullmatch(key) or _NUMBER.fullmatch(key) or len(groups) == len(key) == 1)
        and any(
            spellings.iloc[rows].drop_duplicates().isin(names).sum() > 1 for rows in file_slices
        )
    )


def parse_classes(spellings: pd.Series, distinct_keys: Collection[str] = ()) -> pd.Series:
    """Merge the spellings of each key under the most frequent one, and sort the categories."""
    class_names = {
        name: name if key in distinct_keys else names[0]
        for key, names in group_spellings(spellings).items()
        for name in names
    }
    names = dict(enumerate(class_names[name] for name in spellings.cat.categories))
    categories = sorted(set(names.values()), key=_make_sort_key)
    return _recode(spellings.cat.codes.to_numpy(), len(names), names, categories)


def _recode(
    codes: np.ndarray, code_count: int, names: dict[int, str], categories: list[str]
) -> pd.Series:
    """Return the name of each code as a categorical column. Any other code becomes missing."""
    indices = {name: index for index, name in enumerate(categories)}
    new_codes = np.full(code_count + 1, -1, dtype=np.int16)  # the last entry maps the code -1
    new_codes[list(names)] = [indices.get(name, -1) for name in names.values()]
    return pd.Series(pd.Categorical.from_codes(new_codes[codes], categories))


def list_classes(classes: pd.Series) -> list[str]:
    """Return the most frequent categories of `parse_classes`, in their order."""
    if len(classes.cat.categories) <= MAX_LISTED_VALUES:
        return list(classes.cat.categories)
    return list(classes.value_counts(sort=False).nlargest(MAX_LISTED_VALUES).sort_index().index)


def select_labels(names: Collection[str], values: Iterable[str]) -> tuple[str, ...]:
    """Return those of `names` that are in `values`. A value without an exact match uses its key."""
    values = set(values)
    keys = {normalize_label(value) for value in values if value not in names}
    return tuple(name for name in names if name in values or normalize_label(name) in keys)


def match_labels(classes: pd.Series, values: Iterable[str]) -> BoolArray:
    """Return a mask of the rows of `parse_classes` that `select_labels` matches to `values`."""
    return classes.isin(select_labels(classes.cat.categories, values)).to_numpy()
