import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score

from itss.metrics import compute_batch_scores


@pytest.mark.parametrize("seed", range(5))
def test_batch_scores_match_sklearn(seed):
    rng = np.random.default_rng(seed)
    y_true, clusters = rng.integers(-2, 4, 50), rng.integers(0, seed + 1, (3, 50))
    scores, is_scored = compute_batch_scores(y_true, clusters), y_true >= 0
    for name, compute_score in (
        ("ari", adjusted_rand_score),
        ("nmi", normalized_mutual_info_score),
    ):
        expected = [compute_score(y_true[is_scored], row[is_scored]) for row in clusters]
        assert_allclose(scores[name], expected, atol=1e-12)


def test_accuracy_uses_best_matching_and_skips_noise():
    y_true, clusters = np.array([0, 0, 0, 1, 1, -2]), np.array([1, 1, 0, 0, 0, 1])
    assert compute_batch_scores(y_true, clusters)["accuracy"] == [0.8]
