"""Hypotheses on how the target relates to the source, each as a prior on a mixture.

A mixture has one spherical Gaussian per class, one for a cluster of outliers, and a uniform
background. Lengths are in standard deviations of a source class.
"""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from itss.cluster import equations as eq
from itss.cluster.arrays import FloatArray, IntArray
from itss.progress import track_steps


class TransformPrior(NamedTuple):
    """How far the class means may move from x̂, as standard deviations of a Gaussian prior."""

    shift: float = 0  # of all means together, relative to the spread of x̂
    rotation: float = 0  # about their centroid, in radians
    linear: float = 0  # by a linear map, which can also stretch
    independent: float = 0  # of each mean separately, relative to the spread of x̂


TRANSFORM_PRIORS = (
    TransformPrior(),
    TransformPrior(shift=1),
    TransformPrior(rotation=0.8, linear=0.05),
    TransformPrior(shift=1, rotation=0.8, linear=0.05),
    TransformPrior(shift=0.5, linear=0.5),
    TransformPrior(shift=1, independent=0.7),
)
X_HAT_ERROR = 0.25
OUTLIER_MEAN_DEVIATION = 4  # relative to the spread of x̂
OUTLIER_PENALTY, IMBALANCE_PENALTY = 3, 2  # log odds against an outlier cluster, or new proportions
STRONG_PRIOR_COUNT, WEAK_PRIOR_COUNT = (
    100,
    2,
)  # per class: for the source's proportions, or new ones
ZERO_WEIGHT = 1e-300

# One start per angle, in standard deviations. The small linear term covers the angles in between.
START_ANGLES = np.array([-6, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5, 6]) / 3.6
N_STARTS = len(START_ANGLES)


class Mixtures(NamedTuple):
    """A batch of n mixtures with their priors. The classes come first, then the outlier cluster."""

    means: FloatArray  # (n, n_classes + 1, n_features)
    variance: FloatArray  # (n, 1, 1)
    weights: FloatArray  # (n, n_classes + 2, 1), the background last
    prior_means: FloatArray
    prior_covariance: FloatArray  # (n, n_classes + 1, n_classes + 1), the same for every feature
    dirichlet_prior: FloatArray  # (n, n_classes, 1), on the class proportions
    log_prior: FloatArray  # (n,)

    def select_mixtures(self, indices: IntArray) -> "Mixtures":
        return Mixtures(*(field[indices] for field in self))


def initialize_mixtures(
    X: FloatArray, x_hat: FloatArray, proportions: FloatArray, rng: RandomState
) -> Mixtures:
    """Return N_STARTS mixtures per hypothesis: a transform, outliers or not, imbalanced or not."""
    n_classes, initializer = len(x_hat), DensityPeakInitializer(X, rng)
    centered, median = x_hat - x_hat.mean(axis=0), np.median(X, axis=0)
    offset = median - x_hat.mean(axis=0)
    # The squared spread of x̂. It includes the offset, so that the prior covers a distant source.
    spread = 1 + (np.sum(centered**2) / n_classes + offset @ offset / 4) / initializer.n_features
    peaks = initializer.draw_peaks(n_classes + 1)
    without_outliers = np.array([match_points(points[:-1], x_hat + offset) for points in peaks])
    with_outliers = np.array([match_points(points, x_hat + offset) for points in peaks])

    batches = []
    for shift, rotation, linear, independent in track_steps(TRANSFORM_PRIORS):
        means = _rotate_points(x_hat, rotation * START_ANGLES)
        covariance = np.diag([X_HAT_ERROR**2] * n_classes + [OUTLIER_MEAN_DEVIATION**2 * spread])
        covariance[:-1, :-1] += spread * (shift**2 + independent**2 * np.eye(n_classes))
        covariance[:-1, :-1] += linear**2 * centered @ centered.T
        if (linear or independent) and not rotation:
            starts = [initializer.add_peak(without_outliers), with_outliers]
        else:
            # The densest peak may be the outlier cluster, so a start with outliers avoids it.
            anchors = peaks[:, 1], peaks[np.arange(N_STARTS), -(np.arange(N_STARTS) % n_classes)]
            aligned = (initializer.align_means(means, at) if shift else means for at in anchors)
            starts = list(map(initializer.add_peak, aligned))
        for has_outliers, is_imbalanced in product((0, 1), repeat=2):
            weights = np.append(np.ones(n_classes), [has_outliers or ZERO_WEIGHT, 1])
            strong_counts = 1 + STRONG_PRIOR_COUNT * n_classes * proportions
            counts = np.full(n_classes, WEAK_PRIOR_COUNT if is_imbalanced else strong_counts)
            penalty = OUTLIER_PENALTY * has_outliers + IMBALANCE_PENALTY * is_imbalanced
            batches.append(
                Mixtures(
                    starts[has_outliers],
                    _repeat_per_start(np.ones((1, 1))),
                    _repeat_per_start(weights[:, None] / weights.sum()),
                    np.hstack([means, _repeat_per_start(median[None])]),
                    _repeat_per_start(covariance),
                    _repeat_per_start(counts[:, None]),
                    -(penalty + bool(rotation) * START_ANGLES**2 / 2),
                )
            )
    return Mixtures(*map(np.concatenate, zip(*batches, strict=True)))


