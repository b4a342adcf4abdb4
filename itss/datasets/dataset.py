"""The record that holds any dataset, whether generated, uploaded or drawn."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import RandomState

from itss.cluster.arrays import FloatArray, IntArray, sample_indices
from itss.cluster.domains import NO_LABEL
from itss.formatting import quote_names

NOISE = -2  # the label of a row that belongs to no class
UNUSED = -1  # the point index of an excluded input row
MAX_CLUSTERS = 50
MAX_PLOTTED_POINTS = 20_000  # in the player, and in a drawing
MAX_COORDINATE = 1e120


@dataclass(frozen=True)
class Axis:
    """An axis of the plane. A fitted coordinate x is `origin + unit * x` in the user's units."""

    name: str
    origin: float = 0.0
    unit: float = 1.0


@dataclass(frozen=True, eq=False)
class InputRows:
    """Every row of the user's files in the original order, and its relation to the points."""

    table: pd.DataFrame
    point_indices: IntArray  # each row's index in `Dataset.points`, or UNUSED
    exclusion_reasons: dict[int, str]  # by row index in `table`


@dataclass(frozen=True, eq=False)
class Dataset:
    """Target and source points, in the coordinates that are fitted.

    A label is an index into `class_names`, or NO_LABEL, or NOISE. The source's classes come first
    in `class_names`, so that cluster i of a fit is class i.
    """

    name: str
    target: FloatArray  # (n_target, 2)
    target_labels: IntArray
    source: FloatArray  # (n_source, 2); may have no rows
    source_labels: IntArray
    class_names: tuple[str, ...]
    axes: tuple[Axis, Axis] = (Axis("x"), Axis("y"))
    true_centers: FloatArray | None = None  # of the target's classes, if it was generated
    input_rows: InputRows | None = None
    notes: tuple[str, ...] = ()  # plain-text sentences for the user
    sample_fractions: tuple[float, float] | None = None  # of target and source, if a subsample

    @cached_property
    def points(self) -> FloatArray:
        """The target rows, then the source rows."""
        return np.vstack([self.target, self.source])

    @cached_property
    def labels(self) -> IntArray:
        """The label of each of `points`."""
        return np.concatenate([self.target_labels, self.source_labels])

    @cached_property
    def row_numbers(self) -> IntArray:
        """The 1-based row of each of `points` in the user's table and in the result table."""
        if self.input_rows is None:
            return np.arange(1, len(self.points) + 1)
        return np.argsort(self.input_rows.point_indices)[-len(self.points) :] + 1

    @cached_property
    def n_source_classes(self) -> int:
        return int(self.source_labels.max(initial=NO_LABEL)) + 1

    @cached_property
    def has_target_labels(self) -> bool:
        return bool((self.target_labels >= 0).any())

    @cached_property
    def class_centers(self) -> FloatArray:
        """The generator's centers, or else the mean of each class of the target."""
        if self.true_centers is not None:
            return self.true_centers
        y = self.target_labels
        return np.array([self.target[y == label].mean(axis=0) for label in np.unique(y[y >= 0])])

    @cached_property
    def fingerprint(self) -> str:
        """A digest of everything that a run or its picture depends on."""
        digest = hashlib.sha256(repr((len(self.target), self.class_names, self.axes)).encode())
        digest.update(self.points.tobytes())
        digest.update(self.labels.tobytes())
        return digest.hexdigest()[:16]

    @cached_property
    def cache(self) -> dict[Any, Any]:
        """The storage of `cache_on_dataset`. `dataclasses.replace` does not copy it."""
        return {}

    def convert_to_user_units(self, points: FloatArray) -> FloatArray:
        return points * [axis.unit for axis in self.axes] + [axis.origin for axis in self.axes]

    def sample_rows(self, max_rows: int) -> tuple[IntArray, IntArray]:
        """Return indices into the target and into the source, `max_rows` at most in total."""
        rng, n_source = RandomState(0), len(self.source)
        # Each set gets half of the rows, and any that the other set does not need.
        target = sample_indices(len(self.target), max(max_rows - n_source, max_rows // 2), rng)
        return target, sample_indices(n_source, max_rows - len(target), rng)


def create_dataset(
    name: str,
    points: FloatArray,
    labels: IntArray,
    class_names: Sequence[str],
    n_target: int,
    axes: tuple[Axis, Axis],
) -> Dataset:
    """Build a Dataset from stacked points, keeping only the classes that occur, source first."""
    target, source = labels[:n_target], labels[n_target:]
    source_classes = np.unique(source[source >= 0])
    new_classes = np.setdiff1d(target[target >= 0], source_classes)
    order = np.concatenate([source_classes, new_classes])
    new_indices = np.zeros(len(class_names), dtype=np.intp)
    new_indices[order] = np.arange(len(order))
    y = labels.copy()
    y[labels >= 0] = new_indices[labels[labels >= 0]]
    notes = []
    if len(source) and not len(source_classes):
        notes.append("No source row has a label, so the source cannot name or guide the clusters.")
    elif len(source) and len(new_classes):
        notes.append(
            f"The target has {'a class' if len(new_classes) == 1 else 'classes'} that the source "
            f"lacks: {quote_names([class_names[i] for i in new_classes])}."
        )
    sets = points[:n_target], y[:n_target], points[n_target:], y[n_target:]
    return Dataset(name, *sets, tuple(class_names[i] for i in order), axes, notes=tuple(notes))
