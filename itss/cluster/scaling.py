"""Centered and scaled coordinates, in which squares neither overflow nor lose precision."""

import math
from typing import NamedTuple, Self

import numpy as np

from itss.cluster.arrays import FloatArray


class Scaler(NamedTuple):
    origin: FloatArray
    scale: float

    @classmethod
    def from_points(cls, *point_sets: FloatArray) -> Self:
        """Return a scaler that maps the points to within about 1 of the origin."""
        sample = np.concatenate([points[:: len(points) // 256 + 1] for points in point_sets])
        # The median is robust to an extreme value.
        origin = np.sort(sample, axis=0)[len(sample) // 2]
        radius = float(np.abs(sample - origin).max() or np.abs(origin).max())
        # Division by a power of two is exact.
        return cls(origin, math.ldexp(1, math.frexp(radius)[1]))

    def transform(self, points: FloatArray) -> FloatArray:
        # Column-major order suits `augment_features`, and NumPy is slow along short rows.
        scaled = np.subtract(points, self.origin, order="F" if points.ndim == 2 else "C")
        scaled /= self.scale
        return scaled

    def inverse_transform(self, points: FloatArray) -> FloatArray:
        return points * self.scale + self.origin
