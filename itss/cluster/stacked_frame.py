"""The DataFrame that `stack_domains` returns."""

from typing import Any

import numpy as np
import pandas as pd


class StackedFrame(pd.DataFrame):
    """A DataFrame that also accepts an array's indexing, such as `X[:, 0]`, and `tolist`.

    scikit-learn's transformers check column names only on a DataFrame, and callers of
    `stack_domains` index its result as a matrix.
    """

    @property
    def _constructor(self) -> type["StackedFrame"]:
        return StackedFrame

    def __getitem__(self, key: Any) -> Any:
        if self._is_array_key(key):
            return self.to_numpy()[key].copy()  # pandas returns a read-only view
        return super().__getitem__(key)

    def __setitem__(self, key: Any, value: Any) -> None:
        if self._is_array_key(key):
            self.iloc[key] = value
        else:
            super().__setitem__(key, value)

    def tolist(self) -> list[list[float]]:
        return self.to_numpy().tolist()

    def _is_array_key(self, key: Any) -> bool:
        """Whether `key` is an array's index, and cannot be the name of a column."""
        if isinstance(key, tuple):
            return self.columns.nlevels == 1
        return self.columns.inferred_type == "string" and np.asarray(key).dtype.kind in "iu"
