"""The label ratio: which of the source's labels a fit may use."""

import numpy as np

from itss.cluster.arrays import FloatArray, IntArray
from itss.cluster.domains import NO_LABEL
from itss.datasets.synthetic import RandomStream


def compute_label_thresholds(labels: IntArray, seed: int) -> FloatArray:
    """Return, for each source row, the label ratio above which its label is revealed.

    Each class's rows are evenly spaced from 0, in random order. So the revealed labels are
    stratified, include every class at any ratio above 0, and are nested as the ratio increases.
    """
    thresholds = np.full(len(labels), np.inf)
    shuffled = RandomStream.LABEL_MASK.create_rng(seed).permutation(np.flatnonzero(labels >= 0))
    for label in np.unique(labels[shuffled]):
        rows = shuffled[labels[shuffled] == label]
        # The ratio is a fraction of all source rows, labeled or not.
        thresholds[rows] = np.arange(len(rows)) * len(shuffled) / (len(rows) * len(labels))
    return thresholds


def mask_labels(labels: IntArray, label_ratio: float, seed: int) -> IntArray:
    """Return the labels, with NO_LABEL where they are hidden."""
    return np.where(compute_label_thresholds(labels, seed) < label_ratio, labels, NO_LABEL)
