import numpy as np
import pytest
from numpy.testing import assert_allclose

from itss import ITSSFPCM
from itss.cluster.equations import Weights
from itss.model_selection.auto.estimator import TRANSFER_STRENGTHS
from itss.model_selection.auto.scoring import CandidateScorer, compute_held_out_likelihood
from tests.fixtures.datasets import make_scenario_rows


def test_scorer_does_not_treat_large_class_as_outliers():
    for seed in range(3):
        rows, y_true = make_scenario_rows("lopsided", seed, classes=6, radius=4, turn=16)
        scorer = CandidateScorer(ITSSFPCM(6).prepare_inputs(*rows), np.random.RandomState(0))
        assert scorer.fitted.responsibilities[scorer.best_index].sum() > 0.9 * len(y_true)


@pytest.mark.parametrize(("name", "expected"), [("clump", "full"), ("rotated", "none")])
def test_held_out_likelihood_prefers_transfer_only_when_beneficial(name, expected):
    inputs, names = ITSSFPCM().prepare_inputs(*make_scenario_rows(name)[0]), ["none", "full"]
    table = [Weights(**TRANSFER_STRENGTHS[each]) for each in names]
    likelihoods = compute_held_out_likelihood(inputs, table)
    assert names[likelihoods.argmax()] == expected
    assert_allclose(compute_held_out_likelihood(inputs, table[1:]), likelihoods[1:])


def test_held_out_likelihood_is_nan_for_single_target_row():
    (X, y, domain), y_true = make_scenario_rows("noisy")
    indices = slice(len(y_true) - 1, None)
    inputs = ITSSFPCM().prepare_inputs(X[indices], y[indices], domain[indices])
    assert np.isnan(compute_held_out_likelihood(inputs, [Weights()])).all()
