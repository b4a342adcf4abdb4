"""The rows that the player plots, and the frames of a run."""

from base64 import b64encode
from typing import NamedTuple

import numpy as np

from itss.cluster import equations as eq
from itss.cluster.arrays import FloatArray, IntArray
from itss.cluster.inputs import DistanceMetric
from itss.datasets.dataset import MAX_PLOTTED_POINTS, Dataset
from itss.datasets.label_masking import compute_label_thresholds
from itss.experiments.cache import cache_on_dataset
from itss.experiments.run import Run
from itss.player.schema import Frame, PackedPoints


class PlottedRows(NamedTuple):
    target: IntArray  # sorted by class, so that the matrix shows blocks
    source: IntArray  # in the order in which their labels are revealed
    source_ranks: IntArray  # each one's index in that order, among all source rows
    packed: PackedPoints

    def count_labeled(self, n_labeled: int) -> int:
        return int(np.searchsorted(self.source_ranks, n_labeled))


@cache_on_dataset
def select_plotted_rows(dataset: Dataset, seed: int) -> PlottedRows:
    target, ranks = dataset.sample_rows(MAX_PLOTTED_POINTS)
    classes = dataset.target_labels[target] % (len(dataset.class_names) + 2)  # negative labels last
    target = target[np.lexsort((dataset.target[target, 0], classes))]
    source = np.argsort(compute_label_thresholds(dataset.source_labels, seed), kind="stable")[ranks]
    rows = np.concatenate([target, len(dataset.target) + source])
    packed = PackedPoints(
        key=f"{dataset.fingerprint} {seed}",
        target_count=len(target),
        xy=_encode_array(dataset.points[rows], "<f8"),
        labels=_encode_array(dataset.labels[rows], "<i4"),
        row_numbers=_encode_array(dataset.row_numbers[rows], "<i4"),
    )
    return PlottedRows(target, source, ranks, packed)


def _encode_array(values: FloatArray | IntArray, dtype: str) -> str:
    return b64encode(values.astype(dtype).tobytes()).decode()


def build_frames(run: Run, plotted: PlottedRows, is_final_only: bool = False) -> list[Frame]:
    """Return a frame per iteration, or only the last one with its clusters sorted by class.

    Unlabeled clusters come in any order, and sorting keeps a trail through several runs one color.
    """
    result, inputs, dataset = run.result, run.result.inputs, run.dataset
    history = result.center_history[-1:] if is_final_only else result.center_history
    order = np.argsort(run.class_indices) if is_final_only else slice(None)
    metric, squared_scale = inputs.build_metric(history, result.weights), inputs.scaler.scale**2
    has_source = len(inputs.X) > len(dataset.target)
    pulled, r = inputs.scaler.inverse_transform(metric.c), metric.r[..., 0] * squared_scale
    unsampled_z = _sum_unsampled_normalizer(run, metric, plotted) / squared_scale
    return [
        Frame(
            v=history[i, order].tolist(),
            c=pulled[i, order].tolist(),
            r=r[i, order].tolist(),
            unsampled_z=unsampled_z[i, order].tolist(),
            x_hat=[] if inputs.representatives is None else inputs.representatives[order].tolist(),
            class_indices=run.class_indices[order].tolist(),
            alpha=float(result.weights.alpha),
            omega=float(result.weights.omega),
            zero_distance=eq.ZERO_DISTANCE * squared_scale,
            labeled_count=plotted.count_labeled(len(inputs.domains.labels)),
            source_offset=(inputs.X[-1] - dataset.points[-1]).tolist() if has_source else [0, 0],
        )
        for i in range(len(history))
    ]


def build_preview_frame(dataset: Dataset, plotted: PlottedRows) -> Frame:
    """Return a frame with no clusters, in which every source label is revealed."""
    return Frame(
        v=[],
        c=[],
        r=[],
        unsampled_z=[],
        x_hat=[],
        class_indices=[],
        alpha=1,
        omega=1,
        zero_distance=0,
        source_offset=[0, 0],
        labeled_count=plotted.count_labeled((dataset.source_labels >= 0).sum()),
    )


def _sum_unsampled_normalizer(run: Run, metric: DistanceMetric, plotted: PlottedRows) -> FloatArray:
    Z, dataset, inputs = np.zeros(metric.r.shape), run.dataset, run.result.inputs
    if len(plotted.target) + len(plotted.source) < len(dataset.points):
        is_plotted = np.isin(inputs.domains.labeled_indices, len(dataset.target) + plotted.source)
        target = np.delete(dataset.target, plotted.target, axis=0)
        for X, s in ((target, 1.0), (inputs.labeled_source[~is_plotted], run.result.weights.omega)):
            for _, D in metric.iterate_distances(X):
                Z += eq.compute_typicality_normalizer(1 / D, s)
    return Z[..., 0]
