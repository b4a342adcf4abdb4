"""The estimators' scikit-learn interface, edge cases and warnings."""

import numpy as np
import pandas as pd
import pytest
import sklearn
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.exceptions import ConvergenceWarning
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from itss import FCM, FPCM, ITSSFPCM, SSFPCM, TSSFPCM, stack_domains
from tests.fixtures.blobs import DOMAIN, MASKED_LABELS, MEANS, SOURCE, TARGET, TARGET_LABELS, X, Y


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("estimator_class", [FCM, FPCM, SSFPCM, TSSFPCM, ITSSFPCM])
def test_estimator_passes_sklearn_checks(estimator_class):
    results = check_estimator(estimator_class(), on_fail=None, on_skip=None)
    assert [result["check_name"] for result in results if result["status"] == "failed"] == []


def test_pipeline_scales_both_domains_and_routes_sample_domain():
    expected = ITSSFPCM().fit(StandardScaler().fit_transform(X), Y, DOMAIN)
    pipeline = make_pipeline(StandardScaler(), ITSSFPCM())
    pipeline.fit(X, Y, itssfpcm__sample_domain=DOMAIN)
    assert_allclose(pipeline[-1].cluster_centers_, expected.cluster_centers_)
    with sklearn.config_context(enable_metadata_routing=True):
        assert_array_equal(pipeline.fit_predict(X, Y, sample_domain=DOMAIN), expected.labels_)
        assert_allclose(pipeline[-1].cluster_centers_, expected.cluster_centers_)


@pytest.mark.parametrize(
    "params",
    [
        {},
        {"alpha": 0},
        {"beta": 1e100},
        {"omega": 1e-100},
        {"omega": 1e100},
        {"gamma2": 1e100},
        {"alpha": 0, "gamma1": 0, "gamma2": 0},
        {"representatives": "means"},
    ],
    ids=str,
)
def test_fit_recovers_classes_with_extreme_weights(params):
    model = ITSSFPCM(**params).fit(X, Y, DOMAIN)
    assert model.converged_
    assert_array_equal(model.labels_[:60], TARGET_LABELS)
    assert_allclose(model.typicalities_.sum(axis=0), 1)
    assert np.isfinite(model.objective_history_).all()


def test_fit_uses_limit_values_at_zero_distance():
    rows = np.array([[0.0, 0], [0, 0], [4, 1], [4, 1]])
    model = FPCM(2, init=rows[[0, 2]]).fit(rows)
    assert_allclose(model.cluster_centers_, rows[[0, 2]], atol=1e-12)
    assert_allclose(model.memberships_, [[1, 0], [1, 0], [0, 1], [0, 1]], atol=1e-12)
    assert_allclose(model.typicalities_, [[0.5, 0], [0.5, 0], [0, 0.5], [0, 0.5]], atol=1e-12)


def test_fit_keeps_center_of_empty_cluster():
    start = [[0.0, 0], [4, 1], [9, 9]]
    model = FCM(init=start).fit([[0.0, 0], [0, 0], [4, 1]])
    assert_allclose(model.cluster_centers_, start, atol=1e-12)


def test_random_init_avoids_duplicate_rows():
    rows = np.repeat(MEANS, [200, 2, 2], axis=0)
    start = FCM(init="random", n_init=1).fit(rows).center_history_[0]
    assert len(np.unique(start.round(9), axis=0)) == 3


def test_fit_ignores_constant_feature():
    model = ITSSFPCM().fit(np.c_[X, np.full(len(X), 0.1)], Y, DOMAIN)
    assert_allclose(model.memberships_, ITSSFPCM().fit(X, Y, DOMAIN).memberships_, atol=1e-9)


def test_fit_accepts_single_feature():
    assert_array_equal(ITSSFPCM().fit(X[:, 1:], Y, DOMAIN).labels_[:60], TARGET_LABELS)


def test_fit_keeps_precision_with_extreme_value():
    start = [*MEANS, [1e13, 0]]
    model = FCM(4, init=start, tol=0).fit(np.vstack([TARGET, [1e13, 0]]))
    assert_allclose(model.cluster_centers_[:3], FCM(init=MEANS, tol=0).fit(TARGET).cluster_centers_)


@pytest.mark.parametrize("unknown", [-1, None, np.nan, "-1"])
@pytest.mark.parametrize("container", [list, pd.Series])
def test_fit_accepts_string_labels(unknown, container):
    names = container([unknown if i < 0 else ["ant", "bee", "cat"][i] for i in MASKED_LABELS])
    model = ITSSFPCM().fit(*stack_domains(TARGET, SOURCE, names))
    assert list(model.classes_) == ["ant", "bee", "cat"]
    assert_array_equal(model.labels_[:60], TARGET_LABELS)


def test_itssfpcm_equals_fpcm_without_source():
    model = ITSSFPCM().fit(TARGET)
    assert model.representatives_ is None
    assert_array_equal(model.center_history_, FPCM(n_init=1).fit(TARGET).center_history_)


def test_fcm_excludes_source_rows():
    assert_allclose(FCM().fit(X, Y, DOMAIN).cluster_centers_, FCM().fit(TARGET).cluster_centers_)


def test_source_offset_shifts_source_and_representatives():
    moved = ITSSFPCM().fit(*stack_domains(TARGET, SOURCE + np.array([2, -1]), MASKED_LABELS))
    model = ITSSFPCM(source_offset=[2, -1]).fit(X, Y, DOMAIN)
    assert_allclose(model.representatives_, moved.representatives_)
    assert_allclose(model.memberships_, moved.memberships_)


def test_predict_matches_fit_on_target_rows():
    model = ITSSFPCM().fit(X, Y, DOMAIN)
    assert_allclose(model.predict_proba(TARGET), model.memberships_[:60])
    assert_array_equal(model.predict(TARGET), model.labels_[:60])


def test_fit_warns_on_max_iter_coincident_centers_and_extra_classes():
    with pytest.warns(ConvergenceWarning, match="Did not converge"):
        ITSSFPCM(init="random", max_iter=2).fit(X, Y, DOMAIN)
    with pytest.warns(ConvergenceWarning, match="coincide"):
        FCM(init=[[0, 0], [0, 0], [6, 0]]).fit(TARGET)
    with pytest.warns(UserWarning, match="3 classes"):
        assert len(ITSSFPCM(2).fit(X, Y, DOMAIN).cluster_centers_) == 3


def test_fcm_warns_when_y_alone_excludes_rows():
    with pytest.warns(UserWarning, match="2 other rows are the source"):
        FCM(2).fit([[0], [1], [10], [11]], [-1, -1, 1, 1])


def test_fcm_has_no_beta_attribute():
    model = FCM()
    assert not hasattr(model, "beta")
    assert not hasattr(model.fit(TARGET), "beta")
