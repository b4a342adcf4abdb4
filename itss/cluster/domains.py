"""Stacking the target and source rows in one matrix, and splitting them again."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from itss.cluster.alignment import (
    align_columns,
    align_rows,
    check_same_order,
    convert_to_pandas,
    format_items,
    get_row_index,
)
from itss.cluster.arrays import BoolArray, FloatArray, IntArray
from itss.cluster.stacked_frame import StackedFrame
from itss.cluster.validation import check_matrix, check_vector
from itss.exceptions import InvalidInputError

NO_LABEL = -1
TARGET, SOURCE = -1, 1


class Domains(NamedTuple):
    """The role of each stacked row."""

    is_source: BoolArray
    labeled_indices: IntArray  # of the labeled source rows
    labels: IntArray  # of those rows, as indices into `classes`
    classes: NDArray[Any]


def stack_domains(
    X_target: ArrayLike, X_source: ArrayLike, y_source: ArrayLike | None = None
) -> tuple[Any, np.ndarray, np.ndarray]:
    """Stack the target rows on the source rows, in the form that the estimators fit.

    Parameters
    ----------
    X_target : array-like of shape (n_target, n_features)
    X_source : array-like of shape (n_source, n_features)
        The columns of two DataFrames are matched by name, ignoring letter case and separators.
        An array, or a table without a header, is matched by position.
    y_source : array-like of shape (n_source,), optional
        Numbers or strings, with -1, None or NaN where the class is unknown. A Series is matched
        with the rows of a DataFrame by index.

    Returns
    -------
    X : DataFrame or ndarray of shape (n_target + n_source, n_features)
        A DataFrame if either set is one. It keeps the column names and each row's index, so that
        `predict`, a pipeline and `sweep` can check their arguments against them. It also accepts
        an array's indexing, such as `X[:, 0]`.
    y : ndarray of shape (n_target + n_source,)
        -1 where the class is unknown.
    sample_domain : ndarray of shape (n_target + n_source,)
        -1 on target rows and 1 on source rows.

    Examples
    --------
    >>> from itss import stack_domains
    >>> X, y, domain = stack_domains([[0, 1]], [[0, 2], [5, 5]], ["small", None])
    >>> X.shape, y.tolist(), domain.tolist()
    ((3, 2), [-1, 'small', -1], [-1, 1, 1])
    """
    X_target, X_source = convert_to_pandas(X_target), convert_to_pandas(X_source)
    X_source = align_columns(X_source, "X_source", getattr(X_target, "columns", None), "X_target")
    target, source = check_matrix(X_target, "X_target"), check_matrix(X_source, "X_source")
    if target.shape[1] != source.shape[1]:
        raise InvalidInputError(
            f"X_target has {target.shape[1]} columns but X_source has {source.shape[1]}. "
            "Give both the same features, in the same order."
        )

    y_source = align_rows(y_source, "y_source", get_row_index(X_source), "X_source")
    labels, is_known = parse_labels(y_source, len(source), "y_source")
    # NumPy would convert -1 to "-1" in a string array, and to 255 in an unsigned one.
    dtype = {"i": int, "u": int, "f": float}.get(labels.dtype.kind, object)
    y: NDArray[Any] = np.full(len(target) + len(source), NO_LABEL, dtype=dtype)
    y[len(target) :][is_known] = labels[is_known]
    X = _attach_axes(np.vstack([target, source]), X_target, X_source)
    return X, y, np.repeat([TARGET, SOURCE], [len(target), len(source)])


def _attach_axes(rows: FloatArray, *sets: Any) -> FloatArray | pd.DataFrame:
    """Give the stacked rows the column names and the indexes of the sets that are DataFrames."""
    if not any(isinstance(each, pd.DataFrame) for each in sets):
        return rows
    columns = next(each.columns for each in sets if isinstance(each, pd.DataFrame))
    first, second = (
        each.index if isinstance(each, pd.DataFrame) else pd.RangeIndex(len(each)) for each in sets
    )
    return StackedFrame(rows, first.append(second), columns, copy=False)


def parse_labels(y: ArrayLike | None, n_rows: int, name: str) -> tuple[NDArray[Any], BoolArray]:
    """Return the labels as an array, and a mask of those that are known."""
    labels = check_vector(np.full(n_rows, NO_LABEL) if y is None else y, n_rows, name)
    if labels.dtype.kind in "iuf":
        return labels, (labels != NO_LABEL) & ~np.isnan(labels)
    column = pd.Series(labels, dtype=object)
    return labels, ~(column.isna() | column.isin([NO_LABEL, str(NO_LABEL)])).to_numpy()


def encode_labels(labels: NDArray[Any]) -> tuple[NDArray[Any], IntArray]:
    """Return the sorted classes, and each label's index among them."""
    if labels.dtype.kind in "iuf":
        classes = np.unique(labels)
        return classes, np.searchsorted(classes, labels)
    codes, classes = pd.factorize(labels.astype(object), sort=True)
    return classes, codes


def split_domains(
    n_rows: int, y: ArrayLike | None, sample_domain: ArrayLike | None, index: pd.Index | None = None
) -> Domains:
    """Assign each row to the source or the target. Labels on target rows are discarded here.

    `index` is that of X, if X is a DataFrame.
    """
    if index is None:
        check_same_order(y, "y", sample_domain, "sample_domain")
    labels, is_known = parse_labels(align_rows(y, "y", index, "X"), n_rows, "y")
    is_source = is_known
    if sample_domain is not None:
        is_source = _parse_domain(align_rows(sample_domain, "sample_domain", index, "X"), n_rows)
    labeled_indices = np.flatnonzero(is_known & is_source)
    classes, codes = encode_labels(labels[labeled_indices])
    return Domains(is_source, labeled_indices, codes, classes)


def _parse_domain(sample_domain: ArrayLike, n_rows: int) -> BoolArray:
    """Return a mask of the source rows."""
    domain = check_vector(sample_domain, n_rows, "sample_domain")
    is_numeric = domain.dtype.kind in "iuf" and not np.isnan(domain).any()
    # Codes such as 0 and 1, or 1 and 2, would make every row a source row and leak target labels.
    if not is_numeric or 0 <= domain.min() < domain.max():
        raise InvalidInputError(
            "sample_domain must be negative on target rows and positive on source rows, but has "
            f"the values {format_items(pd.unique(domain).tolist())}. "
            "Use np.where(is_target, -1, 1), or stack_domains."
        )
    return domain >= 0
