"""Runs that differ from a given run in one respect, to find the cause of its gain or loss."""

from dataclasses import replace

import numpy as np

from itss.cluster.arrays import FloatArray, sample_indices
from itss.cluster.equations import Weights
from itss.cluster.inputs import FitInputs
from itss.cluster.solver import FitResult, fit_batch
from itss.datasets.dataset import Dataset
from itss.experiments.cache import cache_on_dataset
from itss.experiments.run import Run
from itss.experiments.settings import Settings

MAX_FITTED_ROWS = 3000  # without the source, a fit takes many more iterations than the run itself
MAX_BETA_PER_ROW = 0.01  # of β / α: above it, centers depend on single rows, which a sample omits


def run_without_source(run: Run, fcm: Run) -> Run:
    """Fit the target alone with the same α, β and start.

    A start at x̂ comes from the source, so the centers of the baseline `fcm` replace it. If β is
    small, a large target is fitted on a sample of MAX_FITTED_ROWS rows, and scored on all of them.
    """
    start = fcm.result.centers if run.starts_at_representatives else run.result.center_history[0]
    weights = Weights(run.result.weights.alpha, run.result.weights.beta)
    return _run_without_source(run.dataset, fcm, weights, tuple(start.ravel()))


@cache_on_dataset
def _run_without_source(
    dataset: Dataset, fcm: Run, weights: Weights, start: tuple[float, ...]
) -> Run:
    centers, inputs = np.reshape(start, fcm.result.centers.shape), fcm.result.inputs
    n_rows = len(dataset.target)
    if n_rows <= MAX_FITTED_ROWS or weights.beta > MAX_BETA_PER_ROW * weights.alpha * n_rows:
        return Run(dataset, _fit_from_start(inputs, weights, centers))
    rows = sample_indices(n_rows, MAX_FITTED_ROWS, np.random.RandomState(0))
    sample_weights = weights.rescale_to_sample(len(rows) / n_rows, 1.0)
    result = _fit_from_start(inputs.select_rows(rows), sample_weights, centers)
    return Run(dataset, replace(result, inputs=inputs))


def run_from_start(run: Run, start: FloatArray) -> Run:
    """Fit the same rows with the same weights from `start`."""
    return _run_from_start(run.dataset, run, tuple(start.ravel()))


@cache_on_dataset
def _run_from_start(dataset: Dataset, run: Run, start: tuple[float, ...]) -> Run:
    centers = np.reshape(start, run.result.centers.shape)
    return Run(dataset, _fit_from_start(run.result.inputs, run.result.weights, centers))


def _fit_from_start(inputs: FitInputs, weights: Weights, start: FloatArray) -> FitResult:
    """Fit with the default max_iter and tol, as the FCM baseline does."""
    inputs = replace(inputs, starts=start[None], max_iter=Settings.max_iter, tol=Settings.tol)
    return fit_batch(inputs, [weights])[0]
