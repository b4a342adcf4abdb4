"""The samples match their descriptions and their README."""

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from itss import FCM, ITSSFPCM, stack_domains
from itss.datasets.samples import SAMPLES, load_sample

EXPECTED_CONTENTS = {
    "penguins_years": (15, 109, ["bill_length_mm", "bill_depth_mm"]),
    "penguins_sexes": (165, 168, ["bill_length_mm", "flipper_length_mm"]),
    "iris": (45, 105, ["petal length (cm)", "petal width (cm)"]),
    "wine": (54, 124, ["alcohol", "flavanoids"]),
}


@pytest.mark.parametrize("key", SAMPLES)
def test_load_sample_returns_all_rows_and_expected_axes(key):
    dataset = load_sample(key)
    assert (
        len(dataset.target),
        len(dataset.source),
        [axis.name for axis in dataset.axes],
    ) == EXPECTED_CONTENTS[key]
    assert dataset.n_source_classes == len(dataset.class_names) == 3
    assert (dataset.labels >= 0).all()
    assert dataset.notes == ()


@pytest.mark.parametrize(("key", "sign"), [("penguins_years", 1), ("penguins_sexes", -1)])
def test_penguin_transfer_is_positive_across_years_and_negative_across_sexes(key, sign):
    dataset = load_sample(key)
    X, y, domain = stack_domains(dataset.target, dataset.source, dataset.source_labels)
    transfer = ITSSFPCM(n_clusters=3).fit(X, y, sample_domain=domain).predict(dataset.target)
    baseline = FCM(n_clusters=3, random_state=0).fit(dataset.target).labels_
    scores = [
        adjusted_rand_score(dataset.target_labels, clusters) for clusters in (transfer, baseline)
    ]
    assert np.sign(scores[0] - scores[1]) == sign
