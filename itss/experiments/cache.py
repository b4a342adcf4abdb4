"""Caching results on the dataset that they belong to."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from itss.datasets.dataset import Dataset

MAX_CACHED_RESULTS = 3  # per function and dataset

Function = TypeVar("Function", bound=Callable[..., Any])


def cache_on_dataset(function: Function) -> Function:
    """Keep the most recently used results of `function(dataset, ...)` in `dataset.cache`.

    The rows are never hashed, no session can reach another's results, and the results are freed
    with the dataset. The key holds every other argument.
    """

    @wraps(function)
    def call_cached(dataset: Dataset, *args: Any, **kwargs: Any) -> Any:
        results = dataset.cache.setdefault(function, {})
        key = args, frozenset(kwargs.items())
        if (result := results.pop(key, None)) is None:
            result = function(dataset, *args, **kwargs)
        results[key] = result
        for oldest in list(results)[:-MAX_CACHED_RESULTS]:
            results.pop(oldest, None)
        return result

    return cast(Function, call_cached)
