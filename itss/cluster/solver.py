"""Algorithm 1 of the paper. `fit_batch` is the only entry point, for every method and caller."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from itss.cluster import equations as eq
from itss.cluster.arrays import BoolArray, FloatArray, IntArray, iterate_row_blocks, sum_by_class
from itss.cluster.equations import Weights
from itss.cluster.inputs import DistanceMetric, FitInputs
from itss.progress import track_steps

CHUNK_SIZE = 100_000  # distances in one iteration of a chunk of fits


@dataclass(frozen=True, eq=False)
class FitResult:
    """One finished fit. Memberships are computed from the centers on demand."""

    inputs: FitInputs
    weights: Weights
    center_history: FloatArray  # (n_iter + 1, n_clusters, n_features)
    objective_history: FloatArray  # (n_iter,)
    converged: bool

    @property
    def centers(self) -> FloatArray:
        return self.center_history[-1]

    @property
    def n_iter(self) -> int:
        return len(self.objective_history)

    @cached_property
    def metric(self) -> DistanceMetric:
        return self.inputs.build_metric(self.centers, self.weights)

    @cached_property
    def target_clusters(self) -> IntArray:
        return self.metric.assign_clusters(self.inputs.target)

    def compute_partition(self) -> tuple[FloatArray, FloatArray]:
        return self.inputs.compute_partition(self.centers, self.weights)


def fit_batch(
    inputs: FitInputs, weight_table: Sequence[Weights], starts: FloatArray | None = None
) -> list[FitResult]:
    """Fit each row of weights from every start, and keep the start with the lowest objective.

    Parameters
    ----------
    inputs : FitInputs
    weight_table : sequence of n_fits Weights
        Scalars that have passed `check_weights`.
    starts : ndarray of shape (n_fits, n_init, n_clusters, n_features), optional
        Separate starts for each fit. By default, all fits use `inputs.starts`.

    Returns
    -------
    list of n_fits FitResult
    """
    if starts is None:
        starts = inputs.starts[None].repeat(len(weight_table), axis=0)
    n_fits, n_init, *shape = starts.shape
    # Scalar weights save NumPy calls, which dominate a small fit.
    weights = weight_table[0] if n_fits == 1 else Weights.stack_fits(weight_table, n_init)
    v, J, n_iter, converged = _run_iterations(inputs, starts.reshape(-1, *shape), weights)
    # Rounding must not decide a tie, so the first start within 1e-9 of the minimum wins.
    final_J = J[-1].reshape(n_fits, n_init)
    is_lowest = final_J <= final_J.min(axis=1, keepdims=True) * (1 + 1e-9)
    best = n_init * np.arange(n_fits) + is_lowest.argmax(axis=1)
    return [
        FitResult(inputs, fit_weights, v[: n + 1, i], J[:n, i], bool(converged[i]))
        for fit_weights, i, n in zip(weight_table, best, n_iter[best].tolist(), strict=True)
    ]


def iterate_chunks(inputs: FitInputs, n_fits: int) -> Iterator[slice]:
    """Split a large weight table into batches whose memory use is bounded."""
    n_rows = len(inputs.target) + len(inputs.labeled_source)
    length = CHUNK_SIZE // (n_rows * inputs.starts[..., 0].size) + 1
    return (slice(start, start + length) for start in range(0, n_fits, length))


def stack_results(results: Sequence[FitResult]) -> tuple[FloatArray, DistanceMetric]:
    """Return the centers and the metric of one batch, with a leading axis of length n_fits."""
    centers = np.array([result.centers for result in results])
    weights = Weights.stack_fits([result.weights for result in results])
    return centers, results[0].inputs.build_metric(centers, weights)


def tabulate_results(results: Sequence[FitResult]) -> dict[str, Any]:
    return {
        "objective": [result.objective_history[-1] for result in results],
        "n_iter": [result.n_iter for result in results],
        "converged": [result.converged for result in results],
    }


class _ClassStatistics(NamedTuple):
    """Sufficient statistics of the labeled rows: all that an iteration needs of their labels."""

    sums: FloatArray  # of (x, 1)
    means: FloatArray
    scatter: FloatArray  # Σ |x − mean|²

    @classmethod
    def from_rows(cls, x: FloatArray, labels: IntArray, n_clusters: int) -> Self:
        sums = sum_by_class([*x.T, np.ones(len(x))], labels, n_clusters)
        means = sums[:, :-1] / np.maximum(sums[:, -1:], 1)
        squares = sum((x[:, j] - means[:, j][labels]) ** 2 for j in range(x.shape[1]))
        return cls(sums, means, sum_by_class([squares], labels, n_clusters))

    def sum_distances(self, c: FloatArray, r: FloatArray) -> FloatArray:
        """Σ_k f_ik (|x_k − c_i|² + r_i)."""
        delta = self.means - c
        return self.scatter + self.sums[:, -1:] * (np.vecdot(delta, delta)[..., None] + r)


def _run_iterations(
    inputs: FitInputs, starts: FloatArray, weights: Weights
) -> tuple[FloatArray, FloatArray, IntArray, BoolArray]:
    """Iterate from each start until its J converges.

    Returns the histories of v and J, indexed by iteration and then by start, and each start's
    n_iter and converged flag. A start that has converged repeats its last values.
    """
    (n_starts, n_clusters, _), scaler = starts.shape, inputs.scaler
    blocks = [
        (eq.augment_features(scaler.transform(points[rows])), is_source)
        for points, is_source in ((inputs.target, False), (inputs.labeled_source, True))
        for rows in iterate_row_blocks(len(points), n_starts * n_clusters)
    ]
    labeled = scaler.transform(inputs.labeled_source)
    statistics = _ClassStatistics.from_rows(labeled, inputs.domains.labels, n_clusters)
    x_hat, weights = inputs.resolve_representatives(weights)
    v, previous_J = scaler.transform(starts), np.full(n_starts, np.inf)
    active, converged = np.arange(n_starts), np.zeros(n_starts, dtype=bool)
    n_iter = np.full(n_starts, inputs.max_iter)
    v_history, J_history = [v], [previous_J]

    for iteration in track_steps(range(1, inputs.max_iter + 1)):
        v, J = _run_iteration(blocks, statistics, v, x_hat, weights)
        v_history.append(_merge_active(v_history[-1], active, v))
        J_history.append(_merge_active(J_history[-1], active, J))
        if inputs.tol and (is_done := np.abs(previous_J - J) <= inputs.tol * J).any():
            converged[active[is_done]] = True
            n_iter[active[is_done]] = iteration
            active, v, J = active[~is_done], v[~is_done], J[~is_done]
            if not active.size:
                break
            weights = Weights(*(w[~is_done] if isinstance(w, np.ndarray) else w for w in weights))
        previous_J = J

    objectives = np.array(J_history[1:]) * scaler.scale * scaler.scale
    return scaler.inverse_transform(np.array(v_history)), objectives, n_iter, converged


def _run_iteration(
    blocks: list[tuple[FloatArray, bool]],
    statistics: _ClassStatistics,
    v: FloatArray,
    x_hat: FloatArray,
    weights: Weights,
) -> tuple[FloatArray, FloatArray]:
    """Update u, t and v in one pass over the rows, and return the new centers and J."""
    alpha, beta, omega, gamma1, gamma2 = weights
    c, r = eq.compute_pulled_centers(v, x_hat, gamma1, gamma2)
    compute_distances = eq.make_distance_function(c, r)
    source_row_weight, label_weight = eq.compute_labeled_row_weights(alpha, omega)
    sums, cost = label_weight * statistics.sums, label_weight * statistics.sum_distances(c, r)
    typicality_sums = Z = np.zeros(())

    for x, is_source in track_steps(blocks):
        s, row_weight = (omega, source_row_weight) if is_source else (1.0, alpha)
        D = compute_distances(x)
        inverse_D = np.reciprocal(D)
        g_squared = eq.compute_memberships(inverse_D) ** 2
        sums = sums + row_weight * _sum_weighted_rows(g_squared, x)
        cost = cost + row_weight * np.vecdot(g_squared, D)[..., None]
        Z = Z + eq.compute_typicality_normalizer(inverse_D, s)
        # By eq. 31, s t² = 1 / (s D² Z²). The division by Z² follows the last block.
        typicality_sums = typicality_sums + _sum_weighted_rows(np.square(inverse_D, out=D), x) / s

    typicality_cost = beta / Z  # = β Σ_k s t² D
    sums = sums + typicality_sums / Z * typicality_cost
    total_weight = sums[..., -1:]
    has_weight = total_weight > eq.MIN_CLUSTER_WEIGHT * alpha  # an empty cluster keeps its center
    new_v = eq.update_centers(sums[..., :-1], np.where(has_weight, total_weight, 1), x_hat, gamma2)
    new_v = np.where(has_weight, new_v, v)
    return new_v, eq.compute_objective(cost + typicality_cost, total_weight, new_v - v, weights)


def _sum_weighted_rows(w: FloatArray, augmented: FloatArray) -> FloatArray:
    """Σ_k w_ik (x_k, 1), which is both sums of eq. 24."""
    # |x|² is dropped after the product: BLAS takes up to twice as long on 3 columns as on 4.
    return (w @ augmented.T)[..., :-1]


def _merge_active(previous: FloatArray, active: IntArray, values: FloatArray) -> FloatArray:
    """Return the whole batch, with new values at the indices `active`."""
    if len(values) == len(previous):
        return values
    merged = previous.copy()
    merged[active] = values
    return merged
