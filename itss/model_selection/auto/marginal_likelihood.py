"""Fitting each hypothesis's mixture to the target, and approximating its marginal likelihood."""

from typing import NamedTuple

import numpy as np
from scipy.special import gammaln

from itss.cluster import equations as eq
from itss.cluster.arrays import FloatArray
from itss.cluster.mixture import run_e_step
from itss.model_selection.auto.hypotheses import N_STARTS, ZERO_WEIGHT, Mixtures, compute_extents
from itss.progress import track_steps

SCREENING_STEPS, FINAL_STEPS = 6, 20
VARIANCE_PRIOR_COUNT = 20  # pseudo-observations with the source's variance
INLIER_PRIOR_COUNT = 4  # pseudo-observations in the prior on the background's weight
MIN_COMPONENT_COUNT = 0.03  # lets an empty component regain rows
MIN_OUTLIER_DISTANCE = 2.5  # from the outlier cluster to any class, in standard deviations
REJECTION_PENALTY = 1e6
BACKGROUND_MARGIN = 4  # widens the background's box, which would otherwise overfit a few rows


class FittedMixtures(NamedTuple):
    mixtures: Mixtures
    responsibilities: FloatArray  # (n_mixtures, n_classes, n_rows)
    log_marginal_likelihood: FloatArray  # (n_mixtures,)


def fit_mixtures(X: FloatArray, initial: Mixtures) -> FittedMixtures:
    """Run a few EM steps from every start, then finish the best start of each hypothesis."""
    screened = _run_em(initial, X, SCREENING_STEPS)
    best = screened.log_marginal_likelihood.reshape(-1, N_STARTS).argmax(axis=1)
    selected = screened.mixtures.select_mixtures(best + N_STARTS * np.arange(len(best)))
    return _run_em(selected, X, FINAL_STEPS)


def compute_log_levels(mixtures: Mixtures, extents: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Return the log density at a Gaussian's mode, and the background's relative to it."""
    log_mode = -len(extents) / 2 * np.log(2 * np.pi * mixtures.variance)
    log_volume = np.log(extents + BACKGROUND_MARGIN).sum()
    return log_mode, np.log(mixtures.weights[:, -1:]) - log_volume - log_mode


def _run_em(mixtures: Mixtures, X: FloatArray, n_steps: int) -> FittedMixtures:
    """Run MAP EM, then take the Laplace approximation of the marginal likelihood."""
    means, variance, weights, prior_means, prior_covariance, dirichlet_prior, log_prior = mixtures
    augmented, extents = eq.augment_features(X), compute_extents(X)
    n_features, has_outliers = len(extents), weights[:, -2, 0] > ZERO_WEIGHT

    for _ in track_steps(range(n_steps)):
        mixtures = mixtures._replace(means=means, variance=variance, weights=weights)
        log_mode, log_background = compute_log_levels(mixtures, extents)
        D = eq.compute_distances(augmented, means)
        D[~has_outliers, -1] = 1e100
        e_step = run_e_step(D, variance, weights[:, :-1], log_background)

        sums = e_step.responsibilities @ augmented[:-1].T
        counts = sums[..., -1:]
        # Solving for dual coefficients avoids inverting the prior covariance.
        system = np.eye(means.shape[1]) + counts * prior_covariance / variance
        dual = np.linalg.solve(system, (sums[..., :-1] - counts * prior_means) / variance)
        means = prior_means + prior_covariance @ dual

        n_gaussian = counts.sum(axis=1, keepdims=True)
        sse = np.vecdot(e_step.responsibilities, D).sum(axis=1)[:, None, None]
        variance = (sse + VARIANCE_PRIOR_COUNT) / (n_gaussian * n_features + VARIANCE_PRIOR_COUNT)

        class_counts, n_outliers = counts[:, :-1], counts[:, -1:]
        proportions = _normalize_counts(class_counts + dirichlet_prior)
        gaussians = np.hstack([(n_gaussian - n_outliers) * proportions, n_outliers])
        gaussians = _normalize_counts(gaussians + MIN_COMPONENT_COUNT)
        background = (len(X) - n_gaussian + MIN_COMPONENT_COUNT) / (len(X) + INLIER_PRIOR_COUNT)
        weights = np.hstack([(1 - background) * gaussians, background])
        weights[~has_outliers, -2] = ZERO_WEIGHT

    # An outlier cluster that overlaps a class is part of that class, and its rows must be scored.
    outlier_distance = np.linalg.norm(means[:, :-1] - means[:, -1:], axis=-1).min(axis=1)
    log_determinant = n_features * np.linalg.slogdet(system)[1]
    log_marginal_likelihood = (
        log_prior
        - REJECTION_PENALTY * (has_outliers & (outlier_distance < MIN_OUTLIER_DISTANCE))
        + _sum_per_mixture(e_step.log_density + log_mode)
        # Complexity penalties for the means, variance and mixture weights.
        - (_sum_per_mixture(dual * (means - prior_means)) + log_determinant) / 2
        - VARIANCE_PRIOR_COUNT / 2 * _sum_per_mixture(np.log(variance) + 1 / variance)
        + INLIER_PRIOR_COUNT * _sum_per_mixture(np.log1p(-background))
        + (_compute_log_beta(class_counts + dirichlet_prior) - _compute_log_beta(dirichlet_prior))
        - _sum_per_mixture(class_counts * np.log(proportions))
    )
    return FittedMixtures(mixtures, e_step.responsibilities[:, :-1], log_marginal_likelihood)


def _sum_per_mixture(values: FloatArray) -> FloatArray:
    return values.sum(axis=(1, 2))


def _normalize_counts(counts: FloatArray) -> FloatArray:
    return counts / counts.sum(axis=1, keepdims=True)


def _compute_log_beta(counts: FloatArray) -> FloatArray:
    return _sum_per_mixture(gammaln(counts)) - gammaln(_sum_per_mixture(counts))
