"""The estimators' base class: from arguments to FitInputs, and from a FitResult to attributes."""

from __future__ import annotations

import warnings
from collections.abc import Hashable
from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from itss.cluster.alignment import (
    align_classes,
    align_columns,
    convert_to_pandas,
    format_items,
    get_row_index,
)
from itss.cluster.arrays import FloatArray
from itss.cluster.domains import NO_LABEL, Domains, split_domains
from itss.cluster.equations import Weights
from itss.cluster.initialization import INIT_METHODS, draw_starts
from itss.cluster.inputs import FitInputs
from itss.cluster.representatives import REPRESENTATIVE_METHODS, estimate_representatives
from itss.cluster.solver import FitResult, fit_batch
from itss.cluster.validation import (
    check_count,
    check_finite,
    check_number,
    check_points,
    check_weights,
)
from itss.exceptions import InvalidInputError

_FALLBACK_PARAMS = {"representatives": "mixture", "init": "representatives", "n_init": 1}
_ARRAY_OPTIONS = {"dtype": np.float64, "ensure_all_finite": False}


class BaseFuzzyClustering(ClusterMixin, BaseEstimator):
    """Base class of the estimators. A parameter that a subclass omits has a fixed value."""

    __metadata_request__fit = {"sample_domain": True}  # noqa: RUF012
    uses_source = True
    _columns: list[Hashable] | None = None  # as feature_names_in_, but not only strings

    def fit(
        self, X: ArrayLike, y: ArrayLike | None = None, sample_domain: ArrayLike | None = None
    ) -> Self:
        """Cluster the stacked target and source rows, as `stack_domains` returns them.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
        y : array-like of shape (n_rows,), optional
            The source's labels, with -1 where unknown. Labels on target rows are ignored.
        sample_domain : array-like of shape (n_rows,), optional
            Negative on target rows. By default, the labeled rows are the source. Like `y`, a
            Series is matched with the rows of a DataFrame `X` by index.

        Returns
        -------
        self
            With the attributes that `ITSSFPCM` lists.

        Examples
        --------
        >>> from itss import ITSSFPCM
        >>> model = ITSSFPCM(2).fit([[1], [9], [0], [10]], [-1, -1, 0, 1], [-1, -1, 1, 1])
        >>> model.labels_.tolist()
        [0, 1, 0, 1]
        """
        weights = check_weights(self.get_weights())
        return self._store_result(fit_batch(self.prepare_inputs(X, y, sample_domain), [weights])[0])

    def fit_predict(
        self, X: ArrayLike, y: ArrayLike | None = None, sample_domain: ArrayLike | None = None
    ) -> np.ndarray:
        """Fit, and return each row's cluster index.

        Parameters
        ----------
        X, y, sample_domain
            As for `fit`.

        Returns
        -------
        ndarray of shape (n_rows,)

        Examples
        --------
        >>> from itss import ITSSFPCM
        >>> ITSSFPCM(2).fit_predict([[1], [9], [0], [10]], [-1, -1, 0, 1]).tolist()
        [0, 1, 0, 1]
        """
        return self.fit(X, y, sample_domain).labels_

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return the memberships of new target rows (eq. 30).

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
            A DataFrame's columns are matched by name with those that were fitted.

        Returns
        -------
        ndarray of shape (n_rows, n_clusters)
            Each row sums to 1.

        Examples
        --------
        >>> from itss import FCM
        >>> model = FCM(2, init=[[0], [10]]).fit([[0], [1], [9], [10]])
        >>> model.predict_proba([[5], [2]]).round(2).tolist()
        [[0.5, 0.5], [0.96, 0.04]]
        """
        check_is_fitted(self, "cluster_centers_")
        return self._metric.compute_memberships(self._check_rows(X, reset=False)).T

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return the cluster index of new target rows. Cluster i is the class `classes_[i]`.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
            As for `predict_proba`.

        Returns
        -------
        ndarray of shape (n_rows,)

        Examples
        --------
        >>> from itss import FCM
        >>> FCM(2, init=[[0], [10]]).fit([[0], [1], [9], [10]]).predict([[8], [2]]).tolist()
        [1, 0]
        """
        return self.predict_proba(X).argmax(axis=1)

    def predict_class(self, X: ArrayLike) -> np.ndarray:
        """Return the class of new target rows, which is `classes_[predict(X)]`.

        Parameters
        ----------
        X : array-like of shape (n_rows, n_features)
            As for `predict_proba`.

        Returns
        -------
        ndarray of shape (n_rows,)
            -1 in a cluster with no labeled row. After a fit without labels, the cluster index.

        Examples
        --------
        >>> from itss import ITSSFPCM
        >>> model = ITSSFPCM(2).fit([[1], [9], [0], [10]], [None, None, "low", "high"])
        >>> model.predict_class([[2], [8]]).tolist()
        ['low', 'high']
        """
        clusters = self.predict(X)  # first, because it raises NotFittedError
        return self.classes_[clusters]

    def get_weights(self) -> Weights:
        """Return the five weights, with FCM's values for those that are not parameters."""
        return Weights(**{k: getattr(self, k) for k in Weights._fields if hasattr(self, k)})

    def prepare_inputs(
        self, X: ArrayLike, y: ArrayLike | None = None, sample_domain: ArrayLike | None = None
    ) -> FitInputs:
        """Validate the arguments of `fit`, estimate x̂ and draw the starts."""
        params = _FALLBACK_PARAMS | self.get_params(deep=False)
        max_iter = check_count(params["max_iter"], "max_iter")
        tol = check_number(params["tol"], "tol", 0)
        rows = self._check_rows(X, reset=True)
        domains = split_domains(len(rows), y, sample_domain, get_row_index(X))
        if not self.uses_source:
            domains = _exclude_source(domains, is_implicit=sample_domain is None)
        n_clusters = _resolve_n_clusters(params["n_clusters"], domains)
        shape = (n_clusters, rows.shape[1])
        for name in ("representatives", "init", "source_offset"):
            if isinstance(points := params.get(name), pd.DataFrame | pd.Series):
                points = align_columns(points, name, self._columns, "X")
                params[name] = align_classes(points, name, domains.classes.tolist())

        method, seed, x_hat = params["representatives"], params["random_state"], None
        if not (isinstance(method, str) and method in REPRESENTATIVE_METHODS):
            x_hat = check_points(method, "representatives", shape, '"mixture", "means" or ')
        elif self.uses_source and domains.is_source.any():
            x_hat = estimate_representatives(method, rows, domains, n_clusters, seed)
        inputs = FitInputs(rows, domains, x_hat, np.empty((0, *shape)), max_iter, tol)
        if (offset := params.get("source_offset")) is not None:
            inputs = inputs.shift_source(check_points(offset, "source_offset", shape[1:]))
        return replace(inputs, starts=_resolve_starts(inputs, shape, params))

    def _check_rows(self, X: ArrayLike, reset: bool) -> FloatArray:
        """Validate X. With `reset`, record its columns. Otherwise, align X with those."""
        table = convert_to_pandas(X)
        if reset:
            rows = validate_data(self, _unwrap_floats(table), **_ARRAY_OPTIONS)
            self._columns = list(table) if isinstance(table, pd.DataFrame) else None
            if self._columns and all(isinstance(name, str) for name in self._columns):
                self.feature_names_in_ = np.array(self._columns, dtype=object)
        elif self._columns is None:
            rows = validate_data(self, table, reset=False, **_ARRAY_OPTIONS)
        else:  # validate_data would reject another order of the columns, and warn of an array
            table = align_columns(table, "X", self._columns, "The fitted data")
            rows = check_array(_unwrap_floats(table), input_name="X", **_ARRAY_OPTIONS)
            if rows.shape[1] != len(self._columns):
                raise InvalidInputError(
                    f"X has {rows.shape[1]} features, but {type(self).__name__} is expecting "
                    f"{len(self._columns)} features as input: {format_items(self._columns)}."
                )
        return check_finite(rows, "X")

    def _store_result(self, result: FitResult) -> Self:
        # The result itself is not kept, so that a pickled estimator holds no training rows.
        inputs, n_clusters = result.inputs, len(result.centers)
        self.cluster_centers_, self.representatives_ = result.centers, inputs.representatives
        self.center_history_ = result.center_history
        self.objective_history_ = result.objective_history
        self.n_iter_, self.converged_, self._metric = result.n_iter, result.converged, result.metric
        classes = inputs.domains.classes
        unlabeled = np.full(n_clusters - len(classes), NO_LABEL, dtype=np.int8)
        self.classes_ = np.append(classes, unlabeled) if len(classes) else np.arange(n_clusters)
        u, t = result.compute_partition()
        self.memberships_, self.typicalities_, self.labels_ = u.T, t.T, u.argmax(axis=0)
        _warn_convergence(result)
        return self


