import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from itss import ITSSFPCM, stack_domains
from tests.fixtures.blobs import DOMAIN, MEANS, SOURCE, TARGET, TARGET_LABELS, X, Y, make_blobs


def test_representatives_are_robust_to_imbalance_and_outliers():
    source, y_true = make_blobs([600, 30, 30], 2)
    source = np.vstack([source, np.random.default_rng(3).uniform(-30, 30, (40, 2))])
    labels = np.append(np.where(np.arange(660) % 15 == 0, y_true, -1), np.full(40, -1))
    model = ITSSFPCM().fit(*stack_domains(TARGET, source, labels))
    assert np.abs(model.representatives_ - MEANS).max() < 0.5


def test_representatives_include_class_without_labels():
    model = ITSSFPCM().fit(X, np.where(Y == 1, -1, Y), DOMAIN)
    assert list(model.classes_) == [0, 2, -1]
    assert_array_equal(
        model.classes_[model.labels_[:60]], np.where(TARGET_LABELS == 1, -1, TARGET_LABELS)
    )


def test_representatives_are_estimated_from_unlabeled_source():
    model = ITSSFPCM().fit(*stack_domains(TARGET, SOURCE))
    assert_allclose(np.sort(model.representatives_, axis=0), np.sort(MEANS, axis=0), atol=0.4)
    assert not model.typicalities_[60:].any()
