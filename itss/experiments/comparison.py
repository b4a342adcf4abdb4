"""Every method and baseline over many seeds, with paired significance tests."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans

from itss.cluster.arrays import FloatArray, IntArray
from itss.cluster.estimators import FCM
from itss.datasets.dataset import Dataset
from itss.experiments.cache import cache_on_dataset
from itss.experiments.methods import list_methods, run_method
from itss.experiments.metric_scales import ScaledMetric, scale_metric
from itss.experiments.metric_specs import compute_metrics
from itss.experiments.runner import FCM_NAME, SOURCE_ONLY_NAME, run_baselines
from itss.experiments.settings import Settings
from itss.experiments.subsampling import list_seeds, load_trial_dataset
from itss.progress import track_steps

MIN_SEEDS, MAX_SEEDS = 10, 20
N_INIT = FCM().n_init
KMEANS_NAME = "k-means"
BETTER, WORSE, TIE = "beats", "loses to", "does not clearly differ from"


class PairedDifference(NamedTuple):
    mean: float
    margin: float  # the half-width of the confidence interval
    outcome: str


@cache_on_dataset
def compare_over_seeds(dataset: Dataset, settings: Settings) -> pd.DataFrame:
    """Return one row per seed and method. Within a seed, all get the same rows and labels."""
    rows: list[dict[str, object]] = []
    for seed in track_steps(list_seeds(dataset, settings, MIN_SEEDS, MAX_SEEDS)):
        trial = settings.replace_values(seed=seed)
        sample = load_trial_dataset(dataset, trial)
        fcm = run_baselines(sample, trial)[FCM_NAME]
        for name, centers, clusters in _fit_methods(sample, trial):
            rows.append({"method": name, "seed": seed, **compute_metrics(fcm, centers, clusters)})
    return pd.DataFrame(rows)


def _fit_methods(
    dataset: Dataset, settings: Settings
) -> Iterator[tuple[str, FloatArray, IntArray]]:
    for name in track_steps(list_methods(dataset)):
        result = run_method(dataset, settings, name).result
        yield name, result.centers, result.target_clusters
    baselines = run_baselines(dataset, settings)
    if source := baselines.get(SOURCE_ONLY_NAME):
        yield SOURCE_ONLY_NAME, source.result.centers, source.result.target_clusters
    fcm = baselines[FCM_NAME].result
    n_clusters = min(len(fcm.centers), len(np.unique(dataset.target, axis=0)))
    kmeans = KMeans(n_clusters, n_init=N_INIT, random_state=settings.seed).fit(dataset.target)
    yield KMEANS_NAME, kmeans.cluster_centers_, kmeans.labels_


def group_by_method(table: pd.DataFrame, metric: str) -> dict[str, FloatArray]:
    """Return each method's values, in the order of the seeds."""
    return {str(name): v.to_numpy() for name, v in table.groupby("method", sort=False)[metric]}


def scale_comparison_metric(key: str, dataset: Dataset, settings: Settings) -> ScaledMetric:
    """If each seed draws new rows, a mean difference of less than one row is still evidence."""
    metric = scale_metric(key, dataset)
    return replace(metric, row_effect=0) if settings.is_generated else metric


def run_paired_test(
    a: FloatArray, b: FloatArray, metric: ScaledMetric, n_tests: int
) -> PairedDifference:
    """Run a paired t-test of a against b, with the Bonferroni correction for `n_tests`."""
    mean, margin, is_clear = metric.test_differences(a - b, n_tests)
    if not is_clear:
        return PairedDifference(mean, margin, TIE)
    return PairedDifference(mean, margin, BETTER if mean * metric.direction > 0 else WORSE)


def compute_differences(
    table: pd.DataFrame, metric: ScaledMetric, method: str
) -> dict[str, PairedDifference]:
    """Test `method` against each of the others. Empty if the metric has no direction."""
    others = group_by_method(table, metric.key)
    a = others.pop(method)
    if not metric.direction:
        return {}
    return {name: run_paired_test(a, b, metric, len(others)) for name, b in others.items()}


def build_comparison_table(table: pd.DataFrame, metric: ScaledMetric, method: str) -> pd.DataFrame:
    differences, rows = compute_differences(table, metric, method), []
    for name, values in group_by_method(table, metric.key).items():
        rows.append({"Method": name, "Mean": values.mean(), "SD": values.std(ddof=1)})
        if name in differences:
            mean, margin, outcome = differences[name]
            sentence = f"{method} {outcome} it"
            rows[-1] |= {f"{method} minus this": mean, "Noise (±)": margin, "Verdict": sentence}
    return pd.DataFrame(rows)
