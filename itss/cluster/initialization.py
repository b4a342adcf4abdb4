"""Initial centers, drawn from the rows."""

from typing import Any

import numpy as np
from numpy.random import RandomState
from sklearn.cluster import kmeans_plusplus
from sklearn.utils import check_random_state

from itss.cluster.arrays import FloatArray
from itss.cluster.scaling import Scaler

# A start needs only the approximate distribution, and k-means++ is slow on many rows.
MAX_KMEANS_PLUSPLUS_ROWS = 10_000


def _init_kmeans_plusplus(X: FloatArray, n_clusters: int, rng: RandomState) -> FloatArray:
    if len(X) > MAX_KMEANS_PLUSPLUS_ROWS:
        # With replacement. Stored links depend on this random sequence.
        X = X[rng.randint(len(X), size=MAX_KMEANS_PLUSPLUS_ROWS)]
    _, indices = kmeans_plusplus(Scaler.from_points(X).transform(X), n_clusters, random_state=rng)
    return X[indices]


def _init_random(X: FloatArray, n_clusters: int, rng: RandomState) -> FloatArray:
    """Draw random rows. Coincident centers never separate, so duplicate rows are drawn last."""
    shuffled = X[rng.permutation(len(X))]
    start = shuffled[:n_clusters]
    if len(np.unique(start, axis=0)) < n_clusters:
        is_duplicate = np.ones(len(X), dtype=bool)
        is_duplicate[np.unique(shuffled, axis=0, return_index=True)[1]] = False
        start = shuffled[np.argsort(is_duplicate, kind="stable")[:n_clusters]]
    return start


INIT_METHODS = {"k-means++": _init_kmeans_plusplus, "random": _init_random}


def draw_starts(init: str, X: FloatArray, n_clusters: int, n_init: int, seed: Any) -> FloatArray:
    """Return initial centers with shape (n_init, n_clusters, n_features)."""
    rng = check_random_state(seed)
    return np.array([INIT_METHODS[init](X, n_clusters, rng) for _ in range(n_init)])
