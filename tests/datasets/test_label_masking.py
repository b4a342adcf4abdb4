from itertools import pairwise

import numpy as np

from itss.cluster.domains import NO_LABEL
from itss.datasets.label_masking import mask_labels


def test_mask_labels_is_stratified_and_nested():
    labels = np.repeat([0, 1, 2], [200, 40, 3])
    masks = [mask_labels(labels, ratio, 3) != NO_LABEL for ratio in (0, 0.001, 0.05, 0.5, 1)]
    counts = [np.bincount(labels[rows], minlength=3).tolist() for rows in masks]
    assert counts == [[0, 0, 0], [1, 1, 1], [10, 2, 1], [100, 20, 2], [200, 40, 3]]
    assert all((more >= fewer).all() for fewer, more in pairwise(masks))
