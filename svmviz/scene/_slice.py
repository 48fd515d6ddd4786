"""A model of many features, seen along two of them (or one) with the others held fixed."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from svmviz._types import Floats, Indices
from svmviz.datasets import Dataset
from svmviz.scene._fitted import Fitted


class Slice(Fitted):
    """f as a function of `columns` alone. Each other feature has its value in the row `through`.

    The data's rows do not lie in the slice, so their scores and their place among the support
    vectors come from `full`, which has every feature.
    """

    def __init__(self, model: Any, full: Dataset, columns: Sequence[int], through: Floats) -> None:
        super().__init__(model)
        self._whole, self._full = Fitted(model), full
        self._columns, self._through = list(columns), through
        self._by_axis = self._direct = False  # those shortcuts take a model of two features

    def f(self, X: Floats) -> Floats:
        """With several classes it is positive only for the winner, as `on_grid` needs."""
        rows = np.tile(self._through, (len(X), 1))
        rows[:, self._columns] = X
        f = self._whole.f(rows)
        if f.ndim == 1:
            return f
        return np.where(f.argmax(axis=1)[:, None] == np.arange(f.shape[1]), 1.0, -1.0)

    def scores(self, data: Dataset) -> Floats:
        return self._whole.scores(self._full)

    def support(self, data: Dataset) -> Indices | None:
        return self._whole.support(self._full)
