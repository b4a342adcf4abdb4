import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pandas.testing import assert_frame_equal
from sklearn.utils.estimator_checks import check_estimator

from itss import FCM, ITSSFPCM, AutoITSSFPCM, stack_domains
from itss.exceptions import InvalidInputError
from itss.metrics import compute_accuracy
from itss.model_selection.auto.estimator import DEFAULT_STRENGTH
from itss.model_selection.auto.scoring import MAX_SAMPLE_ROWS, CandidateScorer
from tests.fixtures.datasets import make_scenario_rows

(X, Y, DOMAIN), TARGET_LABELS = make_scenario_rows("noisy")


def compute_target_accuracy(model, y_true):
    return compute_accuracy(y_true, model.labels_[: len(y_true)])


@pytest.fixture(scope="module")
def fitted_auto():
    return AutoITSSFPCM().fit(X, Y, DOMAIN)


@pytest.mark.filterwarnings("ignore")
def test_auto_passes_sklearn_checks():
    results = check_estimator(AutoITSSFPCM(), on_fail=None, on_skip=None)
    assert [result["check_name"] for result in results if result["status"] == "failed"] == []


@pytest.mark.parametrize("name", ["opening", "noisy", "rotated"])
@pytest.mark.parametrize("seed", [3, None])
def test_best_params_reproduce_fit(name, seed):
    rows, _ = make_scenario_rows(name)
    auto = AutoITSSFPCM(alpha=2, beta=10, random_state=seed).fit(*rows)
    refitted = ITSSFPCM(**auto.best_params_).fit(*rows)
    assert (refitted.alpha, refitted.beta) == (2, 10)
    assert_array_equal(refitted.center_history_, auto.center_history_)
    assert_array_equal(refitted.predict_proba(X), auto.predict_proba(X))


def test_best_params_come_from_highest_scoring_candidate(fitted_auto):
    table = fitted_auto.candidates_
    assert list(table) == ["strength", "omega", "gamma1", "gamma2", "shifted", "score", "chosen"]
    assert table["score"].between(0, 1).all()
    assert list(table.index[table["chosen"]]) == [table["score"].idxmax()]
    chosen = table[table["chosen"]].iloc[0]
    assert all(
        fitted_auto.best_params_[name] == chosen[name] for name in ("omega", "gamma1", "gamma2")
    )


def test_auto_estimates_offset_only_for_shifted_source(fitted_auto):
    assert_allclose(fitted_auto.best_params_["source_offset"], [0, -2], atol=0.5)
    rows, _ = make_scenario_rows("noisy", shift=0)
    assert not AutoITSSFPCM().choose(*rows).candidates_["shifted"].any()


@pytest.mark.parametrize(
    ("name", "min_gain"),
    [
        ("noisy", 0.05),
        ("opening", 0.05),
        ("lopsided", -0.03),
        ("shifted", -0.03),
        ("rotated", -0.03),
    ],
)
def test_auto_is_competitive_with_fcm_and_fixed_weights(name, min_gain):
    models = FCM(), ITSSFPCM(gamma1=1, gamma2=1), AutoITSSFPCM()
    samples = [make_scenario_rows(name, seed) for seed in range(5)]
    fcm, fixed, auto = (
        np.mean([compute_target_accuracy(model.fit(*rows), y_true) for rows, y_true in samples])
        for model in models
    )
    assert auto >= max(fcm, fixed) + min_gain


def test_auto_ignores_target_labels(fitted_auto):
    leaked = np.concatenate([TARGET_LABELS.clip(0), Y[len(TARGET_LABELS) :]])
    auto = AutoITSSFPCM().fit(X, leaked, DOMAIN)
    assert_frame_equal(auto.candidates_, fitted_auto.candidates_)
    assert_array_equal(auto.cluster_centers_, fitted_auto.cluster_centers_)


