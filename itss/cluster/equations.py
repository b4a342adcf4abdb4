"""The equations of ITSS-FPCM, numbered as in Wang, Yang and Wang (2016).

    (21)  D_ik = |x_k − v_i|² + γ1 |x_k − x̂_i|² + γ2 |v_i − x̂_i|²
          w_ik = s_k [α u_ik² + β t_ik² + b_k (u_ik − f_ik)²]
    (22)  J    = Σ_i Σ_k w_ik D_ik,     with Σ_i u_ik = 1 and Σ_k t_ik = 1

Rows are x_k, centers v_i and representative points x̂_i. On target rows s = 1 and b = 0. On
labeled source rows s = ω, b = 1, and f is the one-hot class.

Matrices have shape (n_clusters, n_rows), so that NumPy's inner loops run along the long axis. Any
leading axis is a batch of fits.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

import numpy as np

from itss.cluster.arrays import FloatArray

Weight = float | FloatArray  # a scalar, or one value per fit with shape (n_fits, 1, 1)

# Replaces D = 0, which the paper leaves undefined. The data is scaled to about 1, so this gives the
# limit: u is shared by the centers that coincide with a row, and t by the rows on a center.
ZERO_DISTANCE = 1e-60
MIN_CLUSTER_WEIGHT = 1e-80  # times α: bounds the weight that ZERO_DISTANCE gives an empty cluster


class Weights(NamedTuple):
    """The five weights. The defaults give fuzzy c-means."""

    alpha: Weight = 1.0
    beta: Weight = 0.0
    omega: Weight = 1.0
    gamma1: Weight = 0.0
    gamma2: Weight = 0.0

    @classmethod
    def stack_fits(cls, table: Sequence["Weights"], repeats: int = 1) -> Self:
        """Return the scalar weights of several fits as arrays of shape (n_fits · repeats, 1, 1)."""
        return cls(*np.array(table, dtype=float).T.repeat(repeats, axis=1)[..., None, None])

    @property
    def is_degenerate(self) -> bool:
        """Whether α = β = 0, which leaves no objective to minimize."""
        return not (self.alpha or self.beta)

    def rescale_to_sample(self, target_fraction: float, source_fraction: float) -> Self:
        """Return the weights that act on these fractions of the rows as `self` does on all."""
        return self._replace(
            beta=self.beta * target_fraction**2,  # Σ u² grows as N, and Σ t² as 1 / N
            omega=self.omega * target_fraction / source_fraction,
        )


def compute_pulled_centers(
    v: FloatArray, x_hat: FloatArray, gamma1: Weight, gamma2: Weight
) -> tuple[FloatArray, FloatArray]:
    """Eq. 21 with the square completed: c and r in D_ik = (1 + γ1) (|x_k − c_i|² + r_i)."""
    delta = x_hat - v
    fraction = gamma1 / (1 + gamma1)
    r = (fraction + gamma2) / (1 + gamma1) * np.vecdot(delta, delta)[..., None]
    return v + fraction * delta, r


def augment_features(x: FloatArray) -> FloatArray:
    """Return the rows as columns (x, 1, |x|²), so that distances and sums are matrix products."""
    augmented = np.empty((x.shape[1] + 2, len(x)))
    augmented[:-2] = x.T
    augmented[-2] = 1
    np.einsum("jk,jk->k", augmented[:-2], augmented[:-2], out=augmented[-1])
    return augmented


def compute_distances(augmented: FloatArray, c: FloatArray, r: Weight = 0.0) -> FloatArray:
    """Eq. 21 divided by 1 + γ1, a factor that cancels in u and t: |x_k − c_i|² + r_i."""
    return make_distance_function(c, r)(augmented)


def make_distance_function(c: FloatArray, r: Weight) -> Callable[[FloatArray], FloatArray]:
    """Return `compute_distances` with its coefficients precomputed, for many blocks of rows."""
    # A batch is flattened to one tall matrix: one large product is faster than many small ones.
    constant = (np.vecdot(c, c)[..., None] + r).reshape(-1, 1)
    centers = c.reshape(-1, c.shape[-1])
    coefficients = np.concatenate([-2 * centers, constant, np.ones(constant.shape)], axis=1)
    threshold = 1e-6 * constant + ZERO_DISTANCE

    def compute_block(augmented: FloatArray) -> FloatArray:
        D = coefficients @ augmented
        # |x|² − 2 x·c + |c|² cancels where x is close to c, so subtract directly there.
        inexact = (threshold >= D).ravel().nonzero()[0]
        if inexact.size:
            i, k = np.divmod(inexact, D.shape[1])
            diff = augmented[:-2, k].T - centers[i]
            D[i, k] = np.vecdot(diff, diff) + (np.ravel(r)[i] if np.ndim(r) else r) + ZERO_DISTANCE
        return D.reshape(*c.shape[:-1], D.shape[1])

    return compute_block


def compute_memberships(
    inverse_D: FloatArray, f: FloatArray | None = None, alpha: Weight = 1.0
) -> FloatArray:
    """Eq. 30: u = g on target rows (f is None) and (α g + f) / (1 + α) on labeled rows."""
    g = inverse_D * np.reciprocal(inverse_D.sum(axis=-2, keepdims=True))
    return g if f is None else (alpha * g + f) / (1 + alpha)


def compute_typicality_normalizer(inverse_D: FloatArray, s: Weight) -> FloatArray:
    """Z_i = Σ_k 1 / (s D_ik) of eq. 31, over rows that have the same s."""
    return inverse_D.sum(axis=-1, keepdims=True) / s


def compute_typicalities(inverse_D: FloatArray, s: Weight, Z: FloatArray) -> FloatArray:
    """Eq. 31: t_ik = (1 / (s_k D_ik)) / Z_i."""
    return inverse_D / (s * Z)


def compute_labeled_row_weights(alpha: Weight, omega: Weight) -> tuple[Weight, Weight]:
    """Return a and b in ω [α u² + (u − f)²] = a g² + b f, which follows from eq. 30.

    A labeled row thus acts as a target row does, plus a constant weight in its own class.
    """
    b = omega * alpha / (1 + alpha)
    return alpha * b, b


def update_centers(
    weighted_sum: FloatArray, total_weight: FloatArray, x_hat: FloatArray, gamma2: Weight
) -> FloatArray:
    """Eq. 24: v_i = (m_i + γ2 x̂_i) / (1 + γ2), where m_i = Σ_k w_ik x_k / Σ_k w_ik."""
    return x_hat + (weighted_sum / total_weight - x_hat) / (1 + gamma2)


def compute_objective(
    cost: FloatArray, total_weight: FloatArray, delta_v: FloatArray, weights: Weights
) -> FloatArray:
    """Eq. 22 after the center update, from `cost` = Σ_k w_ik D_ik / (1 + γ1) before it.

    J is quadratic in each center and eq. 24 is its minimum, so no second pass is needed.
    """
    decrease = (1 + weights.gamma2) * total_weight * np.vecdot(delta_v, delta_v)[..., None]
    return np.maximum(((1 + weights.gamma1) * cost - decrease).sum(axis=(-2, -1)), 0)