class DensityPeakInitializer:
    """Draws a batch of initial means from dense regions, because k-means++ favors outliers."""

    def __init__(self, X: FloatArray, rng: RandomState) -> None:
        self.X, self.augmented, self.rng = X, eq.augment_features(X), rng
        self.n_features = len(compute_extents(X))
        self.affinity = np.exp(-eq.compute_distances(self.augmented, X) / self.n_features)

    def compute_residuals(self, means: FloatArray) -> FloatArray:
        """Return a value per row, from 0 on a mean to 1 far from every mean."""
        D = eq.compute_distances(self.augmented, means)
        return -np.expm1(-D.min(axis=-2) / (3 * self.n_features))

    def add_peak(self, means: FloatArray) -> FloatArray:
        """Append a row from a dense region that no mean covers. Noise makes the starts differ."""
        residuals = self.compute_residuals(means)
        noise = self.rng.uniform(size=residuals.shape) ** 4
        indices = (residuals * (residuals @ self.affinity) * noise).argmax(axis=1)
        return np.hstack([means, self.X[indices, None]])

    def draw_peaks(self, n_peaks: int) -> FloatArray:
        means = self.X[self.rng.randint(len(self.X), size=(N_STARTS, 1))]
        for _ in range(n_peaks - 1):
            means = self.add_peak(means)
        return means

    def align_means(self, means: FloatArray, peaks: FloatArray) -> FloatArray:
        """Shift each set so that one of its means lies on its peak, with the least residual."""
        shifted = means[:, None] + (peaks[:, None] - means)[:, :, None]
        best = self.compute_residuals(shifted).sum(axis=-1).argmin(axis=1)
        return shifted[np.arange(N_STARTS), best]


def compute_extents(X: FloatArray) -> FloatArray:
    """Return the side lengths of the bounding box, without those of constant columns."""
    extents = np.ptp(X, axis=0)
    return extents[extents > 0] if extents.any() else extents


def match_points(points: FloatArray, x_hat: FloatArray) -> FloatArray:
    """Return the points in the order that best matches x̂, followed by the unmatched ones."""
    _, order = linear_sum_assignment(cdist(x_hat, points, "sqeuclidean"))
    return np.vstack([points[order], np.delete(points, order, axis=0)])


def _rotate_points(x_hat: FloatArray, angles: FloatArray) -> FloatArray:
    """Rotate x̂ about its centroid by each angle, in the plane of its two principal axes."""
    centered = x_hat - x_hat.mean(axis=0)
    axes = np.linalg.svd(centered, full_matrices=False).Vh[:2]
    if len(axes) < 2:
        return _repeat_per_start(x_hat)
    displacements = centered @ axes.T @ [1, 1j] * np.expm1(1j * angles[:, None])
    return x_hat + np.stack([displacements.real, displacements.imag], axis=-1) @ axes


def _repeat_per_start(array: FloatArray) -> FloatArray:
    return array[None].repeat(N_STARTS, axis=0)
