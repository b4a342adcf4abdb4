"""Points painted by hand. Each edit returns a new Drawing that holds the undo history."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from string import ascii_uppercase
from typing import Self

import numpy as np
from scipy.spatial import KDTree

from itss.cluster.arrays import BoolArray, FloatArray, IntArray
from itss.datasets.dataset import MAX_PLOTTED_POINTS, Axis, Dataset, create_dataset
from itss.exceptions import InvalidInputError

MAX_UNDO_STEPS = 50
DEFAULT_CLASS_NAMES = tuple(ascii_uppercase[:8])


@dataclass(frozen=True, eq=False)
class Drawing:
    points: FloatArray = field(default_factory=lambda: np.empty((0, 2)))
    labels: IntArray = field(default_factory=lambda: np.empty(0, dtype=np.intp))
    is_source: BoolArray = field(default_factory=lambda: np.empty(0, dtype=bool))
    class_names: tuple[str, ...] = DEFAULT_CLASS_NAMES  # those that can be painted
    axes: tuple[Axis, Axis] = (Axis("x"), Axis("y"))
    bounds: FloatArray = field(default_factory=lambda: np.array([[-6.0, -4.0], [6.0, 4.0]]))
    history: tuple["Drawing", ...] = ()

    @classmethod
    def from_dataset(
        cls, dataset: Dataset, class_names: tuple[str, ...] = DEFAULT_CLASS_NAMES
    ) -> Self:
        """`class_names` can be painted if they include the dataset's. Otherwise its own can."""
        points, labels, names = dataset.points, dataset.labels.copy(), dataset.class_names
        if len(points) > MAX_PLOTTED_POINTS:
            raise InvalidInputError(
                f"The data has {len(points):,} rows, and a drawing holds {MAX_PLOTTED_POINTS:,}. "
                "Start from nothing, or choose smaller data."
            )
        if set(names) <= set(class_names):
            names = class_names
        new_indices = np.array([names.index(name) for name in dataset.class_names], dtype=np.intp)
        labels[labels >= 0] = new_indices[labels[labels >= 0]]
        low, high = points.min(axis=0), points.max(axis=0)
        margin = (high - low).max() / 20 or 1.0
        is_source = np.arange(len(labels)) >= len(dataset.target)
        bounds = np.array([low - margin, high + margin])
        return cls(points, labels, is_source, names, dataset.axes, bounds)

    @property
    def extent(self) -> float:
        """The longer side of `bounds`, to which brush sizes are relative."""
        return float(np.ptp(self.bounds, axis=0).max())

    @cached_property
    def dataset(self) -> Dataset:
        order, n_target = np.argsort(self.is_source, kind="stable"), int((~self.is_source).sum())
        rows = self.points[order], self.labels[order]
        return create_dataset("Your drawing", *rows, self.class_names, n_target, self.axes)

    def paint_stroke(self, stroke: FloatArray, label: int, is_source: bool) -> "Drawing":
        if len(self.points) + len(stroke) > MAX_PLOTTED_POINTS:
            message = f"A drawing holds {MAX_PLOTTED_POINTS:,} points. Erase some to paint more."
            raise InvalidInputError(message)
        return self.push_edit(
            replace(
                self,
                points=np.vstack([self.points, stroke]),
                labels=np.append(self.labels, np.full(len(stroke), label)),
                is_source=np.append(self.is_source, np.full(len(stroke), is_source)),
            )
        )

    def erase_stroke(self, stroke: FloatArray, radius: float, is_source: bool) -> "Drawing":
        """Remove the points of one set, source or target, within `radius` of the stroke."""
        keep = (KDTree(stroke).query(self.points)[0] > radius) | (self.is_source != is_source)
        if keep.all():
            return self  # an undo step always changes something
        points, labels, sets = self.points[keep], self.labels[keep], self.is_source[keep]
        return self.push_edit(replace(self, points=points, labels=labels, is_source=sets))

    def push_edit(self, edited: "Drawing") -> "Drawing":
        """Return `edited` with this drawing appended to the undo history."""
        return replace(edited, history=(*self.history, replace(self, history=()))[-MAX_UNDO_STEPS:])

    def undo_edit(self) -> "Drawing":
        return replace(self.history[-1], history=self.history[:-1]) if self.history else self
