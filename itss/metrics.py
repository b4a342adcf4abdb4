"""Clustering scores for one fit or a batch. Rows with a negative `y_true` are not scored."""

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.special import entr

from itss.cluster.arrays import FloatArray, IntArray


def _build_contingency(y_true: IntArray, clusters: IntArray) -> FloatArray:
    """Return row counts with shape (n_fits, n_clusters, n_classes)."""
    is_scored = y_true >= 0
    clusters, y_true = np.atleast_2d(clusters)[:, is_scored], y_true[is_scored]
    shape = (len(clusters), int(clusters.max(initial=0)) + 1, int(y_true.max(initial=0)) + 1)
    cells = (np.arange(shape[0])[:, None] * shape[1] + clusters) * shape[2] + y_true
    return np.bincount(cells.ravel(), minlength=np.prod(shape)).reshape(shape).astype(float)


def compute_batch_scores(y_true: IntArray, clusters: IntArray) -> dict[str, FloatArray]:
    """Return accuracy under the best matching, and ARI and NMI as scikit-learn defines them."""
    counts = _build_contingency(y_true, clusters)
    n = counts[0].sum()
    margins = counts.reshape(len(counts), -1), counts.sum(axis=2), counts.sum(axis=1)
    matched = [table[linear_sum_assignment(table, maximize=True)].sum() for table in counts]

    joint_pairs, cluster_pairs, class_pairs = ((m * (m - 1)).sum(axis=1) for m in margins)
    expected = cluster_pairs * class_pairs / max(n * (n - 1), 1)
    ari = _normalize_score(joint_pairs - expected, (cluster_pairs + class_pairs) / 2 - expected)
    joint_entropy, cluster_entropy, class_entropy = (entr(m / n).sum(axis=1) for m in margins)
    entropy_sum = cluster_entropy + class_entropy
    nmi = _normalize_score(entropy_sum - joint_entropy, entropy_sum / 2).clip(0, 1)
    return {"accuracy": np.array(matched) / n, "ari": ari, "nmi": nmi}


def _normalize_score(score: FloatArray, maximum: FloatArray) -> FloatArray:
    # The maximum is 0 only when both partitions are the same trivial one.
    return np.divide(score, maximum, out=np.ones_like(score), where=maximum > 1e-12)


def compute_accuracy(y_true: IntArray, clusters: IntArray) -> float:
    """Return the fraction of rows that are correct under the best cluster-to-class matching."""
    return float(compute_batch_scores(y_true, clusters)["accuracy"][0])


def match_classes(y_true: IntArray, clusters: IntArray, n_clusters: int, n_fixed: int) -> IntArray:
    """Return a distinct class index for each cluster. The first `n_fixed` keep their own index."""
    counts = _build_contingency(y_true, clusters)[0]
    table = np.zeros((n_clusters, max(n_clusters, counts.shape[1])))
    table[: counts.shape[0], : counts.shape[1]] = counts
    # Less than one row in total: on a tie, a cluster keeps its own index.
    table += np.eye(*table.shape) / (2 * n_clusters)
    table[range(n_fixed), range(n_fixed)] += len(y_true) + 1
    return linear_sum_assignment(table, maximize=True)[1]


def compute_center_distance(centers: FloatArray, reference: FloatArray) -> FloatArray:
    """Return each fit's mean distance from its centers to the best-matching `reference` points."""
    distances = np.linalg.norm(centers[:, :, None] - reference, axis=-1)
    return np.array([table[linear_sum_assignment(table)].mean() for table in distances])


def compute_partition_coefficient(u: FloatArray) -> float:
    """Return 1 for crisp memberships and 1 / n_clusters for uniform ones, from u by cluster."""
    return float((u**2).sum() / u.shape[1])


def compute_xie_beni(u: FloatArray, squared_distances: FloatArray, centers: FloatArray) -> float:
    """Return the within-cluster scatter over the smallest squared distance between centers."""
    separations = ((centers[:, None] - centers) ** 2).sum(axis=-1)[np.triu_indices(len(centers), 1)]
    if not separations.size or not separations.min():
        return np.nan
    return float((u**2 * squared_distances).sum() / (u.shape[1] * separations.min()))
