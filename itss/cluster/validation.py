"""Validation of the estimators' arguments. Each error names the argument and what is expected."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from itss.cluster.arrays import FloatArray
from itss.cluster.equations import Weights
from itss.exceptions import InvalidInputError

MAX_WEIGHT = 1e100  # above it, the products of weights and distances overflow
MIN_WEIGHTS = {"alpha": 0, "beta": 0, "omega": 1 / MAX_WEIGHT, "gamma1": 0, "gamma2": 0}


def check_number(value: Any, name: str, minimum: float) -> float:
    if not isinstance(value, Real) or not minimum <= float(value) <= MAX_WEIGHT:
        expected = f"a number from {minimum:g} to {MAX_WEIGHT:g}"
        raise InvalidInputError(f"{name} is {value!r}. Use {expected}.")
    return float(value)


def check_count(value: Any, name: str) -> int:
    if not isinstance(value, Integral) or int(value) < 1:
        raise InvalidInputError(f"{name} is {value!r}. Use an integer of at least 1.")
    return int(value)


def check_weights(weights: Weights) -> Weights:
    values = weights._asdict().items()
    checked = Weights(**{k: check_number(v, k, MIN_WEIGHTS[k]) for k, v in values})
    if checked.is_degenerate:
        raise InvalidInputError(
            "α (alpha) and β (beta) are both 0, which leaves nothing to minimise. "
            "Increase one of them."
        )
    return checked


def check_finite(values: FloatArray, name: str) -> FloatArray:
    if not np.isfinite(values).all():
        raise InvalidInputError(f"{name} contains NaN or infinity. Drop or impute those values.")
    return values


def check_points(value: Any, name: str, shape: tuple[int, ...], options: str = "") -> FloatArray:
    """Validate an array parameter. `options` lists the strings that it accepts as well."""
    remedy = f"Use {options}an array of shape {shape}."
    try:
        points = np.array(value, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise InvalidInputError(f"{name} is {value!r:.80}. {remedy}") from None
    if points.shape != shape:
        raise InvalidInputError(f"{name} has shape {points.shape}. {remedy}")
    return check_finite(points, name)


def check_matrix(values: ArrayLike, name: str) -> FloatArray:
    try:
        matrix = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise InvalidInputError(
            f"{name} is not numeric ({error}). Drop text columns, and impute missing values."
        ) from None
    if matrix.ndim != 2:
        raise InvalidInputError(
            f"{name} has shape {matrix.shape}; expected (n_rows, n_features). "
            f"For a single feature, use np.reshape({name}, (-1, 1))."
        )
    return check_finite(matrix, name)


def check_vector(values: ArrayLike, n_rows: int, name: str) -> NDArray[Any]:
    array = np.asarray(values)
    if array.dtype.kind == "U" and isinstance(values, list | tuple):
        array = np.asarray(values, dtype=object)  # keeps NaN from becoming the string "nan"
    if array.shape not in ((n_rows,), (n_rows, 1)):
        raise InvalidInputError(f"{name} has shape {array.shape}; expected ({n_rows},).")
    return array.ravel()
