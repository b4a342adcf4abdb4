"""The inputs of a fit, and the distance of eq. 21 on them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from itss.cluster import equations as eq
from itss.cluster.arrays import FloatArray, IntArray, iterate_row_blocks
from itss.cluster.domains import Domains
from itss.cluster.equations import Weights
from itss.cluster.scaling import Scaler


class DistanceMetric(NamedTuple):
    """The c and r of `eq.compute_pulled_centers`, which determine any row's memberships."""

    scaler: Scaler
    c: FloatArray
    r: FloatArray

    def iterate_distances(self, X: FloatArray) -> Iterator[tuple[slice, FloatArray]]:
        compute_distances = eq.make_distance_function(self.c, self.r)
        for rows in iterate_row_blocks(len(X), self.r.size):
            yield rows, compute_distances(eq.augment_features(self.scaler.transform(X[rows])))

    def compute_inverse_distances(self, X: FloatArray) -> FloatArray:
        """Return 1 / D with shape (n_clusters, n_rows), up to a factor that cancels in u and t."""
        inverse_D = np.empty((*self.c.shape[:-1], len(X)))
        for rows, D in self.iterate_distances(X):
            np.reciprocal(D, out=inverse_D[..., rows])
        return inverse_D

    def compute_memberships(self, X: FloatArray) -> FloatArray:
        """Return u of target rows, with shape (n_clusters, n_rows)."""
        return eq.compute_memberships(self.compute_inverse_distances(X))

    def assign_clusters(self, X: FloatArray) -> IntArray:
        clusters = np.empty((*self.c.shape[:-2], len(X)), dtype=np.intp)
        for rows, D in self.iterate_distances(X):
            clusters[..., rows] = D.argmin(axis=-2)
        return clusters

    def has_coincident_centers(self, X: FloatArray) -> bool:
        """Whether two clusters have the same memberships on a sample of the rows."""
        u = self.compute_memberships(X[:: len(X) // 1000 + 1])
        gram = u @ u.T
        norms = gram.diagonal()
        difference = norms[:, None] + norms - 2 * gram  # |u_i − u_j|², which is 0 where i = j
        return bool((difference <= 1e-4 * norms).sum() > len(u))


@dataclass(frozen=True, eq=False)
class FitInputs:
    """Everything that a fit needs apart from the five weights, validated."""

    X: FloatArray  # (n_rows, n_features), with the source offset applied
    domains: Domains
    representatives: FloatArray | None  # (n_clusters, n_features); None disables γ1 and γ2
    starts: FloatArray  # (n_init, n_clusters, n_features)
    max_iter: int
    tol: float

    @cached_property
    def target(self) -> FloatArray:
        is_source = self.domains.is_source
        return self.X.compress(~is_source, axis=0) if is_source.any() else self.X

    @cached_property
    def labeled_source(self) -> FloatArray:
        return self.X.take(self.domains.labeled_indices, axis=0)

    @cached_property
    def scaler(self) -> Scaler:
        return Scaler.from_points(self.target, self.labeled_source)

    def select_rows(self, target: IntArray, labeled: IntArray | slice = slice(None)) -> Self:
        """Return a copy with only these rows of `target` and of `labeled_source`."""
        X = np.vstack([self.target[target], self.labeled_source[labeled]])
        indices, (_, _, labels, classes) = np.arange(len(X)), self.domains
        domains = Domains(indices >= len(target), indices[len(target) :], labels[labeled], classes)
        return replace(self, X=X, domains=domains)

    def shift_source(self, offset: FloatArray) -> Self:
        """Return a copy with `offset` added to the source rows and to x̂."""
        x_hat = None if self.representatives is None else self.representatives + offset
        X = self.X + self.domains.is_source[:, None] * offset
        return replace(self, X=X, representatives=x_hat)

    def resolve_representatives(self, weights: Weights) -> tuple[FloatArray, Weights]:
        """Return x̂ in scaled coordinates, and `weights` with γ1 = γ2 = 0 if there is no x̂."""
        if self.representatives is None:
            return np.zeros(self.X.shape[1]), weights._replace(gamma1=0.0, gamma2=0.0)
        return self.scaler.transform(self.representatives), weights

    def build_metric(self, centers: FloatArray, weights: Weights) -> DistanceMetric:
        """Return the distance of eq. 21 from these centers, or from a batch of them."""
        x_hat, weights = self.resolve_representatives(weights)
        v = self.scaler.transform(centers)
        c, r = eq.compute_pulled_centers(v, x_hat, weights.gamma1, weights.gamma2)
        return DistanceMetric(self.scaler, c, r)

    def compute_partition(
        self, centers: FloatArray, weights: Weights
    ) -> tuple[FloatArray, FloatArray]:
        """Return U and T at these centers, each with shape (n_clusters, n_rows)."""
        inverse_D = self.build_metric(centers, weights).compute_inverse_distances(self.X)
        is_source, labeled, labels, _ = self.domains
        f = (labels == np.arange(len(centers))[:, None]).astype(float)
        on_target, on_labeled = inverse_D * ~is_source, inverse_D.take(labeled, axis=1)
        u = eq.compute_memberships(inverse_D)
        u[:, labeled] = eq.compute_memberships(on_labeled, f, weights.alpha)

        Z = eq.compute_typicality_normalizer(on_target, 1.0)
        Z += eq.compute_typicality_normalizer(on_labeled, weights.omega)
        t = eq.compute_typicalities(on_target, 1.0, Z)
        t[:, labeled] = eq.compute_typicalities(on_labeled, weights.omega, Z)
        return u, t
