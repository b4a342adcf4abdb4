"""The widgets that assign a role to each column of an upload."""

from functools import partial
from typing import Any

import streamlit as st

from itss.datasets.tabular.column_roles import (
    ColumnRoles,
    find_spelling_variants,
    list_pairable_columns,
    parse_labels,
    update_roles,
)
from itss.datasets.tabular.domain_inference import parse_domains
from itss.datasets.tabular.label_parsing import list_classes
from itss.datasets.tabular.merge import MergedTable
from itss.experiments.settings import MAX_SEED
from itss.ui.session import get_session
from itss.ui.widgets import render_widget

TARGET_FRACTIONS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)


def render_roles(merged: MergedTable, roles: ColumnRoles) -> None:
    _render_axes(list(merged.numeric_table), roles)
    _render_labels(merged, roles)
    if not merged.has_source_file:
        _render_domains(merged, roles)


def _get_roles() -> ColumnRoles:
    return get_session().user_data.latest_upload.roles


def _set_role(name: str, value: Any) -> None:
    upload = get_session().user_data.latest_upload
    if upload.merged:
        roles = update_roles(upload.merged, upload.roles, **{name: value})
        get_session().submit_upload(upload.apply_roles(roles))


def _render_role(widget: Any, label: str, name: str, **kwargs: Any) -> None:
    value = getattr(_get_roles(), name)
    value = list(value) if isinstance(value, tuple) else value
    render_widget(widget, label, f"role_{name}", value, partial(_set_role, name), **kwargs)


def _set_axis(index: int, column: str) -> None:
    """Selecting the other axis's column swaps the two."""
    axes = [*_get_roles().axes, "", ""][:2]
    if axes[1 - index] == column:
        axes[1 - index] = axes[index]
    axes[index] = column
    _set_role("axes", tuple(filter(None, axes)))


def _render_axes(numeric: list[str], roles: ColumnRoles) -> None:
    if roles.pca:
        _render_role(st.multiselect, "Columns to project", "axes", options=numeric, wrap=True)
    else:
        axes = (*roles.axes, None, None)
        for i, column in enumerate(st.columns(2, gap="xsmall")):
            args = ("Across", "Up")[i], f"role_axis_{i}", axes[i], partial(_set_axis, i)
            render_widget(column.selectbox, *args, options=numeric)
    with st.container(horizontal=True):
        _render_role(
            st.toggle,
            "Standardise",
            "standardize",
            help="Gives each column mean 0 and deviation 1, over both sets together, so that "
            "neither unit outweighs the other. Ticks and downloads stay in your units.",
        )
        if len(numeric) > 2:
            help = "Project many columns onto the two directions in which they vary most."
            _render_role(st.toggle, "PCA", "pca", help=help)


def _render_column_picker(label: str, name: str, columns: list[str], help: str) -> None:
    # No column has an empty name, so the empty string stands for None.
    value, options = getattr(_get_roles(), name) or "", ["", *columns]
    args = label, f"role_{name}", value, lambda new: _set_role(name, new or None)
    render_widget(
        st.selectbox, *args, options=options, format_func=lambda c: c or "(no column)", help=help
    )


def _render_labels(merged: MergedTable, roles: ColumnRoles) -> None:
    help = "The source's labels guide the fit. The target's only score it."
    _render_column_picker("Labels", "label", list(merged.table), help)
    if roles.label:
        _render_paired_label(merged, roles)
        classes = list_classes(parse_labels(merged, roles))
        render_values = partial(_render_role, st.multiselect, options=classes)
        help = "Rows whose class is not known. Empty cells always count as such."
        render_values("Means no label", "no_label_values", placeholder="Empty cells", help=help)
        help = "Rows that belong to no class. They are fitted, but never scored."
        render_values("Means noise", "noise_values", placeholder="Nothing", help=help)
        _render_spellings(merged, roles)


def _render_paired_label(merged: MergedTable, roles: ColumnRoles) -> None:
    if columns := list_pairable_columns(merged, roles):
        title = "Labels of the other rows"
        is_empty = [
            merged.table[roles.label].iloc[rows].isna().all() for rows in merged.file_slices
        ]
        if merged.has_source_file and any(is_empty):
            title = "Labels in the target" if is_empty[0] else "Labels in the source"
        help = "A column that holds the same classes under another name."
        _render_column_picker(title, "paired_label", columns, help)


def _render_spellings(merged: MergedTable, roles: ColumnRoles) -> None:
    if variants := find_spelling_variants(merged, roles):
        names = {key: " ≠ ".join(spellings) for key, spellings in variants.items()}
        _render_role(
            st.multiselect,
            "Different classes",
            "distinct_keys",
            options=names,
            format_func=names.__getitem__,
            placeholder="Similar spellings are merged",
            help="Spellings such as Setosa and setosa are one class, unless you choose them here.",
        )


def _render_domains(merged: MergedTable, roles: ColumnRoles) -> None:
    help = "A column that says which set each row is in."
    _render_column_picker("Source or target", "domain", list(merged.table), help)
    if roles.domain:
        values = list_classes(parse_domains(merged, roles.domain))
        help = "Every other row is in the target."
        _render_role(st.multiselect, "Means source", "source_values", options=values, help=help)
    elif roles.label:
        help = "At random, by class."
        _render_role(st.toggle, "Split into source and target", "split", help=help)
        if roles.split:
            left, right = st.columns(2, gap="xsmall")
            options = {"options": TARGET_FRACTIONS, "format_func": "{:.0%}".format}
            _render_role(left.selectbox, "Target's share", "target_fraction", **options)
            limits = {"min_value": 0, "max_value": MAX_SEED}
            _render_role(right.number_input, "Split's seed", "split_seed", **limits)
