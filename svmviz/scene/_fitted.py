"""Reading a fitted model, ours or scikit-learn's, bare or at the end of a pipeline."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import is_outlier_detector, is_regressor
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import check_is_fitted

from svmviz._types import Floats, Indices
from svmviz.datasets import Dataset
from svmviz.kernels import grid_points
from svmviz.models import SVC
from svmviz.models._base import KernelMachine
from svmviz.models._one_vs_one import class_scores, tally


class Fitted:
    """A model's f on the data's own units. For our own models it skips the input checks."""

    def __init__(self, model: Any) -> None:
        self.model = getattr(model, "best_estimator_", model)
        steps = [self.model]
        if isinstance(self.model, Pipeline):
            steps = [step for _, step in self.model.steps if step not in (None, "passthrough")]
        *self.before, self.svm = steps
        self.classes = np.asarray(getattr(self.svm, "classes_", [])).tolist()
        self.regression = bool(not self.classes and is_regressor(self.svm))
        if not self.classes:
            check_is_fitted(self.svm)
            if not (self.regression or is_outlier_detector(self.svm)):
                raise ValueError(f"A {type(self.svm).__name__} has no boundary or curve to draw.")
        self._scores: dict[Dataset, Floats] = {}
        self._support: dict[Dataset, Indices | None] = {}
        self._by_axis = all(type(step) is StandardScaler for step in self.before)
        self._direct = self._by_axis and isinstance(self.svm, KernelMachine)

    @classmethod
    def of(cls, model: Any) -> "Fitted":
        """Pass a Fitted in place of its model, and what it has worked out is used again."""
        return model if isinstance(model, cls) else cls(model)

    @property
    def flat(self) -> bool:
        """Whether w = 0, so that any contour of f would be made of rounding errors."""
        machines = getattr(self.svm, "_machines", {}).values()
        return len(machines) == 1 and all(np.isinf(machine.margin) for machine in machines)

    @property
    def dual_coef(self) -> Floats:
        """αy for each support vector."""
        return _dense(self.svm.dual_coef_).ravel()

    def f(self, X: Floats) -> Floats:
        """The prediction, or a score whose sign gives it; with several classes, one for each."""
        if self._direct:
            f, k = self.svm._values(self._scaled(X)), len(self.classes)
            return np.asarray(f[:, 0]) if k <= 2 else class_scores(f, k)
        X = self._named(X)
        if self.regression:
            return np.ravel(self.model.predict(X))
        if len(self.classes) <= 2 and hasattr(self.model, "decision_function"):
            return np.asarray(self.model.decision_function(X))
        votes = self.model.predict(X)[:, None] == self.svm.classes_
        return np.where(votes[:, 1] if len(self.classes) == 2 else votes, 1.0, -1.0)

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """f at every (x, y), with a row for each y.

        With several classes there is one such grid for each, positive where that class wins.
        """
        k, parts = len(self.classes), getattr(self.svm, "estimators_", [])
        rest = isinstance(self.svm, OneVsRestClassifier) and isinstance(parts[0], KernelMachine)
        if not (self._direct or (self._by_axis and rest)):
            values = self.f(grid_points(xs, ys))
            return values.T.reshape(*values.shape[1:], len(ys), len(xs))

        f = self.machines_on_grid(xs, ys)
        if k <= 2:
            return np.asarray(f[0])
        if rest:
            return np.array([f[c] - np.delete(f, c, axis=0).max(axis=0) for c in range(k)])
        # Votes jump at a boundary, but the nearest pair's |f| falls smoothly to zero there. Where
        # the votes are tied, so does the winner's lead in total f.
        wins, total = tally(f, k)
        total[wins < wins.max(axis=0)] = -np.inf
        first = total == (best := total.max(axis=0))
        first[1:] &= ~np.logical_or.accumulate(first[:-1])  # an exact tie goes to the earlier class
        lead = best - np.where(first, -np.inf, total).max(axis=0)
        nearest = np.minimum(np.abs(f).min(axis=0), lead / k) + 1e-12
        return np.asarray(np.where(first, nearest, -nearest))

    def machines_on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """The f of each of our machines inside the model, along the first axis."""
        xs, ys = self._scaled(xs[:, None] * [1, 0])[:, 0], self._scaled(ys[:, None] * [0, 1])[:, 1]
        return np.array(
            [
                svm._kernel._on_grid(xs, ys, _dense(svm.support_vectors_), weights) + bias
                for svm in getattr(self.svm, "estimators_", [self.svm])
                for weights, bias in zip(svm._weights.T, svm._biases, strict=True)
            ]
        )

    def scores(self, data: Dataset) -> Floats:
        """f for each row."""
        if data not in self._scores:
            self._scores[data] = self.f(data.X)
        return self._scores[data]

    def wrong(self, data: Dataset) -> Indices:
        """The rows that the model misclassifies."""
        f = self.scores(data)
        winner = (f > 0).astype(int) if f.ndim == 1 else f.argmax(axis=1)
        return np.flatnonzero(self.svm.classes_[winner] != data.y)

    def support(self, data: Dataset) -> Indices | None:
        """The rows with α > 0, if this is an SVM and this is the data that it was fitted on."""
        if data not in self._support:
            self._support[data] = self._find_support(data)
        return self._support[data]

    def _find_support(self, data: Dataset) -> Indices | None:
        rows: Indices | None = getattr(self.svm, "support_", None)
        if rows is None or self.svm.shape_fit_[0] != len(data.y):
            return None
        if not len(rows):
            return rows
        X = data.X[rows]
        if self._by_axis:
            X = self._scaled(X)
        elif self.before:
            X = self.model[:-1].transform(self._named(X))
        return rows if np.allclose(_dense(X), _dense(self.svm.support_vectors_)) else None

    def signed(self, data: Dataset) -> Floats:
        """y f(x) for each row. On an edge of the strip it is exactly 1."""
        yf = np.where(data.y == self.classes[1], 1, -1) * self.scores(data)
        if not isinstance(self.svm, SVC) or self.support(data) is None:
            return np.where(np.abs(yf - 1) <= 2 * getattr(self.svm, "tol", 0), 1, yf)
        return np.where((self.svm.alpha_ > 0) | (yf < 1), 1 - self.svm.slack_, yf)

    def _scaled(self, X: Floats) -> Floats:
        for scaler in self.before:
            X = X - scaler.mean_ if scaler.with_mean else X
            X = X / scaler.scale_ if scaler.with_std else X
        return X

    def _named(self, X: Floats) -> Any:
        """A model that was fitted on a DataFrame expects another."""
        if not hasattr(self.model, "feature_names_in_"):
            return X
        import pandas as pd

        return pd.DataFrame(X, columns=self.model.feature_names_in_)


def _dense(X: Any) -> Floats:
    return np.asarray(X.toarray() if sparse.issparse(X) else X)
