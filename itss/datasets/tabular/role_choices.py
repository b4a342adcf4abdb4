"""The history of a user's choices of column roles, which outlives the files that they name."""

import json
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from itss.cluster.alignment import normalize_column_name
from itss.datasets.tabular.label_parsing import format_label
from itss.io import TableFile

MAX_CHOICES = 100


class Choice(NamedTuple):
    role: str  # a field of ColumnRoles, or "pca_axes" for the axes while PCA is on
    value: Any  # a JSON value
    # The column that a list of cell values belongs to, or that a value of None deselected.
    column: str | None = None


def decode_choices(encoded: Iterable[str]) -> list[Choice]:
    return [Choice(*json.loads(text)) for text in encoded]


def encode_choices(choices: Iterable[Choice]) -> tuple[str, ...]:
    """Return the first MAX_CHOICES distinct choices, each as a JSON array."""
    return tuple(dict.fromkeys(json.dumps(choice) for choice in choices))[:MAX_CHOICES]


def match_choices(choices: Iterable[Choice], columns: Collection[str]) -> list[Choice]:
    """Respell the column names in `choices` as in `columns`, as the names of two files match."""
    names = {normalize_column_name(name): name for name in columns}

    def match_name(name: Any) -> Any:
        is_unmatched = isinstance(name, str) and name not in columns
        return names.get(normalize_column_name(name), name) if is_unmatched else name

    matched = []
    for role, value, column in choices:
        value = list(map(match_name, value)) if role.endswith("axes") else match_name(value)
        matched.append(Choice(role, value, match_name(column)))
    return matched


def translate_choices(choices: Iterable[Choice], old: TableFile, new: TableFile) -> list[Choice]:
    """Replace the names and values of `old` with those of `new`, the same file decoded again."""
    names = dict(zip(old.cells, new.cells, strict=True))
    translated = []
    for role, value, column in choices:
        texts = names
        if isinstance(value, list) and column in names:
            cells = old.cells[column].drop_duplicates()
            pairs = zip(cells, new.cells[names[column]][cells.index], strict=True)
            texts = {format_label(old_cell): format_label(new_cell) for old_cell, new_cell in pairs}
        value = (
            [texts.get(v, v) for v in value] if isinstance(value, list) else texts.get(value, value)
        )
        translated.append(Choice(role, value, names.get(column, column)))
    return translated
