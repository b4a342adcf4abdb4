"""The role of each column of a table: the user's choices where they apply, and else inferred."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from itss.datasets.tabular.axis_inference import infer_axes
from itss.datasets.tabular.column_names import RESULT_NAME
from itss.datasets.tabular.domain_inference import (
    find_domain_columns,
    infer_source_values,
    parse_domains,
)
from itss.datasets.tabular.label_inference import (
    infer_label,
    infer_paired_label,
    infer_special_values,
    list_named_labels,
)
from itss.datasets.tabular.label_parsing import (
    group_spellings,
    infer_distinct_keys,
    list_classes,
    parse_classes,
    select_labels,
)
from itss.datasets.tabular.merge import MergedTable
from itss.datasets.tabular.role_choices import Choice, decode_choices, encode_choices, match_choices

_COLUMN_ROLES = ("label", "paired_label", "domain")
_VALUE_ROLES = ("source_values", "distinct_keys", "no_label_values", "noise_values")
_OPTIONS = ("pca", "standardize", "split", "target_fraction", "split_seed")
_OPPOSITE_ROLES = {"no_label_values": "noise_values", "noise_values": "no_label_values"}


@dataclass(frozen=True)
class ColumnRoles:
    """The roles in effect for a merged table. Every field is a JSON value or a tuple of strings."""

    axes: tuple[str, ...] = ()  # two columns, or more with `pca`
    pca: bool = False
    label: str | None = None
    paired_label: str | None = None  # has the labels of the rows where `label` has none
    domain: str | None = None  # in a single file, the column that says source or target
    source_values: tuple[str, ...] = ()  # of `domain`; every other row is a target row
    no_label_values: tuple[str, ...] = ()
    noise_values: tuple[str, ...] = ()
    distinct_keys: tuple[str, ...] = ()  # `normalize_label` keys whose spellings are not merged
    standardize: bool = True
    split: bool = False  # split a single labeled file into source and target at random
    target_fraction: float = 0.3
    split_seed: int = 0
    choices: tuple[str, ...] = ()  # `encode_choices` of what the user chose, the latest first

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, list):  # from JSON or from a widget
                object.__setattr__(self, name, tuple(value))


def parse_labels(merged: MergedTable, roles: ColumnRoles) -> pd.Series:
    """Return the label of each row as a categorical column. `roles.label` must be set."""
    assert roles.label is not None
    return parse_classes(merged.get_spellings(roles.label, roles.paired_label), roles.distinct_keys)


def find_spelling_variants(merged: MergedTable, roles: ColumnRoles) -> dict[str, list[str]]:
    """Return, by key, the spellings of each class that has several."""
    if roles.label is None:
        return {}
    groups = group_spellings(merged.get_spellings(roles.label, roles.paired_label))
    special = {*roles.no_label_values, *roles.noise_values}
    return {key: names for key, names in groups.items() if names[1:] and special.isdisjoint(names)}


def list_pairable_columns(merged: MergedTable, roles: ColumnRoles) -> list[str]:
    """Return the columns without a role that have values only where `roles.label` has none."""
    has_label = merged.table[roles.label].notna()
    if has_label.all():
        return []
    has_value = merged.table.notna()
    names = merged.table.columns[has_value.any() & ~has_value[has_label].any()]
    return [
        n for n in names if n not in (*roles.axes, roles.domain) and not RESULT_NAME.fullmatch(n)
    ]


def record_choices(merged: MergedTable, roles: ColumnRoles) -> ColumnRoles:
    """Return `roles` with a choice for each field that its `choices` do not already give."""
    expected = infer_roles(merged, roles.choices)
    for name in (*_OPTIONS, *_COLUMN_ROLES, "axes", *_VALUE_ROLES):
        if getattr(roles, name) != getattr(expected, name):
            expected = update_roles(merged, expected, **{name: getattr(roles, name)})
    return replace(roles, choices=expected.choices)


def update_roles(merged: MergedTable, roles: ColumnRoles, **values: Any) -> ColumnRoles:
    """Record `values` as the user's latest choices, and return the roles that result."""
    for name, value in values.items():
        choices = [*_make_choices(roles, name, value), *decode_choices(roles.choices)]
        roles = infer_roles(merged, encode_choices(choices))
    return roles


def _make_choices(roles: ColumnRoles, name: str, value: Any) -> list[Choice]:
    if name == "axes":
        return [Choice("pca_axes" if roles.pca else "axes", value)]
    if name in _COLUMN_ROLES:
        return [Choice(name, value, None if value else getattr(roles, name))]
    if name in _OPTIONS:
        return [Choice(name, value)]
    choices = [Choice(name, value, roles.domain if name == "source_values" else roles.label)]
    opposite = _OPPOSITE_ROLES.get(name)
    if opposite and not set(value).isdisjoint(old := getattr(roles, opposite)):
        choices.append(Choice(opposite, [v for v in old if v not in value], roles.label))
    return choices


