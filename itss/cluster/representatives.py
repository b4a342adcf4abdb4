"""Estimation of the representative points x̂, which the paper takes as given."""

from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment

from itss.cluster import equations as eq
from itss.cluster.arrays import FloatArray, sum_by_class
from itss.cluster.domains import Domains, split_domains
from itss.cluster.initialization import draw_starts
from itss.cluster.inputs import FitInputs
from itss.cluster.mixture import fit_mixture
from itss.cluster.solver import FitResult, fit_batch
from itss.exceptions import InvalidInputError

REPRESENTATIVE_METHODS = ("mixture", "means")


def estimate_representatives(
    method: str, X: FloatArray, domains: Domains, n_clusters: int, random_state: Any
) -> FloatArray:
    """Estimate one point per cluster from the source rows of X."""
    is_unlabeled = domains.is_source.copy()
    is_unlabeled[domains.labeled_indices] = False
    unlabeled, labeled = X.compress(is_unlabeled, axis=0), X.take(domains.labeled_indices, axis=0)
    counts = np.bincount(domains.labels)
    means = sum_by_class(labeled.T, domains.labels, len(counts)) / counts[:, None]
    if len(means) < n_clusters:
        source = np.vstack([unlabeled, labeled])
        means = _add_unlabeled_classes(means, source, n_clusters, random_state)
    if method == "means" or not len(unlabeled):
        return means
    return fit_mixture(unlabeled, labeled, domains.labels, means).means


def fit_coarse_fcm(X: FloatArray, n_clusters: int, random_state: Any) -> FitResult:
    """Fit FCM from five starts with a loose tolerance, to locate classes that have no label."""
    starts = draw_starts("k-means++", X, n_clusters, 5, random_state)
    inputs = FitInputs(X, split_domains(len(X), None, None), None, starts, max_iter=300, tol=1e-4)
    return fit_batch(inputs, [eq.Weights()])[0]


def _add_unlabeled_classes(
    means: FloatArray, source: FloatArray, n_clusters: int, random_state: Any
) -> FloatArray:
    """Append the FCM centers of the source that match no labeled class."""
    if len(source) < n_clusters:
        raise InvalidInputError(
            f"The source has {len(source)} rows, too few to represent n_clusters={n_clusters}. "
            "Lower n_clusters, add source rows, or pass an array as representatives."
        )
    fcm = fit_coarse_fcm(source, n_clusters, random_state)
    transform = fcm.inputs.scaler.transform
    cost = eq.compute_distances(eq.augment_features(transform(fcm.centers)), transform(means))
    return np.vstack([means, np.delete(fcm.centers, linear_sum_assignment(cost)[1], axis=0)])
