"""From settings to a dataset, an estimator, a run and its two baselines."""

from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from itss.cluster.arrays import FloatArray, IntArray
from itss.cluster.base import BaseFuzzyClustering
from itss.cluster.domains import stack_domains
from itss.cluster.equations import Weights
from itss.cluster.estimators import FCM, ITSSFPCM
from itss.cluster.inputs import FitInputs
from itss.cluster.solver import FitResult, fit_batch
from itss.cluster.validation import check_weights
from itss.datasets.dataset import Dataset
from itss.datasets.label_masking import mask_labels
from itss.datasets.samples import load_sample
from itss.datasets.synthetic import generate_dataset
from itss.exceptions import InvalidInputError
from itss.experiments.cache import cache_on_dataset
from itss.experiments.run import Run
from itss.experiments.settings import DATA_CHOICES, SETTING_SPECS, Settings

ITSS_NAME, FCM_NAME, SOURCE_ONLY_NAME = "ITSS-FPCM", "FCM", "Source alone"
DEFAULT_N_CLUSTERS = 3  # for a dataset without classes

Estimator = TypeVar("Estimator", bound=BaseFuzzyClustering)


def load_builtin_dataset(settings: Settings) -> Dataset:
    """Return the scenario or the sample that the settings name."""
    if settings.is_generated:
        name = DATA_CHOICES[settings.data]
        return generate_dataset(settings.generator_config, settings.seed, name)
    return replace(load_sample(settings.data))  # a copy, so that it has its own cache


def resolve_n_clusters(dataset: Dataset, settings: Settings) -> int:
    """Return the number of clusters, or raise InvalidInputError with the setting to change."""
    n_classes = dataset.n_source_classes or len(dataset.class_names)
    n_clusters = settings.clusters or (n_classes if n_classes > 1 else DEFAULT_N_CLUSTERS)
    remedy = "Change Clusters, under More settings"
    if settings.label_ratio and n_clusters < dataset.n_source_classes:
        raise InvalidInputError(
            f"The source's labels name {dataset.n_source_classes} classes, and each needs a "
            f"cluster. {remedy}, or set the label ratio to 0."
        )
    for domain, rows in (("target", dataset.target), ("source", dataset.source)):
        if len(rows) < n_clusters and (len(rows) or domain == "target"):
            raise InvalidInputError(
                f"The {domain} has {len(rows)} rows, too few for {n_clusters} clusters. "
                f"{remedy}, or add rows."
            )
    for name in ("start_points", "representative_points"):
        if (n_points := len(getattr(settings, name))) not in (0, n_clusters):
            message = f"{SETTING_SPECS[name].label} needs {n_clusters} points, but has {n_points}."
            raise InvalidInputError(f"{message} Press Reset.")
    return n_clusters


def stack_dataset(dataset: Dataset, settings: Settings) -> tuple[FloatArray, IntArray, IntArray]:
    """Return X, y and sample_domain. y holds only the revealed source labels."""
    labels = mask_labels(dataset.source_labels, settings.label_ratio, settings.seed)
    return stack_domains(dataset.target, dataset.source, labels)


def get_estimator_params(dataset: Dataset, settings: Settings) -> dict[str, Any]:
    """Return the parameters of the ITSSFPCM that the settings describe."""
    return {
        "n_clusters": resolve_n_clusters(dataset, settings),
        **settings.weights._asdict(),
        "representatives": settings.representative_points or settings.representatives,
        "init": settings.start_points or settings.start,
        "source_offset": settings.source_offset[0] if settings.source_offset else None,
        "max_iter": settings.max_iter,
        "tol": settings.tol,
        "random_state": settings.seed,
    }


def build_estimator(cls: type[Estimator], dataset: Dataset, settings: Settings) -> Estimator:
    """Return an estimator with those of the settings that are among its parameters."""
    model, params = cls(), get_estimator_params(dataset, settings)
    return model.set_params(**{name: params[name] for name in params.keys() & model.get_params()})


def prepare_inputs(dataset: Dataset, settings: Settings) -> FitInputs:
    """Return the rows, x̂ and the start. A change of the five weights is a cache hit."""
    return _prepare_inputs(dataset, settings.reset_weights())


@cache_on_dataset
def _prepare_inputs(dataset: Dataset, settings: Settings) -> FitInputs:
    model = ITSSFPCM(**get_estimator_params(dataset, settings))
    return model.prepare_inputs(*stack_dataset(dataset, settings))


@cache_on_dataset
def run_itss(dataset: Dataset, settings: Settings) -> Run:
    weights = check_weights(settings.weights)
    return Run(dataset, fit_batch(prepare_inputs(dataset, settings), [weights])[0])


def run_baselines(dataset: Dataset, settings: Settings) -> dict[str, Run]:
    """Return FCM on the target alone and, if there is a source, assignment to the nearest x̂."""
    runs = {FCM_NAME: _run_fcm(dataset, resolve_n_clusters(dataset, settings), settings.seed)}
    if len(dataset.source):
        runs[SOURCE_ONLY_NAME] = _run_source_only(dataset, settings.reset_points().reset_weights())
    return runs


@cache_on_dataset
def _run_fcm(dataset: Dataset, n_clusters: int, seed: int) -> Run:
    # With the default max_iter and tol, so that stopping a run early never weakens its baseline.
    inputs = FCM(n_clusters, random_state=seed).prepare_inputs(dataset.target)
    return Run(dataset, fit_batch(inputs, [Weights()])[0])


@cache_on_dataset
def _run_source_only(dataset: Dataset, settings: Settings) -> Run:
    inputs = prepare_inputs(dataset, settings)
    history = np.array([inputs.representatives])
    return Run(dataset, FitResult(inputs, Weights(), history, np.zeros(0), converged=True))
