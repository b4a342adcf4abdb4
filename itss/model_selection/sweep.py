"""Fitting a parameter grid, with the five weights solved as a batch."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from numpy.typing import ArrayLike
from sklearn.base import clone
from sklearn.model_selection import ParameterGrid

from itss.cluster.alignment import align_rows, get_row_index
from itss.cluster.arrays import FloatArray, IntArray
from itss.cluster.base import BaseFuzzyClustering
from itss.cluster.domains import NO_LABEL, encode_labels, parse_labels
from itss.cluster.equations import Weights
from itss.cluster.inputs import FitInputs
from itss.cluster.solver import fit_batch, iterate_chunks, stack_results, tabulate_results
from itss.cluster.validation import check_weights
from itss.exceptions import InvalidInputError
from itss.metrics import compute_batch_scores


class Fits(NamedTuple):
    """The chunk of finished fits that a scorer receives. The field names are public."""

    prepared: FitInputs
    weights: Weights  # each of shape (n_fits, 1, 1)
    centres: FloatArray  # (n_fits, n_clusters, n_features)
    clusters: IntArray  # (n_fits, n_target)


Scorer = Callable[[Fits], Mapping[str, Any]]


def sweep(
    estimator: BaseFuzzyClustering,
    param_grid: Mapping[str, Any] | Sequence[Mapping[str, Any]],
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    sample_domain: ArrayLike | None = None,
    y_true: ArrayLike | None = None,
    n_jobs: int | None = None,
    scorer: Scorer | None = None,
) -> pd.DataFrame:
    """Fit every combination of parameters.

    Parameters
    ----------
    estimator : FCM, FPCM, SSFPCM, TSSFPCM or ITSSFPCM
    param_grid : dict of lists, or list of such dicts
        As for scikit-learn's `ParameterGrid`. Combinations that differ only in the five weights
        share x̂ and their starts, and are solved as a batch.
    X : array-like of shape (n_rows, n_features)
    y, sample_domain : array-like of shape (n_rows,), optional
        As for `ITSSFPCM.fit`.
    y_true : array-like of shape (n_target,), optional
        The target rows' classes, for scoring only. Rows marked -1 are not scored. A Series is
        matched with the target rows of a DataFrame `X` by index.
    n_jobs : int, optional
        Passed to joblib.
    scorer : callable, optional
        Takes a chunk of `Fits` and returns more columns, as a dict with one value per fit. `Fits`
        has `centres` of shape (n_fits, n_clusters, n_features), `clusters` of shape
        (n_fits, n_target), `weights` and `prepared`.

    Returns
    -------
    DataFrame
        One row per combination: its parameters, `objective`, `n_iter`, `converged` and, given
        `y_true`, `accuracy`, `ari` and `nmi`.

    Examples
    --------
    >>> from itss import ITSSFPCM, stack_domains, sweep
    >>> X, y, domain = stack_domains([[0], [1], [4], [5]], [[4], [8]], [0, 1])
    >>> model, grid = ITSSFPCM(2, omega=0.01, gamma1=0), {"gamma2": [0, 10]}
    >>> table = sweep(model, grid, X, y, sample_domain=domain, y_true=[0, 0, 1, 1])
    >>> table[["gamma2", "accuracy"]]
       gamma2  accuracy
    0       0       1.0
    1      10       0.5
    """
    if getattr(type(estimator), "fit", None) is not BaseFuzzyClustering.fit:
        raise InvalidInputError(
            f"estimator is {estimator!r}, which sweep cannot batch. "
            "Use FCM(), FPCM(), SSFPCM(), TSSFPCM() or ITSSFPCM()."
        )
    if scorer is not None and not callable(scorer):
        raise InvalidInputError(f"scorer is {scorer!r}. Pass a callable, or y_true for accuracy.")
    grid, defaults = list(ParameterGrid(param_grid)), estimator.get_params()
    if not grid:
        raise InvalidInputError("param_grid is empty. Pass a dict of parameter names and values.")
    names = dict.fromkeys(name for combination in grid for name in combination)
    if unknown := sorted(names.keys() - defaults.keys()):
        raise InvalidInputError(f"param_grid names {unknown}; expected some of {list(defaults)}.")
    groups, base = _group_by_inputs(grid), estimator.get_weights()

    def generate_tasks() -> Iterator[Any]:
        for indices in groups:
            overrides = ({k: v for k, v in grid[i].items() if k in base._fields} for i in indices)
            weights = [check_weights(base._replace(**values)) for values in overrides]
            model = clone(estimator).set_params(**grid[indices[0]])
            inputs = model.prepare_inputs(X, y, sample_domain)
            labels = None if y_true is None else _encode_true_labels(y_true, X, inputs)
            for chunk in iterate_chunks(inputs, len(weights)):
                yield delayed(_fit_chunk)(inputs, weights[chunk], labels, scorer)

    chunks = Parallel(n_jobs=n_jobs)(generate_tasks())
    order = np.argsort(np.concatenate(groups))
    return pd.DataFrame(
        {name: [combination.get(name, defaults[name]) for combination in grid] for name in names}
        | {name: np.concatenate([chunk[name] for chunk in chunks])[order] for name in chunks[0]}
    )


def _group_by_inputs(grid: list[dict[str, Any]]) -> list[list[int]]:
    """Group the indices of the combinations that differ only in the five weights."""
    groups = defaultdict(list)
    for index, combination in enumerate(grid):
        # By identity, because a value may be an array. ParameterGrid reuses the same objects.
        key = tuple((k, id(v)) for k, v in combination.items() if k not in Weights._fields)
        groups[key].append(index)
    return list(groups.values())


def _encode_true_labels(y_true: ArrayLike, X: ArrayLike, inputs: FitInputs) -> IntArray:
    n_target = len(inputs.target)
    if (index := get_row_index(X)) is not None:
        y_true = align_rows(y_true, "y_true", index[~inputs.domains.is_source], "X's target")
    labels, is_known = parse_labels(y_true, n_target, "y_true (the target rows' classes)")
    if not is_known.any():
        raise InvalidInputError("y_true has no known class. Omit it, or label some target rows.")
    codes = np.full(n_target, NO_LABEL)
    codes[is_known] = encode_labels(labels[is_known])[1]
    return codes


def _fit_chunk(
    inputs: FitInputs, weights: list[Weights], y_true: IntArray | None, scorer: Scorer | None
) -> dict[str, Any]:
    results = fit_batch(inputs, weights)
    columns = tabulate_results(results)
    if y_true is not None or scorer:
        centers, metric = stack_results(results)
        clusters = metric.assign_clusters(inputs.target)
        if y_true is not None:
            columns |= compute_batch_scores(y_true, clusters)
        if scorer:
            columns |= scorer(Fits(inputs, Weights.stack_fits(weights), centers, clusters))
    return columns
