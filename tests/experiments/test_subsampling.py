from dataclasses import replace

import numpy as np
import pytest

from itss.exceptions import InvalidInputError
from itss.experiments import subsampling
from itss.experiments.runner import load_builtin_dataset, run_itss
from itss.experiments.subsampling import rescale_weights, subsample_dataset
from itss.experiments.trials import score_trials
from tests.fixtures.datasets import DEFAULT_SETTINGS, LARGE_SETTINGS, UPLOAD_SETTINGS


def test_subsample_dataset_returns_small_dataset_unchanged():
    dataset = load_builtin_dataset(DEFAULT_SETTINGS)
    assert subsample_dataset(dataset, DEFAULT_SETTINGS) is dataset
    assert rescale_weights(dataset, DEFAULT_SETTINGS.weights) == DEFAULT_SETTINGS.weights


def test_subsample_size_decreases_with_clusters_and_iterations():
    dataset = load_builtin_dataset(LARGE_SETTINGS)
    variants = [
        LARGE_SETTINGS,
        LARGE_SETTINGS.replace_values(tol=0),
        LARGE_SETTINGS.replace_values(clusters=50),
    ]
    sizes = [len(subsample_dataset(dataset, settings).points) for settings in variants]
    assert sizes == pytest.approx([10_000, 1666, 600], abs=3)
    with pytest.raises(InvalidInputError, match="raise Tolerance"):
        subsample_dataset(dataset, LARGE_SETTINGS.replace_values(tol=0, clusters=50))


def test_subsample_keeps_rare_classes_and_row_numbers():
    dataset = load_builtin_dataset(LARGE_SETTINGS)
    labels = np.append(dataset.source_labels[:-1], 3)
    dataset = replace(dataset, source_labels=labels, class_names=tuple("ABCD"))
    sample = subsample_dataset(dataset, UPLOAD_SETTINGS.replace_values(tol=0, max_iter=1000))
    assert sample.n_source_classes == 4
    assert np.array_equal(dataset.points[sample.row_numbers - 1], sample.points)


def test_rescaled_weights_reproduce_full_fit_on_subsample(monkeypatch):
    monkeypatch.setattr(subsampling, "MAX_DISTANCES", subsampling.MAX_DISTANCES // 5)
    settings = LARGE_SETTINGS.replace_values(
        source_rows=100, label_ratio=0.5, omega=30, gamma1=0, gamma2=0
    )
    settings = settings.replace_values(start="representatives")
    dataset = load_builtin_dataset(settings)
    sample = subsample_dataset(dataset, settings)
    full_error = run_itss(dataset, settings).scores["centre_error"]
    sample_error = score_trials(sample, [settings], "ari")["centre_error"][0]
    assert sample_error == pytest.approx(full_error, abs=0.1)
    assert abs(run_itss(sample, settings).scores["centre_error"] - full_error) > 0.3
