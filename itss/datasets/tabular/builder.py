"""Building a Dataset from a merged table and its column roles."""

from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from itss.cluster.arrays import BoolArray, FloatArray, IntArray
from itss.cluster.domains import NO_LABEL
from itss.datasets.dataset import NOISE, UNUSED, Axis, Dataset, InputRows, create_dataset
from itss.datasets.tabular.column_names import SET_COLUMN, UNUSED_SET
from itss.datasets.tabular.column_roles import ColumnRoles, find_spelling_variants, parse_labels
from itss.datasets.tabular.domain_inference import find_unused_rows, parse_domains
from itss.datasets.tabular.input_cells import build_input_cells
from itss.datasets.tabular.label_inference import find_label_error
from itss.datasets.tabular.label_parsing import match_labels
from itss.datasets.tabular.merge import MergedTable
from itss.exceptions import InvalidInputError
from itss.formatting import quote_names

MAX_VALUE = 1e100  # the squared distances of larger values could overflow
MAX_NOTED_CLASSES = 3


def build_dataset(merged: MergedTable, roles: ColumnRoles, name: str) -> Dataset:
    """Raise InvalidInputError if the roles give nothing that can be clustered."""
    _check_roles(merged, roles)
    values = merged.numeric_table[list(roles.axes)].to_numpy()
    is_invalid = ~(np.abs(values) <= MAX_VALUE)
    reasons = _describe_excluded_rows(merged, roles.axes, is_invalid)
    exclusion_notes = _note_excluded_rows(len(reasons), len(values), "an axis has no number")
    is_usable = ~is_invalid.any(axis=1)
    if len(unused_rows := np.flatnonzero(is_usable & find_unused_rows(merged, roles.domain))):
        reason = f"{SET_COLUMN} is “{UNUSED_SET}”"
        reasons = dict(sorted((reasons | dict.fromkeys(unused_rows.tolist(), reason)).items()))
        exclusion_notes += _note_excluded_rows(len(unused_rows), len(values), reason)
        is_usable[unused_rows] = False
    labels, class_names = _read_labels(merged, roles)
    is_source, split_notes = _assign_domains(merged, roles, labels, is_usable)
    target_rows = np.flatnonzero(is_usable & ~is_source)
    if not len(target_rows):
        raise InvalidInputError(
            "No target row can be used. Check that some rows belong to the target, "
            f"and that they have numbers in {quote_names(roles.axes)}."
        )

    rows = np.concatenate([target_rows, np.flatnonzero(is_usable & is_source)])
    point_indices = np.full(len(values), UNUSED)
    point_indices[rows] = np.arange(len(rows))
    points, axes, projection_notes = _project_points(values[rows], roles)
    notes = [*merged.notes, *_note_labels(merged, roles), *split_notes]
    if len(target_rows) == len(rows):
        notes.append("There is no source, so the target is clustered alone and the run is FPCM.")
    dataset = create_dataset(name, points, labels[rows], class_names, len(target_rows), axes)
    notes += [*exclusion_notes, *dataset.notes, *projection_notes]
    cells = build_input_cells(merged, (*roles.axes, roles.label, roles.paired_label))
    input_rows = InputRows(cells, point_indices, reasons)
    return replace(dataset, input_rows=input_rows, notes=tuple(notes))


def _check_roles(merged: MergedTable, roles: ColumnRoles) -> None:
    numeric = list(merged.numeric_table)
    if merged.table.shape[1] - bool(merged.label_column) < 2:
        raise InvalidInputError(
            "The data has only one column, and a point needs two numbers. Check the separator, "
            "or, if these are labels, upload them as a file of labels."
        )
    if len(numeric) < 2:
        found = f"only {quote_names(numeric)}" if numeric else "none"
        condition = " in both files, under the same names" if merged.has_source_file else ""
        raise InvalidInputError(
            f"Two columns of numbers are needed{condition}, and the data has {found}. "
            "Check the header, and remove any text from among the numbers."
        )
    columns = [*dict.fromkeys(roles.axes), roles.label, roles.paired_label, roles.domain]
    for column in filter(None, columns):
        if column not in merged.table:
            raise InvalidInputError(f"There is no column “{column}”. Choose another.")
        if columns.count(column) > 1:
            raise InvalidInputError(f"The column “{column}” has two roles. Choose another for one.")
    for column in roles.axes:
        if column not in numeric:
            raise InvalidInputError(f"The column “{column}” is not numeric. Choose another axis.")
    n_axes = len(set(roles.axes))
    if n_axes < 2 or n_axes < len(roles.axes) or (n_axes > 2 and not roles.pca):
        raise InvalidInputError(
            "Choose two different columns of numbers as axes, or more with the PCA projection. "
            "An ID or a label is not used as an axis unless you choose it."
        )


