"""Scoring fits without target labels, under the mixtures with the highest marginal likelihood."""

from collections.abc import Sequence

import numpy as np
from numpy.random import RandomState
from scipy.optimize import linear_sum_assignment
from scipy.special import softmax

from itss.cluster import equations as eq
from itss.cluster.arrays import BoolArray, FloatArray, sample_indices
from itss.cluster.equations import Weights
from itss.cluster.inputs import DistanceMetric, FitInputs
from itss.cluster.mixture import fit_mixture, run_e_step
from itss.cluster.representatives import fit_coarse_fcm
from itss.cluster.scaling import Scaler
from itss.cluster.solver import fit_batch, stack_results
from itss.model_selection.auto.hypotheses import compute_extents, initialize_mixtures, match_points
from itss.model_selection.auto.marginal_likelihood import compute_log_levels, fit_mixtures
from itss.progress import track_steps

MAX_SAMPLE_ROWS = 1000
N_FOLDS = 5


class CandidateScorer:
    """A sample of at most MAX_SAMPLE_ROWS target rows, and a mixture fitted per hypothesis.

    Attributes
    ----------
    sample : FitInputs
        The rows on which candidates are fitted.
    x_hat : ndarray of shape (n_clusters, n_features)
        With no source, the FCM centers of the target.
    scaler : Scaler
        The mixtures' coordinates. The unit is the standard deviation of a source class.
    fitted : FittedMixtures
    best_index : int
        The index of the mixture with the highest marginal likelihood.
    """

    def __init__(self, inputs: FitInputs, rng: RandomState) -> None:
        n_target, n_labeled = len(inputs.target), len(inputs.labeled_source)
        indices = [sample_indices(n, MAX_SAMPLE_ROWS, rng) for n in (n_target, n_labeled)]
        self.sample = inputs.select_rows(*indices)
        target, x_hat = self.sample.target, inputs.representatives
        self._fractions = len(target) / n_target, len(indices[1]) / n_labeled if n_labeled else 1

        if x_hat is None:
            x_hat = fit_coarse_fcm(target, inputs.starts.shape[1], rng).centers
        # A source of one or two rows per class gives no variance, so the target is pooled with it.
        X, is_source = inputs.X, inputs.domains.is_source
        pool = np.flatnonzero(is_source | (is_source.sum() < 3 * len(x_hat)))
        pooled = X[pool[sample_indices(len(pool), MAX_SAMPLE_ROWS, rng)]]
        _, deviation, weights = fit_mixture(pooled, X[:0], pool[:0], x_hat)
        # The lower bound applies when the rows coincide with their means.
        origin, scale = Scaler.from_points(x_hat, np.median(target, axis=0, keepdims=True))
        self.x_hat, self.scaler = x_hat, Scaler(origin, max(deviation, 1e-4 * scale))

        rows, proportions = self.scaler.transform(target), weights[:-1] / weights[:-1].sum()
        initial = initialize_mixtures(rows, self.scaler.transform(x_hat), proportions, rng)
        self.fitted = fit_mixtures(rows, initial)
        self.best_index = int(self.fitted.log_marginal_likelihood.argmax())

    def fit_sample(
        self, sample: FitInputs, weight_table: Sequence[Weights], starts: FloatArray | None = None
    ) -> DistanceMetric:
        """Fit a batch on a variant of the sample, with the weights rescaled to the sample."""
        rescaled = [weights.rescale_to_sample(*self._fractions) for weights in weight_table]
        return stack_results(fit_batch(sample, rescaled, starts))[1]

    def compute_agreement(self, metric: DistanceMetric) -> FloatArray:
        """Return each fit's agreement with each mixture, weighted by marginal likelihood."""
        _, p, log_marginal_likelihood = self.fitted
        one_hot = np.eye(len(self.x_hat))[metric.assign_clusters(self.sample.target)]
        tables = p @ one_hot[:, None]  # (n_fits, n_mixtures, n_classes, n_clusters)
        n_correct = [
            [t[linear_sum_assignment(-t)].sum() for t in row] for row in track_steps(tables)
        ]
        agreement = n_correct / np.maximum(p.sum(axis=(1, 2)), 1e-100)
        return agreement @ softmax(log_marginal_likelihood)

    def is_aligned_with_representatives(self, metric: DistanceMetric) -> BoolArray:
        """Whether each fit's clusters are in the order that best matches x̂, at any offset."""
        x_hat = metric.scaler.transform(self.x_hat)
        return np.array([(match_points(centers, x_hat) == centers).all() for centers in metric.c])


def compute_held_out_likelihood(inputs: FitInputs, weight_table: Sequence[Weights]) -> FloatArray:
    """Return each fit's mean log-likelihood of a held-out target row, by cross-validation.

    The density is Auto's best mixture, with its class means replaced by the fit's pulled centers.
    Its variance and outlier components are fixed, so that no fit gains by fitting the outliers.
    With fewer than two target rows, the result is NaN.
    """
    if len(inputs.target) < 2:
        return np.full(len(weight_table), np.nan)
    rng = RandomState(0)
    scorer = CandidateScorer(inputs, rng)
    mixture = scorer.fitted.mixtures.select_mixtures(np.array([scorer.best_index]))
    variance, weights, scaler = mixture.variance, mixture.weights, scorer.scaler
    p_inlier = scorer.fitted.responsibilities[scorer.best_index].sum(axis=0)
    rows = scaler.transform(scorer.sample.target)
    augmented, extents = eq.augment_features(rows), compute_extents(rows)
    log_mode, log_background = compute_log_levels(mixture, extents)
    D = eq.compute_distances(augmented, mixture.means[:, -1:])
    log_outliers = run_e_step(D, variance, weights[:, -2:-1], log_background).log_density

    folds, total = rng.permutation(len(rows)) % N_FOLDS, np.zeros(len(weight_table))
    for is_train in folds != np.unique(folds)[:, None]:
        metric = scorer.fit_sample(scorer.sample.select_rows(is_train.nonzero()[0]), weight_table)
        centers = scaler.transform(metric.scaler.inverse_transform(metric.c))
        D = eq.compute_distances(augmented, centers)
        p = run_e_step(D, variance, np.ones(1), -np.inf).responsibilities
        counts = 1 + p @ (p_inlier * is_train)
        class_weights = weights[:, :-2].sum() * counts / counts.sum(axis=1, keepdims=True)
        log_density = run_e_step(D, variance, class_weights[..., None], log_outliers).log_density
        total += (log_density + log_mode)[:, 0, ~is_train].sum(axis=1)
    return total / len(rows) - len(extents) * np.log(scaler.scale)
