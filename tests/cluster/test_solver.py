from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from itss import FCM, ITSSFPCM
from itss.cluster.equations import Weights
from itss.cluster.initialization import draw_starts
from itss.cluster.solver import fit_batch
from tests.fixtures.blobs import DOMAIN, TARGET, X, Y

WEIGHT_TABLE = [
    Weights(),
    Weights(2, 300, 0.1, 0, 3),
    Weights(0, 1, 10, 1, 0),
    Weights(1, 1, 1, 5, 5),
]
# FCM stays in a local minimum from the second start: two centers share the leftmost pair of rows.
ROWS = np.array([[0.0], [1], [100], [101], [120], [121]])
GLOBAL_START, LOCAL_START = np.array([[[0.0], [100], [120]], [[0], [1], [110]]])


def assert_results_equal(result, expected):
    assert (result.weights, result.n_iter, result.converged) == (
        expected.weights,
        expected.n_iter,
        expected.converged,
    )
    assert_allclose(result.center_history, expected.center_history, rtol=0, atol=1e-9)
    assert_allclose(result.objective_history, expected.objective_history, rtol=1e-9)


@pytest.mark.parametrize("n_init", [1, 3])
@pytest.mark.parametrize("max_iter", [4, 300])
def test_fit_batch_equals_single_fits(n_init, max_iter):
    inputs = ITSSFPCM(max_iter=max_iter).prepare_inputs(X, Y, DOMAIN)
    inputs = replace(inputs, starts=draw_starts("random", TARGET, 3, n_init, 0))
    results = fit_batch(inputs, WEIGHT_TABLE)
    assert len({(result.n_iter, result.converged) for result in results}) > 1
    for result, weights in zip(results, WEIGHT_TABLE, strict=True):
        assert_results_equal(result, fit_batch(inputs, [weights])[0])


@pytest.mark.parametrize("best_index", range(3))
def test_fit_batch_keeps_start_with_lowest_objective(best_index):
    [best], [local] = (
        fit_batch(FCM(init=start).prepare_inputs(ROWS), [Weights()])
        for start in (GLOBAL_START, LOCAL_START)
    )
    assert local.objective_history[-1] > 10 * best.objective_history[-1]
    starts = np.array([GLOBAL_START if i == best_index else LOCAL_START for i in range(3)])
    for result in fit_batch(replace(best.inputs, starts=starts), [Weights(), Weights()]):
        assert_results_equal(result, best)


def test_fit_batch_uses_separate_starts_for_each_fit():
    inputs = ITSSFPCM().prepare_inputs(X, Y, DOMAIN)
    starts = np.array(
        [draw_starts("random", TARGET, 3, 2, seed) for seed in range(len(WEIGHT_TABLE))]
    )
    results = fit_batch(inputs, WEIGHT_TABLE, starts)
    for result, weights, fit_starts in zip(results, WEIGHT_TABLE, starts, strict=True):
        assert_results_equal(result, fit_batch(replace(inputs, starts=fit_starts), [weights])[0])