def infer_roles(merged: MergedTable, choices: tuple[str, ...] = ()) -> ColumnRoles:
    """Apply the latest of `choices` that fits each role, and infer the other roles.

    A choice that does not fit is kept, and applies again once it does. This never raises:
    `build_dataset` reports roles that are unusable.
    """
    history = match_choices(decode_choices(choices), merged.table.columns)
    options = {role: value for role, value, _ in reversed(history) if role in _OPTIONS}
    roles = ColumnRoles(choices=choices, **options)
    roles = replace(roles, pca=roles.pca and merged.numeric_table.shape[1] > 2)
    roles = _assign_columns(merged, roles, history)
    if "split" not in options:
        roles = replace(
            roles, split=bool(roles.label) and not (roles.domain or merged.has_source_file)
        )
    if roles.domain:
        chosen = _find_chosen_values(history, "source_values", [roles.domain])
        values = infer_source_values(merged, roles.domain) if chosen is None else chosen
        names = list_classes(parse_domains(merged, roles.domain))
        roles = replace(roles, source_values=select_labels(names, values))
    return _assign_label_values(merged, roles, history) if roles.label else roles


def _assign_columns(merged: MergedTable, roles: ColumnRoles, history: list[Choice]) -> ColumnRoles:
    chosen, chosen_axes = _select_chosen_columns(merged, history, roles.pca)
    taken = {*chosen.values(), *(chosen_axes or ())}
    domains = find_domain_columns(merged)
    free_domains = [] if merged.has_source_file else [n for n in domains if n not in taken]
    domain = chosen.get("domain", next(iter(free_domains), None))
    default_label = infer_label(merged, domains)
    label = chosen.get("label", default_label)
    if "label" not in chosen and label and label in {*taken, domain}:
        label = infer_label(merged, {*domains, *taken})

    # A deselected label or domain column must not displace an axis: it would leak into the fit.
    inferred_axes = infer_axes(merged, {*chosen.values(), label, domain}, {*domains, default_label})
    axes = _complete_axes(chosen_axes, inferred_axes, roles.pca)
    if label is None and "label" not in chosen:
        # An invalid label column is still selected, so that `build_dataset` reports it.
        label = next(
            (n for n in list_named_labels(merged) if n not in {*taken, *axes, domain}), None
        )

    roles = replace(roles, axes=axes, label=label, domain=domain)
    return replace(roles, paired_label=_select_paired_label(merged, roles, history))


def _select_paired_label(
    merged: MergedTable, roles: ColumnRoles, history: list[Choice]
) -> str | None:
    if not (roles.label and (columns := list_pairable_columns(merged, roles))):
        return None
    for role, value, deselected in history:
        if role == "paired_label" and (value or deselected) in columns:
            return value
    return infer_paired_label(merged, roles.label, columns)


def _select_chosen_columns(
    merged: MergedTable, history: list[Choice], pca: bool
) -> tuple[dict[str, str | None], list[str | None] | None]:
    """Return the chosen column by role, and the chosen axes with None for each unavailable one.

    If two roles were given the same column, the later choice has it.
    """
    numeric = set(merged.numeric_table)
    axis_choices = [choice for choice in history if choice.role == ("pca_axes" if pca else "axes")]
    # The latest choice whose columns all exist, or else the latest of which some do.
    complete = [choice for choice in axis_choices if numeric.issuperset(choice.value)]
    partial = [choice for choice in axis_choices if numeric.intersection(choice.value)]
    axis_choice = next(iter(complete + partial), None)
    roles = ["label"] if merged.has_source_file else ["label", "domain"]
    columns: dict[str, str | None] = {}
    axes = None
    for choice in history:
        role, value, deselected = choice
        taken = {*columns.values(), *(axes or ())} - {None}
        if choice is axis_choice:
            axes = [name if name in numeric and name not in taken else None for name in value]
        elif role in roles and value not in taken and (value or deselected) in merged.table:
            columns.setdefault(role, value)
    return columns, axes


def _complete_axes(
    chosen: list[str | None] | None, inferred: list[str], pca: bool
) -> tuple[str, ...]:
    """Replace the unavailable ones of the `chosen` axes with `inferred` ones, if two are needed."""
    if chosen is None:
        return tuple(inferred if pca else inferred[:2])
    if pca and len(chosen) - chosen.count(None) >= 2:
        return tuple(filter(None, chosen))
    unused = (name for name in inferred if name not in chosen)
    return tuple(filter(None, (name or next(unused, None) for name in chosen)))


def _assign_label_values(
    merged: MergedTable, roles: ColumnRoles, history: list[Choice]
) -> ColumnRoles:
    assert roles.label is not None
    columns = [name for name in (roles.label, roles.paired_label) if name]
    spellings = merged.get_spellings(roles.label, roles.paired_label)
    keys = _find_chosen_values(history, "distinct_keys", columns)
    if keys is None:
        keys = infer_distinct_keys(spellings, merged.file_slices)
    classes = parse_classes(spellings, keys)
    names = list_classes(classes)
    no_label, noise = infer_special_values(merged, columns, classes)
    chosen_no_label = _find_chosen_values(history, "no_label_values", columns)
    chosen_noise = _find_chosen_values(history, "noise_values", columns)
    return replace(
        roles,
        distinct_keys=keys,
        no_label_values=no_label
        if chosen_no_label is None
        else select_labels(names, chosen_no_label),
        noise_values=noise if chosen_noise is None else select_labels(names, chosen_noise),
    )


def _find_chosen_values(
    history: list[Choice], role: str, columns: Collection[str]
) -> tuple[str, ...] | None:
    """Return the latest values that were chosen for `role` among the cells of `columns`."""
    matching = (choice for choice in history if choice.role == role and choice.column in columns)
    return next((tuple(choice.value) for choice in matching), None)
