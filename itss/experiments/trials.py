"""Fitting many settings. Trials that differ only in the five weights are fitted as a batch."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from itss.cluster import solver
from itss.cluster.arrays import FloatArray
from itss.cluster.equations import Weights
from itss.cluster.inputs import FitInputs
from itss.datasets.dataset import Dataset
from itss.experiments.cache import cache_on_dataset
from itss.experiments.metric_specs import compute_batch_metrics, compute_metrics
from itss.experiments.run import Run
from itss.experiments.runner import FCM_NAME, prepare_inputs, run_baselines
from itss.experiments.settings import Settings
from itss.experiments.subsampling import load_trial_dataset, rescale_weights
from itss.model_selection.auto.scoring import compute_held_out_likelihood
from itss.progress import track_steps

HELD_OUT_BATCH_SIZE = 30  # fits at a time, which bounds the memory use


def get_baseline_column(baseline: str, metric: str) -> str:
    return f"{metric} of {baseline}"


def score_trials(dataset: Dataset, trials: Sequence[Settings], metric: str) -> pd.DataFrame:
    """Return one row per trial, with its metrics and those of its baselines.

    The held-out likelihood takes five more fits, so it is included only if it is the `metric`.
    The row of a trial with α = β = 0 is NaN.
    """
    return _score_trials(dataset, tuple(trials), metric == "held_out")


@cache_on_dataset
def _score_trials(
    dataset: Dataset, trials: Sequence[Settings], with_held_out: bool
) -> pd.DataFrame:
    tables = [table for _, table in fit_trials(dataset, trials, with_held_out)]
    return pd.concat(tables).reindex(range(len(trials)))


def fit_trials(
    dataset: Dataset, trials: Sequence[Settings], with_held_out: bool
) -> Iterator[tuple[list[Run], pd.DataFrame]]:
    """Yield the runs of each batch and their metrics, indexed by position in `trials`."""
    batches = defaultdict(list)
    for index, trial in enumerate(trials):
        if not trial.weights.is_degenerate:
            batches[trial.reset_weights()].append(index)
    dataset_key = None
    for settings, indices in track_steps(batches.items()):
        if dataset_key != settings.dataset_key:  # reusing the dataset reuses its FCM baseline
            dataset_key, sample = settings.dataset_key, load_trial_dataset(dataset, settings)
        weights = [rescale_weights(sample, trials[index].weights) for index in indices]
        results, columns = _fit_weights(sample, settings, weights)
        if with_held_out:
            for start in track_steps(range(0, len(weights), HELD_OUT_BATCH_SIZE)):
                batch = weights[start : start + HELD_OUT_BATCH_SIZE]
                columns["held_out"].extend(_score_held_out(results[0].inputs, batch))
        table = pd.DataFrame(solver.tabulate_results(results) | columns, indices)
        yield [Run(sample, result) for result in results], table


def _score_held_out(inputs: FitInputs, weights: list[Weights]) -> FloatArray:
    """Return the log density for a target of variance 1, which does not depend on the units."""
    log_volume = inputs.X.shape[1] / 2 * np.log(inputs.target.var(axis=0).mean() or 1)
    return compute_held_out_likelihood(inputs, weights) + log_volume


def _fit_weights(
    dataset: Dataset, settings: Settings, weights: list[Weights]
) -> tuple[list[solver.FitResult], defaultdict[str, list[float]]]:
    """Return the results, and columns of their metrics and of their baselines' metrics."""
    inputs, baselines = prepare_inputs(dataset, settings), run_baselines(dataset, settings)
    fcm, results = baselines[FCM_NAME], []
    columns = defaultdict[str, list[float]](list)
    for chunk in track_steps(list(solver.iterate_chunks(inputs, len(weights)))):
        results += solver.fit_batch(inputs, weights[chunk])
        centers, metric = solver.stack_results(results[chunk])
        clusters = metric.assign_clusters(inputs.target)
        for key, values in compute_batch_metrics(fcm, centers, clusters).items():
            columns[key].extend(values)
    for name, run in baselines.items():
        metrics = compute_metrics(fcm, run.result.centers, run.result.target_clusters)
        for key, value in metrics.items():
            columns[get_baseline_column(name, key)] = [value] * len(results)
    return results, columns
