"""A fit on a dataset: its scores against the true classes, and the names of its clusters."""

from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase

import numpy as np

from itss.cluster.arrays import BoolArray, FloatArray, IntArray
from itss.cluster.solver import FitResult
from itss.datasets.dataset import Dataset
from itss.metrics import compute_batch_scores, compute_center_distance, match_classes


@dataclass(frozen=True, eq=False)
class Run:
    dataset: Dataset
    result: FitResult

    @cached_property
    def scores(self) -> dict[str, float]:
        """Empty if the target has no labels."""
        result = self.result
        scores = compute_target_scores(self.dataset, result.centers[None], result.target_clusters)
        return {name: float(values[0]) for name, values in scores.items()}

    @property
    def n_labeled_clusters(self) -> int:
        """The number of clusters whose class is fixed by a revealed label."""
        return self.dataset.n_source_classes if len(self.result.inputs.domains.labels) else 0

    @property
    def uses_transfer(self) -> bool:
        """Whether a labeled source row or x̂ is in the objective."""
        inputs, weights = self.result.inputs, self.result.weights
        is_pulled = inputs.representatives is not None and bool(weights.gamma1 or weights.gamma2)
        return is_pulled or len(inputs.domains.labels) > 0

    @property
    def starts_at_representatives(self) -> bool:
        x_hat = self.result.inputs.representatives
        return x_hat is not None and np.array_equal(self.result.inputs.starts[0], x_hat)

    @cached_property
    def class_indices(self) -> IntArray:
        """The class index of each cluster, for display only: it may depend on hidden labels.

        Revealed labels name their clusters, and the other clusters take their best matching.
        Colors, letters, rings and every "% right" follow this one assignment.
        """
        dataset, result = self.dataset, self.result
        if dataset.has_target_labels:
            labels, clusters = dataset.target_labels, result.target_clusters
        else:
            labels, clusters = dataset.source_labels, result.metric.assign_clusters(dataset.source)
        return match_classes(labels, clusters, len(result.centers), self.n_labeled_clusters)

    @cached_property
    def is_mistake(self) -> BoolArray:
        """For each target row, whether it has a class and its cluster has another name."""
        y_true = self.dataset.target_labels
        return (y_true >= 0) & (self.class_indices[self.result.target_clusters] != y_true)

    @cached_property
    def n_scored(self) -> int:
        return int((self.dataset.target_labels >= 0).sum())

    @cached_property
    def n_correct(self) -> int:
        return self.n_scored - int(self.is_mistake.sum())

    @property
    def n_correct_if_renamed(self) -> int:
        """`n_correct` under the best matching, which `scores["accuracy"]` uses."""
        return round(self.scores["accuracy"] * self.n_scored)

    @property
    def has_wrong_names(self) -> bool:
        return bool(self.scores) and self.n_correct < self.n_correct_if_renamed

    @property
    def accuracy_by_name(self) -> float:
        """The fraction of target rows whose cluster has the name of their class."""
        return self.n_correct / self.n_scored

    def format_accuracy(self) -> str:
        """Return "8% right (92% if renamed)" or "92% right", for a title above the player."""
        text = f"{format_share(self.accuracy_by_name)} right"
        renamed = format_share(self.scores["accuracy"])
        return f"{text} ({renamed} if renamed)" if self.has_wrong_names else text

    def get_cluster_names(self) -> tuple[list[str], list[str]]:
        """Return each cluster's letter and name, as the player shows them."""
        classes = list_class_names(self.dataset, len(self.result.centers))
        pairs = [classes[index] for index in self.class_indices]
        return [format_letter(index) for index, _ in pairs], [name for _, name in pairs]


def compute_target_scores(
    dataset: Dataset, centers: FloatArray, clusters: IntArray
) -> dict[str, FloatArray]:
    """Return the scores of a batch of fits that need target labels, if there are any."""
    if not dataset.has_target_labels:
        return {}
    convert = dataset.convert_to_user_units
    error = compute_center_distance(convert(centers), convert(dataset.class_centers))
    return compute_batch_scores(dataset.target_labels, clusters) | {"centre_error": error}


def format_share(share: float) -> str:
    """Format as a whole percentage, which is 0% or 100% only if it is exactly that."""
    text = f"{share:.0%}"
    return {"0%": "under 1%", "100%": "over 99%"}.get(text, text) if 0 < share < 1 else text


def format_letter(index: int) -> str:
    """Return A, B, … Z, AA, AB, …"""
    return (format_letter(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]


def list_class_names(dataset: Dataset, n_clusters: int) -> list[tuple[int, str]]:
    """Return a letter index and a name for each class, then for each additional cluster."""
    names = dataset.class_names
    indices = list(range(len(names)))
    if set(names) <= set(ascii_uppercase):  # class B keeps the letter B, even if there is no A
        indices = [ascii_uppercase.index(name) for name in names]
    unused = [i for i in range(n_clusters) if i not in indices][: max(n_clusters - len(names), 0)]
    additional = [(index, f"Cluster {format_letter(index)}") for index in unused]
    return [*zip(indices, names, strict=True), *additional]
