import numpy as np
import pytest

from itss import FCM, FPCM, SSFPCM, TSSFPCM
from itss.experiments.methods import AUTO_NAME, METHODS, run_methods
from itss.experiments.runner import (
    FCM_NAME,
    ITSS_NAME,
    build_estimator,
    load_builtin_dataset,
    run_baselines,
    run_itss,
    stack_dataset,
)
from itss.experiments.subsampling import subsample_dataset
from tests.fixtures.datasets import (
    DEFAULT_SETTINGS,
    LARGE_SETTINGS,
    UPLOAD_SETTINGS,
    make_target_only_dataset,
)


@pytest.mark.parametrize("start", ["random", "representatives"])
def test_run_methods_matches_estimators(start):
    settings = DEFAULT_SETTINGS.replace_values(start=start, omega=3, beta=30)
    dataset = load_builtin_dataset(settings)
    runs, playground = run_methods(dataset, settings), run_itss(dataset, settings)
    assert list(runs) == list(METHODS)
    assert np.array_equal(runs[ITSS_NAME].result.center_history, playground.result.center_history)
    estimator_classes = {"FCM": FCM, "FPCM": FPCM, "SS-FPCM": SSFPCM, "TSS-FPCM": TSSFPCM}
    for name, estimator_class in estimator_classes.items():
        model = build_estimator(estimator_class, dataset, settings)
        model.set_params(
            init=playground.result.center_history[0] if model.uses_source else "k-means++"
        )
        model.fit(*stack_dataset(dataset, settings))
        np.testing.assert_allclose(
            runs[name].result.center_history, model.center_history_, atol=1e-9
        )


@pytest.mark.parametrize("overrides", [{}, {"max_iter": 1}, {"start": "representatives"}], ids=str)
def test_fcm_has_score_of_baseline(overrides):
    settings = DEFAULT_SETTINGS.replace_values(data="penguins_years", **overrides)
    dataset = load_builtin_dataset(settings)
    scores = run_methods(dataset, settings)[FCM_NAME].scores
    assert scores == run_baselines(dataset, settings)[FCM_NAME].scores
    assert scores["accuracy"] == pytest.approx(13 / 15)


def test_fpcm_is_playground_run_without_source():
    dataset = make_target_only_dataset()
    result = run_methods(dataset, UPLOAD_SETTINGS)["FPCM"].result
    expected = run_itss(dataset, UPLOAD_SETTINGS).result
    np.testing.assert_allclose(result.center_history, expected.center_history)


def test_run_methods_rescales_weights_consistently_on_subsample():
    sample = subsample_dataset(load_builtin_dataset(LARGE_SETTINGS), LARGE_SETTINGS)
    runs = run_methods(sample, LARGE_SETTINGS)
    assert runs["SS-FPCM"].result.weights.omega == runs["TSS-FPCM"].result.weights.omega != 1
    assert runs[AUTO_NAME].result.weights.beta == runs["FPCM"].result.weights.beta < 1
