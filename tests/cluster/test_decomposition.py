from itertools import pairwise

from numpy.testing import assert_allclose

from itss.cluster.decomposition import decompose_iteration


def test_center_update_terms_sum_to_center_displacement(fitted_experiment):
    run, model, _ = fitted_experiment
    for iteration, (before, after) in enumerate(pairwise(model.center_history_)):
        terms = decompose_iteration(run.result, iteration)
        displacements = [terms.decompose_center_update(i).sum(axis=0) for i in range(len(before))]
        assert_allclose(before + displacements, after, atol=1e-9)