def test_auto_disables_transfer_without_source():
    (rows, _, domain), y_true = make_scenario_rows("shifted", radius=4)
    auto = AutoITSSFPCM().fit(rows[domain < 0])
    assert list(auto.candidates_["strength"]) == ["none"]
    assert auto.representatives_ is None
    assert compute_target_accuracy(auto, y_true) == 1


def test_auto_selects_unscored_default_weights_without_target():
    source = DOMAIN >= 0
    auto = AutoITSSFPCM().fit(X[source], Y[source], DOMAIN[source])
    assert list(auto.candidates_["strength"]) == [DEFAULT_STRENGTH]
    assert auto.candidates_["score"].isna().all()
    expected = ITSSFPCM().fit(X[source], Y[source], DOMAIN[source])
    assert_array_equal(auto.cluster_centers_, expected.cluster_centers_)


@pytest.mark.parametrize("n_target", [1, 2, 3])
def test_auto_accepts_very_small_target(n_target):
    indices = np.r_[:n_target, len(TARGET_LABELS) : len(X)]
    auto = AutoITSSFPCM().fit(X[indices], Y[indices], DOMAIN[indices])
    assert auto.candidates_["score"].between(0, 1).all()
    assert np.isfinite(auto.memberships_).all()


@pytest.mark.parametrize("n_features", [1, 20])
def test_auto_accepts_other_feature_counts(n_features):
    rng = np.random.RandomState(0)
    y_true = np.arange(90) % 3
    target, source = 6 * y_true[:, None] + rng.normal(size=(2, 90, n_features))
    rows = stack_domains(target, source + 5, np.where(np.arange(90) < 9, y_true, -1))
    assert (AutoITSSFPCM().fit(*rows).labels_[:90] == y_true).mean() > 0.97


def test_auto_ignores_constant_feature(fitted_auto):
    auto = AutoITSSFPCM().fit(np.c_[X, np.full(len(X), 7.0)], Y, DOMAIN)
    assert_allclose(auto.cluster_centers_[:, 2], 7)
    assert_allclose(auto.cluster_centers_[:, :2], fitted_auto.cluster_centers_, atol=0.05)


@pytest.mark.parametrize(("unit", "origin"), [(1e-100, 0), (1e100, 0), (1, 1e9)])
def test_auto_is_invariant_to_scale_and_origin(fitted_auto, unit, origin):
    auto = AutoITSSFPCM().fit(X * unit + origin, Y, DOMAIN)
    assert_allclose(
        (auto.cluster_centers_ - origin) / unit, fitted_auto.cluster_centers_, atol=1e-3
    )
    assert_array_equal(auto.labels_, fitted_auto.labels_)


def test_auto_scores_subsample_and_fits_all_rows():
    rows, y_true = make_scenario_rows(
        "noisy", target_rows=20_000, source_rows=20_000, outliers=60_000
    )
    scorer = CandidateScorer(ITSSFPCM().prepare_inputs(*rows), np.random.RandomState(0))
    assert len(scorer.sample.target) == len(scorer.sample.labeled_source) == MAX_SAMPLE_ROWS
    auto = AutoITSSFPCM().fit(*rows)
    assert len(auto.labels_) == 180_000
    assert compute_target_accuracy(auto, y_true) > 0.95


def test_refit_resets_best_params_and_rejects_invalid_weights():
    auto = AutoITSSFPCM().fit(X, Y, DOMAIN)
    assert auto.fit(X[:60, :1]).best_params_["source_offset"] is None
    with pytest.raises(InvalidInputError, match="alpha"):
        auto.set_params(alpha=-1).fit(X, Y, DOMAIN)


@pytest.mark.parametrize("name", ["gamma1", "gamma2", "omega", "init"])
def test_auto_has_no_attribute_for_selected_parameter(fitted_auto, name):
    assert not hasattr(AutoITSSFPCM(), name)
    assert not hasattr(fitted_auto, name)


def test_get_weights_returns_chosen_weights(fitted_auto):
    weights = fitted_auto.get_weights()
    assert weights == ITSSFPCM(**fitted_auto.best_params_).get_weights()
    assert weights.gamma1 > 0