def _unwrap_floats(table: Any) -> Any:
    """Return a DataFrame of floats as an array, which scikit-learn validates much faster."""
    if isinstance(table, pd.DataFrame) and (values := table.to_numpy()).dtype == np.float64:
        return values
    return table


def _warn_convergence(result: FitResult) -> None:
    inputs = result.inputs
    if inputs.tol and not result.converged:
        message = f"Did not converge in max_iter={inputs.max_iter} iterations (tol={inputs.tol:g})."
        warnings.warn(f"{message} Increase max_iter or tol.", ConvergenceWarning, stacklevel=4)
    if result.metric.has_coincident_centers(inputs.X):
        message = "Some centres coincide. Lower n_clusters or beta, or try another init."
        warnings.warn(message, ConvergenceWarning, stacklevel=4)


def _exclude_source(domains: Domains, is_implicit: bool) -> Domains:
    # With no target rows there is nothing to exclude, and y is ignored as by any clusterer.
    is_source = domains.is_source & ~domains.is_source.all()
    if is_implicit and is_source.any():
        warnings.warn(
            f"y contains -1, so its {is_source.sum()} other rows are the source and are excluded. "
            "To cluster every row, pass y=None.",
            stacklevel=4,
        )
    return Domains(is_source, domains.labeled_indices[:0], domains.labels[:0], domains.classes[:0])


def _resolve_n_clusters(n_clusters: int, domains: Domains) -> int:
    n_rows, n_classes = len(domains.is_source), len(domains.classes)
    if n_rows < check_count(n_clusters, "n_clusters"):
        raise InvalidInputError(
            f"X has n_samples={n_rows}, fewer than n_clusters={n_clusters}. "
            "Lower n_clusters or add rows."
        )
    if n_classes > n_clusters:
        message = f"y has {n_classes} classes but n_clusters={n_clusters}: using {n_classes}."
        warnings.warn(message, stacklevel=4)
    return max(int(n_clusters), n_classes)


def _resolve_starts(
    inputs: FitInputs, shape: tuple[int, int], params: dict[str, Any]
) -> FloatArray:
    n_init, init = check_count(params["n_init"], "n_init"), params["init"]
    if isinstance(init, str) and init == "representatives":
        if inputs.representatives is not None:
            return inputs.representatives[None]
        init = "k-means++"
    if isinstance(init, str) and init in INIT_METHODS:
        rows = inputs.target if len(inputs.target) >= shape[0] else inputs.X
        return draw_starts(init, rows, shape[0], n_init, params["random_state"])
    return check_points(init, "init", shape, '"representatives", "k-means++", "random" or ')[None]