def _read_labels(merged: MergedTable, roles: ColumnRoles) -> tuple[IntArray, list[str]]:
    """Return each row's NO_LABEL, NOISE or class index, and the class names."""
    if roles.label is None:
        return np.full(len(merged.table), NO_LABEL), []
    classes, ignored_values = (
        parse_labels(merged, roles),
        roles.no_label_values + roles.noise_values,
    )
    if error := find_label_error(merged, roles.label, classes, ignored_values):
        raise InvalidInputError(f"{error} Choose another column for the labels, or none.")
    labels = classes.cat.codes.to_numpy().astype(np.intp)
    labels[classes.isna() | match_labels(classes, roles.no_label_values)] = NO_LABEL
    labels[match_labels(classes, roles.noise_values)] = NOISE
    return labels, list(classes.cat.categories)


def _note_labels(merged: MergedTable, roles: ColumnRoles) -> list[str]:
    """Return notes on the columns and the spellings that were merged."""
    variants = find_spelling_variants(merged, roles)
    groups = [names for key, names in variants.items() if key not in roles.distinct_keys]
    notes = [
        f"The class “{names[0]}” includes {quote_names(names[1:])}."
        for names in groups[:MAX_NOTED_CLASSES]
    ]
    if len(groups) > MAX_NOTED_CLASSES:
        notes.append(f"In all, {len(groups)} classes have more than one spelling.")
    if roles.label and roles.paired_label:
        notes.insert(0, f"The labels come from “{roles.label}” and “{roles.paired_label}”.")
    return notes


def _assign_domains(
    merged: MergedTable, roles: ColumnRoles, labels: IntArray, is_usable: BoolArray
) -> tuple[BoolArray, list[str]]:
    """Return a mask of the source rows, and notes for the user."""
    if merged.has_source_file:
        return np.arange(len(labels)) >= merged.n_target_file_rows, []
    if roles.domain is not None:
        return match_labels(parse_domains(merged, roles.domain), roles.source_values), []
    is_source = np.zeros(len(labels), dtype=bool)
    if not roles.split or not (labels[is_usable] >= 0).any():
        return is_source, []
    if not 0 < roles.target_fraction < 1:
        raise InvalidInputError(f"target_fraction is {roles.target_fraction}; expected 0 to 1.")
    # By class, because scikit-learn's stratified split rejects a class of one row.
    rng = np.random.default_rng(roles.split_seed)
    for label in pd.unique(labels[is_usable & (labels != NO_LABEL)]):
        rows = rng.permutation(np.flatnonzero(is_usable & (labels == label)))
        n_target = min(max(round(roles.target_fraction * len(rows)), 1), len(rows) - 1)
        is_source[rows[n_target:]] = True
    note = (
        f"The rows were split at random, class by class, with seed {roles.split_seed}: "
        f"{is_source.sum():,} for the source and {(is_usable & ~is_source).sum():,} for the target."
    )
    return is_source, [note]


def _project_points(
    values: FloatArray, roles: ColumnRoles
) -> tuple[FloatArray, tuple[Axis, Axis], list[str]]:
    """Standardize and project both sets together, which preserves a shift between them."""
    scaler = StandardScaler(with_mean=roles.standardize, with_std=roles.standardize)
    points = scaler.fit_transform(values)
    constant = [roles.axes[i] for i in np.flatnonzero(np.ptp(values, axis=0) == 0)]
    notes = [f"The column “{name}” has the same value in every row." for name in constant]
    if roles.pca:
        if len(constant) == len(roles.axes):
            raise InvalidInputError("All the points are the same, so PCA has no direction to find.")
        pca = PCA(2, random_state=0)
        points = pca.fit_transform(points - points.mean(axis=0))
        notes.append(
            f"The two PCA axes keep {pca.explained_variance_ratio_.sum():.0%} of the variance "
            f"of {len(roles.axes)} columns."
        )
        return points, (Axis("PC 1"), Axis("PC 2")), notes
    origin, unit = (scaler.mean_, scaler.scale_) if roles.standardize else ((0, 0), (1, 1))
    x, y = (Axis(roles.axes[i], float(origin[i]), float(unit[i])) for i in range(2))
    return points, (x, y), notes


def _note_excluded_rows(excluded_count: int, row_count: int, reason: str) -> list[str]:
    verb = "was" if excluded_count == 1 else "were"
    note = f"{excluded_count:,} of {row_count:,} rows {verb} left out because {reason}."
    return [note] if excluded_count else []


def _describe_excluded_rows(
    merged: MergedTable, axes: tuple[str, ...], is_invalid: BoolArray
) -> dict[int, str]:
    """Return, by row index, the error in the row's first invalid axis."""
    reasons: dict[int, str] = {}
    first_invalid = np.where(is_invalid.any(axis=1), is_invalid.argmax(axis=1), -1)
    for i in np.unique(first_invalid[first_invalid >= 0]):
        name, rows = axes[i], np.flatnonzero(first_invalid == i)
        cells = merged.cells[name].iloc[rows].astype("str").str.slice(0, 40)
        cells = cells.where(merged.table[name].iloc[rows].notna())
        texts = (f"{name} is “" + cells + "”, not a usable number").fillna(f"{name} is missing")
        reasons.update(zip(rows.tolist(), texts.tolist(), strict=True))
    return dict(sorted(reasons.items()))
