"""A complete ITSSFPCM fit against other packages' plain FCM, on the same rows and iterations."""

from collections.abc import Iterator

import numpy as np
import skfuzzy
from sklearn.cluster import KMeans
from tribbleclustering.cfcm import fuzzy_c_means

from benchmarks.measurement import ResultRow, measure_peak_mb, time_functions
from itss import ITSSFPCM

N_ITERATIONS = 30
CASES = [  # n_rows, n_features, n_clusters, goal
    (300, 2, 3, "scikit-fuzzy 1×"),
    (30_000, 2, 3, "4×"),
    (30_000, 2, 8, "4×"),
    (300_000, 2, 3, "5×"),
    (300_000, 2, 8, "5×"),
    (1_000_000, 2, 5, "5×"),
    (30_000, 10, 3, "2×"),
    (50_000, 20, 10, "2×"),
]


def generate_blobs(n_rows: int, n_features: int, n_clusters: int, label_ratio: float) -> tuple:
    """Return X, y and sample_domain. The first half is the target, and the rest the source."""
    rng = np.random.default_rng(n_rows)
    classes = rng.integers(n_clusters, size=n_rows)
    centers = rng.normal(0, 4 / np.sqrt(n_features / 2), (n_clusters, n_features))
    X = centers[classes] + rng.normal(size=(n_rows, n_features))
    domain = np.where(np.arange(n_rows) < n_rows // 2, -1, 1)
    return X, np.where((domain > 0) & (rng.random(n_rows) < label_ratio), classes, -1), domain


def compare_fit_times(n_rows: int, n_features: int, n_clusters: int, goal: str) -> ResultRow:
    partly_labeled = generate_blobs(n_rows, n_features, n_clusters, label_ratio=0.05)
    fully_labeled = generate_blobs(n_rows, n_features, n_clusters, label_ratio=1)
    X, model = partly_labeled[0], ITSSFPCM(n_clusters, max_iter=N_ITERATIONS, tol=0)
    columns = np.ascontiguousarray(X.T)
    k_means = KMeans(n_clusters, init=X[:n_clusters], max_iter=N_ITERATIONS, tol=0)

    def fit_tribble() -> int:
        return fuzzy_c_means(X, n_clusters, max_iter=N_ITERATIONS, random_state=0)[2]

    *itss_ms, skfuzzy_ms, tribble_ms, k_means_ms = time_functions(
        lambda: model.fit(*partly_labeled),
        lambda: model.fit(*fully_labeled),
        lambda: skfuzzy.cmeans(columns, n_clusters, 2, error=0, maxiter=N_ITERATIONS, seed=0),
        fit_tribble,
        lambda: k_means.fit(X),
        n_rounds=int(np.clip(300_000 // n_rows, 3, 100)),
    )
    # Early stopping cannot be disabled in these two, so their times are scaled to N_ITERATIONS.
    tribble_ms *= N_ITERATIONS / fit_tribble()
    k_means_ms *= N_ITERATIONS / k_means.n_iter_
    speedups = ", ".join(
        f"{baseline_ms / itss_ms[0]:.1f} / {baseline_ms / itss_ms[1]:.1f}× {name}"
        for name, baseline_ms in (("tribble", tribble_ms), ("scikit-fuzzy", skfuzzy_ms))
    )
    measured = f"{itss_ms[0]:.1f} / {itss_ms[1]:.1f} ms: {speedups}; k-means {k_means_ms:.1f} ms"
    return f"Fit {n_rows:,} × {n_features}, {n_clusters} clusters", measured, goal


def run_benchmark() -> Iterator[ResultRow]:
    for case in CASES:
        yield compare_fit_times(*case)
    fit_args = generate_blobs(1_000_000, 2, 5, label_ratio=1)
    peak_mb = measure_peak_mb(lambda: ITSSFPCM(5).fit(*fit_args))
    yield "Peak memory of a fit of 1,000,000 × 2, 5 clusters", f"{peak_mb:.0f} MB", "400 MB"
