"""Array types, and the array operations that several layers share."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from itss.progress import track_steps

FloatArray = NDArray[np.float64]
IntArray = NDArray[np.intp]
BoolArray = NDArray[np.bool_]

# Elements in one clusters-by-rows block, so that an iteration's arrays stay in the CPU cache.
BLOCK_SIZE = 32_768
# From 10,000 rows, OpenBLAS splits a dot product among threads, which stalls on a busy machine.
MAX_BLOCK_ROWS = 8_192


def iterate_row_blocks(n_rows: int, n_centers: int) -> Iterable[slice]:
    """Yield row slices of about BLOCK_SIZE distances each."""
    length = min(max(BLOCK_SIZE // n_centers, 512), MAX_BLOCK_ROWS)
    return track_steps([slice(start, start + length) for start in range(0, n_rows, length)])


def sum_by_class(columns: Iterable[Any], labels: IntArray, n_classes: int) -> FloatArray:
    """Return each class's sum of each column, with shape (n_classes, len(columns))."""
    return np.array([np.bincount(labels, column, n_classes) for column in columns], dtype=float).T


def sample_indices(n_rows: int, max_rows: int, rng: RandomState) -> IntArray:
    """Return at most `max_rows` distinct row indices, in ascending order."""
    return np.sort(rng.permutation(n_rows)[:max_rows])
