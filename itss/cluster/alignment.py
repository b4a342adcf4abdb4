"""Aligning pandas arguments: columns by name, and rows by index. Arrays align by position."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import pandas as pd

from itss.exceptions import InvalidInputError

# A hyphen separates only between words: in "CD4-" and "lag -1" it is a sign.
_SEPARATORS = re.compile(r"(?:[\s_.,:/()\[\]]|(?<=\w)-(?=\w)|(?<=\s)-(?=\s))+")
# What read_table and pandas give without a header. Larger numbers are years or wavelengths.
_PLACEHOLDER_NAME = re.compile(r"column \d+|\d\d?")
MAX_LISTED_ITEMS = 8


def normalize_column_name(name: object) -> str:
    """Return the key that "Sepal.Length", "sepal-length" and "sepal (length)" share."""
    return _SEPARATORS.sub(" ", unicodedata.normalize("NFKC", str(name))).strip().casefold()


def match_columns(target: pd.DataFrame, source: pd.DataFrame) -> pd.DataFrame:
    """Return `source` with its columns renamed to the target's. Exact matches take precedence."""
    return source.rename(columns=_pair_names(list(target), list(source)))


def _remove_separators(name: object) -> str:
    """Return the key that "SepalLength" and "sepal length" share, and "x1.2" and "x12" do not."""
    return re.sub(r"(?<!\d) | (?!\d)", "", normalize_column_name(name))


def _pair_names(expected: Sequence[Hashable], actual: Sequence[Hashable]) -> dict[Any, Any]:
    """Map actual names to expected ones. A spelling that fits several names pairs with none."""
    pairs: dict[Any, Any] = {name: name for name in set(expected).intersection(actual)}
    for get_key in (normalize_column_name, _remove_separators):
        paired = set(pairs.values())
        unpaired = _index_by_key([name for name in expected if name not in paired], get_key)
        candidates = _index_by_key([name for name in actual if name not in pairs], get_key)
        pairs |= {name: unpaired[key] for key, name in candidates.items() if key in unpaired}
    return pairs


def _index_by_key(names: list[Hashable], get_key: Callable[[object], str]) -> dict[str, Hashable]:
    keys = list(map(get_key, names))
    counts = Counter(keys)
    return {key: name for key, name in zip(keys, names, strict=True) if counts[key] == 1}


def convert_to_pandas(table: Any) -> Any:
    """Convert a Polars or Arrow table, which has column names too. Return others unchanged."""
    return table.to_pandas() if hasattr(table, "to_pandas") and hasattr(table, "columns") else table


def get_row_index(values: Any) -> pd.Index | None:
    return values.index if isinstance(values, pd.DataFrame | pd.Series) else None


def align_columns(values: Any, name: str, columns: Sequence[Hashable] | None, owner: str) -> Any:
    """Return a DataFrame's columns, or one point's Series, in the order of `owner`'s `columns`."""
    if columns is None or not isinstance(values, pd.DataFrame | pd.Series):
        return values
    expected, actual = list(columns), list(values.axes[-1])
    if actual == expected:
        return values
    pairs = _pair_names(expected, actual)
    if len(pairs) == len(expected) == len(actual):
        positions = {pairs[column]: position for position, column in enumerate(actual)}
        return values.take([positions[column] for column in expected], axis=values.ndim - 1)
    if not pairs and (_are_placeholders(expected) or _are_placeholders(actual)):
        return values
    raise InvalidInputError(
        f"{owner} has the columns {format_items(expected, pairs.values())} but {name} has "
        f"{format_items(actual, pairs)}. Give both the same features under the same names, or "
        f"pass {name}.to_numpy() to match them by position."
    )


def _are_placeholders(names: Sequence[Hashable]) -> bool:
    keys = list(map(normalize_column_name, names))
    return all(map(_PLACEHOLDER_NAME.fullmatch, keys)) or keys[:2] in (["0", "1"], ["1", "2"])


def align_rows(values: Any, name: str, index: pd.Index | None, owner: str) -> Any:
    """Return the rows of a Series or DataFrame in the order of `owner`'s `index`."""
    actual = get_row_index(values)
    if index is None or actual is None or _is_same_order(actual, index):
        return values
    # The index 0, 1, 2 … may be the original one or a new one, as after reset_index. Position and
    # index then pair the rows differently, and either may be the one that is meant.
    is_ambiguous = _is_default(index) or (_is_default(actual) and len(actual) == len(index))
    if not is_ambiguous and actual.is_unique and index.isin(actual.to_flat_index()).all():
        return values.reindex(index)
    raise _build_index_error(name, actual, owner, index)


def check_same_order(first: Any, first_name: str, second: Any, second_name: str) -> None:
    """Check two arguments that describe the rows of an array, which has no index to align with."""
    expected, actual = get_row_index(first), get_row_index(second)
    if expected is not None and actual is not None and not _is_same_order(actual, expected):
        raise _build_index_error(second_name, actual, first_name, expected)


def _is_default(index: pd.Index) -> bool:
    return index.equals(pd.RangeIndex(len(index)))


def _is_same_order(a: pd.Index, b: pd.Index) -> bool:
    # The repeated index of concatenated tables identifies no row, and 0, 1, 2 … is its reset.
    return (
        a.equals(b) or (_is_default(a) and not b.is_unique) or (_is_default(b) and not a.is_unique)
    )


def _build_index_error(
    name: str, actual: pd.Index, owner: str, expected: pd.Index
) -> InvalidInputError:
    n_shared = min(len(actual), len(expected))
    pairs = enumerate(zip(actual, expected, strict=False))
    start = next((position for position, (a, b) in pairs if a != b), n_shared)
    return InvalidInputError(
        f"The index of {name} ({len(actual)} rows) differs from that of {owner} ({len(expected)} "
        f"rows): from position {start}, {format_items(actual[start:].tolist())} against "
        f"{format_items(expected[start:].tolist())}. Select the matching rows with .loc, or pass "
        f"{name}.to_numpy() to match them by position."
    )


def align_classes(points: Any, name: str, classes: Sequence[Hashable]) -> Any:
    """Return a DataFrame that is indexed by class with its rows in the order of `classes`."""
    if not isinstance(points, pd.DataFrame) or _is_default(points.index):
        return points
    index = points.index.tolist()
    pairs = _pair_names(classes, index)
    if len(pairs) == len(classes):
        ranks = {label: rank for rank, label in enumerate(classes)}
        keys = [ranks[pairs[label]] if label in pairs else len(ranks) for label in index]
        return points.iloc[sorted(range(len(index)), key=keys.__getitem__)]
    # Rows that were selected from X keep their row numbers, which may equal a class by chance.
    if not pairs or pd.api.types.is_numeric_dtype(points.index):
        return points
    raise InvalidInputError(
        f"y has the classes {format_items(classes, pairs.values())} but {name} has the index "
        f"{format_items(index, pairs)}. Give {name} one row for each class."
    )


def format_items(items: Sequence[Any], matched: Any = ()) -> str:
    """Format a list for an error message. A long one is cut, and omits the `matched` items."""
    if len(items) <= MAX_LISTED_ITEMS:
        return str(list(items))
    unmatched = [item for item in items if item not in matched]
    return f"[{', '.join([*map(repr, unmatched[:MAX_LISTED_ITEMS]), '...'])}]"
