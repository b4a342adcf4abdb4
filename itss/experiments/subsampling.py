"""Bounding the cost of many fits: a large dataset is subsampled, and gets fewer seeds."""

from dataclasses import replace

import numpy as np
import pandas as pd

from itss.cluster.equations import Weights
from itss.datasets.dataset import UNUSED, Dataset, InputRows
from itss.exceptions import InvalidInputError
from itss.experiments.cache import cache_on_dataset
from itss.experiments.runner import load_builtin_dataset, resolve_n_clusters
from itss.experiments.settings import Settings

MAX_DISTANCES = 1_500_000  # in one fit: rows × clusters × iterations
TYPICAL_ITERATIONS = 50
MIN_RELIABLE_TOL = 1e-10  # with a lower tol, a fit may run to max_iter
MIN_ROWS_PER_CLUSTER = 10


def subsample_dataset(dataset: Dataset, settings: Settings) -> Dataset:
    """Return the dataset if it is small enough to fit hundreds of times, or else a subsample."""
    max_rows = _compute_row_limit(dataset, settings)
    if dataset.sample_fractions or len(dataset.target) + len(dataset.source) <= max_rows:
        return dataset
    if max_rows < MIN_ROWS_PER_CLUSTER * resolve_n_clusters(dataset, settings):
        raise InvalidInputError(
            "This page makes hundreds of fits, and with these settings they would take minutes. "
            "Under More settings, raise Tolerance, or lower Iteration limit or Clusters."
        )
    return _draw_subsample(dataset, max_rows)


def load_trial_dataset(dataset: Dataset, trial: Settings) -> Dataset:
    """Return the subsample for other settings. Only generated rows depend on the settings."""
    return subsample_dataset(load_builtin_dataset(trial) if trial.is_generated else dataset, trial)


def rescale_weights(dataset: Dataset, weights: Weights) -> Weights:
    """Return the weights that act on a subsample as `weights` do on all rows."""
    fractions = dataset.sample_fractions
    return weights.rescale_to_sample(*fractions) if fractions else weights


def list_seeds(dataset: Dataset, settings: Settings, min_count: int, max_count: int) -> list[int]:
    """Return the current seed and those after it. A smaller dataset gets more seeds."""
    count = min_count * _compute_row_limit(dataset, settings) // len(dataset.points)
    return [settings.get_next_seed(i) for i in range(np.clip(count, min_count, max_count))]


def _compute_row_limit(dataset: Dataset, settings: Settings) -> int:
    n_iter = max(TYPICAL_ITERATIONS, settings.max_iter if settings.tol < MIN_RELIABLE_TOL else 0)
    return MAX_DISTANCES // (max(resolve_n_clusters(dataset, settings), 3) * n_iter)


@cache_on_dataset
def _draw_subsample(dataset: Dataset, max_rows: int) -> Dataset:
    target, source = dataset.sample_rows(max_rows)
    # One row of every source class is kept, so that a rare class keeps its cluster.
    source = np.union1d(source, np.unique(dataset.source_labels, return_index=True)[1])
    n_target, n_source = len(dataset.target), len(dataset.source)
    # A sampled row keeps its row number.
    row_numbers = dataset.row_numbers[np.append(target, n_target + source)]
    point_indices = np.full(dataset.row_numbers.max(), UNUSED)
    point_indices[row_numbers - 1] = np.arange(len(row_numbers))
    return replace(
        dataset,
        target=dataset.target[target],
        target_labels=dataset.target_labels[target],
        source=dataset.source[source],
        source_labels=dataset.source_labels[source],
        input_rows=InputRows(pd.DataFrame(), point_indices, {}),
        sample_fractions=(len(target) / n_target, len(source) / n_source if n_source else 1),
    )
