from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from itss.experiments.comparison import (
    BETTER,
    KMEANS_NAME,
    TIE,
    WORSE,
    compare_over_seeds,
    compute_differences,
    group_by_method,
    run_paired_test,
    scale_comparison_metric,
)
from itss.experiments.methods import METHODS
from itss.experiments.runner import (
    FCM_NAME,
    ITSS_NAME,
    SOURCE_ONLY_NAME,
    load_builtin_dataset,
    run_baselines,
    run_itss,
)
from tests.fixtures.datasets import DEFAULT_SETTINGS

ACCURACY = scale_comparison_metric(
    "accuracy", load_builtin_dataset(DEFAULT_SETTINGS), DEFAULT_SETTINGS
)


def test_paired_test_interval_matches_scipy():
    a, b = np.random.RandomState(0).normal(size=(2, 20))
    mean, margin, _ = run_paired_test(a, b, ACCURACY, n_tests=5)
    expected = stats.ttest_rel(a, b).confidence_interval(0.99)
    assert (mean - margin, mean + margin) == pytest.approx(tuple(expected))


def test_paired_test_has_low_false_positive_rate():
    draws = np.random.RandomState(0).normal(0.8, 0.1, size=(300, 2, 20))
    outcomes = [run_paired_test(*pair, ACCURACY, n_tests=8).outcome for pair in draws]
    assert outcomes.count(TIE) >= 295


@pytest.mark.parametrize(
    ("difference", "direction", "outcome"),
    [(0.05, 1, BETTER), (0.05, -1, WORSE), (0.01, 1, TIE), (0, 1, TIE)],
)
def test_paired_test_detects_constant_difference_above_threshold(difference, direction, outcome):
    b = np.linspace(0.3, 0.9, 20)
    assert (
        run_paired_test(
            b + difference, b, replace(ACCURACY, direction=direction), n_tests=8
        ).outcome
        == outcome
    )


@pytest.mark.parametrize(
    ("data", "n_rows", "outcome"),
    [("penguins_years", 0.9, TIE), ("penguins_years", 1, BETTER), ("scarce", 0.9, BETTER)],
)
def test_paired_test_needs_one_row_on_fixed_rows(data, n_rows, outcome):
    settings = DEFAULT_SETTINGS.replace_values(data=data)
    dataset, b = load_builtin_dataset(settings), np.linspace(0.3, 0.8, 20)
    metric = scale_comparison_metric("accuracy", dataset, settings)
    assert run_paired_test(b + n_rows / len(dataset.target), b, metric, 8).outcome == outcome


@pytest.mark.parametrize(("scenario", "outcome"), [("opening", BETTER), ("rotated", WORSE)])
def test_compare_over_seeds_detects_positive_and_negative_transfer(six_seeds, scenario, outcome):
    settings = DEFAULT_SETTINGS.replace_values(
        data=scenario, gamma1=0.3, gamma2=0.3 if scenario == "opening" else 3
    )
    table = compare_over_seeds(load_builtin_dataset(settings), settings)
    scores = group_by_method(table, "accuracy")
    assert list(scores) == [*METHODS, SOURCE_ONLY_NAME, KMEANS_NAME]
    assert compute_differences(table, ACCURACY, ITSS_NAME)[FCM_NAME].outcome == outcome

    fifth_trial = settings.replace_values(seed=4)
    dataset = load_builtin_dataset(fifth_trial)
    assert scores[ITSS_NAME][4] == run_itss(dataset, fifth_trial).scores["accuracy"]
    assert scores[FCM_NAME][4] == run_baselines(dataset, fifth_trial)[FCM_NAME].scores["accuracy"]
