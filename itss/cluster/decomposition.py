"""One iteration decomposed into terms that the solver never stores, to explain a fit."""

from typing import NamedTuple

import numpy as np

from itss.cluster.arrays import FloatArray
from itss.cluster.equations import MIN_CLUSTER_WEIGHT, Weights
from itss.cluster.inputs import FitInputs
from itss.cluster.solver import FitResult


class IterationTerms(NamedTuple):
    """What one iteration computes from the centers `v`. Matrices are (n_clusters, n_rows)."""

    inputs: FitInputs
    weights: Weights  # with γ1 = γ2 = 0 if there is no x̂
    v: FloatArray
    D: FloatArray
    u: FloatArray
    t: FloatArray
    w: FloatArray  # (3, n_clusters, n_rows): the target, source and label terms of w_ik

    @property
    def x_hat(self) -> FloatArray:
        return self.v if self.inputs.representatives is None else self.inputs.representatives

    def decompose_distance(self, cluster: int, row: int) -> FloatArray:
        """Return |x − v|², |x − x̂|² and |v − x̂|² of eq. 21."""
        x, v, x_hat = self.inputs.X[row], self.v[cluster], self.x_hat[cluster]
        differences = np.array([x - v, x - x_hat, v - x_hat])
        return np.vecdot(differences, differences)

    def decompose_center_update(self, cluster: int) -> FloatArray:
        """Return eq. 24 as three displacements: by the target, the labeled source and x̂."""
        w, v, gamma2 = self.w[:, cluster], self.v[cluster], self.weights.gamma2
        if w.sum() <= MIN_CLUSTER_WEIGHT * self.weights.alpha:
            return np.zeros((3, len(v)))
        by_target, by_source, by_labels = w @ (self.inputs.X - v) / w.sum()
        by_x_hat = gamma2 * (self.x_hat[cluster] - v)
        return np.array([by_target, by_source + by_labels, by_x_hat]) / (1 + gamma2)

    def decompose_objective(self, new_v: FloatArray) -> FloatArray:
        """Return the target, source and label terms of eq. 22 after the center update."""
        return np.tensordot(self.w, _compute_unscaled_distances(self.inputs, new_v, self.weights))


def decompose_iteration(result: FitResult, iteration: int) -> IterationTerms:
    """Return the terms computed from `result.center_history[iteration]`."""
    inputs, v = result.inputs, result.center_history[iteration]
    _, weights = inputs.resolve_representatives(result.weights)
    u, t = inputs.compute_partition(v, weights)
    is_source, labeled, labels, _ = inputs.domains
    unsupervised = weights.alpha * u**2 + weights.beta * t**2
    f = labels == np.arange(len(v))[:, None]
    w = np.zeros((3, *u.shape))
    w[0] = unsupervised * ~is_source
    w[1][:, labeled] = weights.omega * unsupervised[:, labeled]
    w[2][:, labeled] = weights.omega * (u[:, labeled] - f) ** 2
    D = _compute_unscaled_distances(inputs, v, weights)
    return IterationTerms(inputs, weights, v, D, u, t, w)


def _compute_unscaled_distances(inputs: FitInputs, v: FloatArray, weights: Weights) -> FloatArray:
    """Eq. 21 in the units of X."""
    inverse_D = inputs.build_metric(v, weights).compute_inverse_distances(inputs.X)
    return (1 + weights.gamma1) * inputs.scaler.scale**2 / inverse_D
