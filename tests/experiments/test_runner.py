from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from itss import ITSSFPCM
from itss.cluster.domains import NO_LABEL
from itss.experiments.runner import (
    FCM_NAME,
    SOURCE_ONLY_NAME,
    build_estimator,
    load_builtin_dataset,
    run_baselines,
    run_itss,
    stack_dataset,
)
from itss.experiments.settings import Settings
from tests.fixtures.datasets import CUSTOM_PARAMS, CUSTOM_POINTS


@pytest.mark.parametrize(
    "overrides", [{}, CUSTOM_PARAMS | CUSTOM_POINTS, {"label_ratio": 0}, {"clusters": 5}]
)
def test_run_itss_matches_estimator(overrides):
    settings = Settings().replace_values(**overrides)
    dataset = load_builtin_dataset(settings)
    model = build_estimator(ITSSFPCM, dataset, settings).fit(*stack_dataset(dataset, settings))
    run = run_itss(dataset, settings)
    assert_array_equal(run.result.center_history, model.center_history_)
    assert_array_equal(run.result.target_clusters, model.labels_[: len(dataset.target)])


def test_run_itss_ignores_target_labels():
    dataset = load_builtin_dataset(Settings())
    unlabeled = replace(dataset, target_labels=np.full(len(dataset.target), NO_LABEL))
    assert_array_equal(
        run_itss(dataset, Settings()).result.center_history,
        run_itss(unlabeled, Settings()).result.center_history,
    )


@pytest.mark.parametrize("seed", range(5))
def test_run_itss_outperforms_baselines_on_default_scenario(seed):
    settings = Settings().replace_values(seed=seed)
    dataset = load_builtin_dataset(settings)
    baselines = run_baselines(dataset, settings)
    assert baselines[FCM_NAME].scores["accuracy"] < 0.72
    assert baselines[SOURCE_ONLY_NAME].scores["accuracy"] < 0.8
    assert run_itss(dataset, settings).scores["accuracy"] > 0.9
