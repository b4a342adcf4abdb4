"""A mixture of spherical Gaussians with a shared variance, and a uniform outlier background."""

from typing import NamedTuple

import numpy as np

from itss.cluster import equations as eq
from itss.cluster.arrays import FloatArray, IntArray, iterate_row_blocks, sum_by_class
from itss.cluster.scaling import Scaler
from itss.progress import track_steps

MAX_EM_STEPS = 200
MEAN_TOLERANCE = 3e-3  # in standard deviations: far below the sampling error of a mean
INITIAL_BACKGROUND_WEIGHT = 0.02
MIN_VARIANCE = 1e-30


class Mixture(NamedTuple):
    means: FloatArray  # (n_classes, n_features)
    standard_deviation: float
    weights: FloatArray  # (n_classes + 1,), the background last


class EStepResult(NamedTuple):
    responsibilities: FloatArray  # of each Gaussian for each row; the remainder is background
    log_scale: FloatArray
    scaled_density: FloatArray  # each row's density over exp(log_scale), to avoid underflow

    @property
    def log_density(self) -> FloatArray:
        """Each row's log density, relative to the mode of one Gaussian."""
        return self.log_scale + np.log(self.scaled_density)


def fit_mixture(
    unlabeled: FloatArray, labeled: FloatArray, labels: IntArray, initial_means: FloatArray
) -> Mixture:
    """Fit by EM, with the labeled rows fixed in their classes."""
    n_classes, n_rows = len(initial_means), len(unlabeled) + len(labeled)
    scaler = Scaler.from_points(unlabeled, labeled)
    free, fixed = (eq.augment_features(scaler.transform(x)) for x in (unlabeled, labeled))
    means = scaler.transform(initial_means)
    blocks = [free[:, rows] for rows in iterate_row_blocks(len(unlabeled), n_classes)]
    fixed_sums = sum_by_class(fixed, labels, n_classes)

    # A constant column has no variance, and would give the background zero volume.
    extents = np.ptp(np.hstack([free[:-2], fixed[:-2]]), axis=1)
    extents = extents[extents > 0]
    n_features = max(len(extents), 1)
    inertia = sum(eq.compute_distances(block, means).min(axis=0).sum() for block in blocks)
    variance = (inertia + _sum_scatter(fixed_sums, means)) / (n_rows * n_features) + MIN_VARIANCE
    weights = np.full(n_classes + 1, (1 - INITIAL_BACKGROUND_WEIGHT) / n_classes)
    weights[-1] = INITIAL_BACKGROUND_WEIGHT

    for _ in track_steps(range(MAX_EM_STEPS)):
        # A box thinner than the Gaussians would be denser than they are, and absorb every row.
        widths = np.maximum(extents / np.sqrt(variance), 4) / np.sqrt(2 * np.pi)
        log_background = float(np.log(weights[-1]) - np.log(widths).sum())
        parameters = variance, weights[:-1, None], log_background
        sums = fixed_sums + sum(
            run_e_step(eq.compute_distances(block, means), *parameters).responsibilities @ block.T
            for block in track_steps(blocks)
        )
        counts, previous_means = sums[:, -2:-1], means
        means = np.divide(sums[:, :-2], counts, out=means.copy(), where=counts > 1e-9)
        n_inliers = counts.sum()
        variance = _sum_scatter(sums, means) / (n_inliers * n_features) + MIN_VARIANCE
        weights = np.maximum(np.append(counts, n_rows - n_inliers) / n_rows, 1e-12)
        if np.abs(means - previous_means).max() ** 2 <= MEAN_TOLERANCE**2 * variance:
            break
    return Mixture(scaler.inverse_transform(means), np.sqrt(variance) * scaler.scale, weights)


def _sum_scatter(sums: FloatArray, means: FloatArray) -> float:
    """Σ p |x − mean|² over all classes, from their sums of p (x, 1, |x|²)."""
    total = sums[:, -1].sum() + np.vdot(means, sums[:, -2:-1] * means - 2 * sums[:, :-2])
    return max(float(total), 0.0)


def run_e_step(
    D: FloatArray, variance: eq.Weight, weights: FloatArray, log_background: eq.Weight
) -> EStepResult:
    """Compute responsibilities from the squared distances D. Any leading axis is a batch.

    `log_background` is the background's log density, relative to the mode of one Gaussian.
    """
    log_density = np.log(weights) - D / (2 * variance)
    log_scale = np.maximum(log_density.max(axis=-2, keepdims=True), log_background)
    density = np.exp(log_density - log_scale)
    total = density.sum(axis=-2, keepdims=True) + np.exp(log_background - log_scale)
    return EStepResult(density / total, log_scale, total)
