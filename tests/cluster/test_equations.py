"""The equations against a reference implementation, published values and their invariants."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_iris

from itss import FCM, FPCM, ITSSFPCM, SSFPCM, TSSFPCM, stack_domains
from itss.cluster import arrays
from tests.fixtures.reference_implementation import fit_reference

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def make_random_case(seed, n_target=25):
    rng = np.random.default_rng(seed)
    n_clusters, n_features = int(rng.integers(2, 5)), int(rng.integers(1, 5))
    x_hat = rng.normal(size=(n_clusters, n_features)) * 3
    labels = np.arange(10) % n_clusters
    source = x_hat[labels] + rng.normal(size=(10, n_features))
    target = x_hat[np.arange(n_target) % n_clusters] + rng.normal(size=(n_target, n_features))
    names = ["alpha", "beta", "omega", "gamma1", "gamma2"]
    weights = dict(zip(names, 10 ** rng.uniform(-2, 2, 5), strict=True))
    for name in [[], ["alpha"], ["beta"], ["gamma1", "gamma2"]][seed % 4]:
        weights[name] = 0.0
    start = target[:n_clusters] + (seed % 3 > 0) * rng.normal(size=x_hat.shape)
    return target, source, labels, x_hat, start, weights


def fit_case(target, source, labels, x_hat, start, weights, n_iter=8):
    model = ITSSFPCM(len(start), representatives=x_hat, init=start, max_iter=n_iter, tol=0)
    return model.set_params(**weights).fit(*stack_domains(target, source, labels))


def assert_matches_reference(case, n_iter):
    model = fit_case(*case, n_iter)
    centers, objectives, u, t = fit_reference(*case[:-1], **case[-1], n_iter=n_iter)
    assert_allclose(model.center_history_, centers, rtol=0, atol=1e-9)
    assert_allclose(model.objective_history_, objectives, rtol=1e-9)
    assert_allclose(model.memberships_, u, rtol=0, atol=1e-9)
    assert_allclose(model.typicalities_, t, rtol=0, atol=1e-9)


@pytest.mark.parametrize("seed", range(36))
def test_fit_matches_reference_implementation(seed):
    assert_matches_reference(make_random_case(seed), n_iter=8)


def test_fit_matches_reference_across_row_blocks(monkeypatch):
    monkeypatch.setattr(arrays, "BLOCK_SIZE", 1)
    assert_matches_reference(make_random_case(4, n_target=1100), n_iter=2)


# Converged values from the R packages ppclust 1.1.0.1 and fussclust. X12 is from Pal, Pal, Keller
# and Bezdek (2005).
IRIS_START = [[5.01, 3.41, 1.41, 0.31], [5.81, 2.71, 4.31, 1.41], [6.71, 3.01, 5.61, 2.11]]
X12 = [[-5, 0], [-3.34, 1.67], [-3.34, 0], [-3.34, -1.67], [-1.67, 0], [1.67, 0]]
X12 += [[3.34, 1.67], [3.34, 0], [3.34, -1.67], [5, 0], [0, 0], [0, 10]]


@pytest.mark.parametrize(
    ("estimator_class", "centers", "objective"),
    [
        (
            FCM,
            [
                [5.003966, 3.4140889, 1.4828155, 0.2535463],
                [5.8889324, 2.7610694, 4.3639516, 1.397315],
                [6.7750112, 3.0523823, 5.6467818, 2.0535467],
            ],
            60.5057106,
        ),
        (
            FPCM,
            [
                [5.0039834, 3.4140501, 1.4828514, 0.2533794],
                [5.8888728, 2.7611291, 4.363902, 1.3972651],
                [6.7749188, 3.0523549, 5.6464833, 2.0536317],
            ],
            60.5164732,
        ),
    ],
)
def test_fit_matches_published_iris_values(estimator_class, centers, objective):
    model = estimator_class(init=IRIS_START, tol=0).fit(load_iris().data)
    assert_allclose(model.cluster_centers_, centers, atol=1e-6)
    assert model.objective_history_[-1] == pytest.approx(objective, abs=1e-6)


@pytest.mark.parametrize(
    ("estimator_class", "x", "y", "objective"),
    [(FCM, 2.9853712, 0.5435277, 78.2072064), (FPCM, 3.0116322, 0.5064445, 78.6593928)],
)
def test_fit_matches_published_x12_values(estimator_class, x, y, objective):
    model = estimator_class(2, init=[[-3, 0.1], [3, 0.1]], tol=0).fit(X12)
    assert_allclose(model.cluster_centers_, [[-x, y], [x, y]], atol=1e-6)
    assert model.objective_history_[-1] == pytest.approx(objective, abs=1e-6)


def test_ssfpcm_matches_published_iris_values():
    X, y = load_iris(return_X_y=True)
    y[np.arange(150) % 50 >= 5] = -1
    model = SSFPCM(beta=0, init=IRIS_START, tol=0).fit(X, y)
    assert_allclose(
        model.cluster_centers_,
        [
            [5.0033378, 3.4130116, 1.4833344, 0.2537352],
            [5.9272215, 2.7742593, 4.37886, 1.3997875],
            [6.7542593, 3.0469785, 5.6543358, 2.0624809],
        ],
        atol=1e-6,
    )


def test_iteration_matches_general_purpose_minimizer():
    weights = {"alpha": 2, "beta": 3, "omega": 0.5, "gamma1": 0.25, "gamma2": 1.5}
    model = fit_case(
        [[1.0, 0.0], [3.0, 0.0], [2.0, 2.0], [5.0, 1.0]],
        [[0.0, 1.0], [4.0, 2.0]],
        [0, 1],
        [[0.0, 0.0], [4.0, 1.0]],
        [[1.0, 1.0], [3.0, 1.0]],
        weights,
        n_iter=1,
    )
    assert_allclose(
        model.cluster_centers_,
        [[0.4020734993, 0.2844496653], [3.8001799669, 1.0153103097]],
        atol=1e-9,
    )
    assert model.objective_history_[0] == pytest.approx(23.7136982381, abs=1e-9)


@pytest.mark.parametrize("seed", range(40, 60))
def test_fit_never_increases_objective_and_satisfies_constraints(seed):
    model = fit_case(*make_random_case(seed), n_iter=40)
    J = model.objective_history_
    assert (np.diff(J) <= 1e-10 * J[0]).all()
    assert_allclose(model.memberships_.sum(axis=1), 1)
    assert_allclose(model.typicalities_.sum(axis=0), 1)
    assert model.memberships_.min() >= 0
    assert model.typicalities_.min() >= 0


def make_partially_labeled_rows(seed):
    rng = np.random.default_rng(seed)
    y_true = np.arange(240) % 3
    X = np.array([[3, 0], [-2, 2], [-2, -3]])[y_true] + rng.normal(size=(240, 2))
    domain = np.repeat([-1, 1], [60, 180])
    return X, np.where(np.arange(240) >= 228, y_true, -1), domain


@pytest.mark.parametrize("seed", range(5))
def test_fit_is_invariant_to_row_order(seed):
    X, y, domain = make_partially_labeled_rows(seed)
    order = np.random.default_rng(seed).permutation(len(X))
    model, shuffled = (
        ITSSFPCM().fit(X, y, domain),
        ITSSFPCM().fit(X[order], y[order], domain[order]),
    )
    assert_allclose(shuffled.cluster_centers_, model.cluster_centers_, atol=1e-9)
    assert_allclose(shuffled.memberships_, model.memberships_[order], atol=1e-9)
    assert_allclose(shuffled.typicalities_, model.typicalities_[order], atol=1e-9)


@pytest.mark.parametrize("estimator_class", [FCM, FPCM, SSFPCM, TSSFPCM, ITSSFPCM])
@pytest.mark.parametrize(("unit", "origin"), [(1e-12, 0), (1e100, 0), (1, 1e9), (7, -3)])
def test_fit_is_invariant_to_scale_and_origin(estimator_class, unit, origin):
    X, y, domain = make_partially_labeled_rows(0)
    model, other = (
        estimator_class().fit(X, y, domain),
        estimator_class().fit(X * unit + origin, y, domain),
    )
    assert other.n_iter_ == model.n_iter_
    assert_allclose((other.cluster_centers_ - origin) / unit, model.cluster_centers_, atol=1e-6)
    assert_allclose(other.memberships_, model.memberships_, atol=1e-6)
    assert_allclose(other.objective_history_ / unit**2, model.objective_history_, rtol=1e-6)


@pytest.mark.parametrize("estimator_class", [FCM, FPCM, SSFPCM, TSSFPCM, ITSSFPCM])
def test_fit_ignores_target_labels(estimator_class):
    X, y, domain = make_partially_labeled_rows(1)
    leaked = np.where(domain < 0, np.arange(len(y)) % 7, y)
    model, other = estimator_class().fit(X, y, domain), estimator_class().fit(X, leaked, domain)
    assert_array_equal(other.center_history_, model.center_history_)
    assert_array_equal(other.classes_, model.classes_)


def test_partition_depends_only_on_gamma_product():
    fits = [
        ITSSFPCM(gamma1=gamma1, gamma2=gamma2, max_iter=10, tol=0).fit(
            *make_partially_labeled_rows(2)
        )
        for gamma1, gamma2 in [(3, 0), (0, 3), (1, 1)]
    ]
    for other in fits[1:]:
        assert_allclose(other.memberships_, fits[0].memberships_, atol=1e-9)
        assert_allclose(other.typicalities_, fits[0].typicalities_, atol=1e-9)
        assert np.abs(other.cluster_centers_ - fits[0].cluster_centers_).max() > 0.01
