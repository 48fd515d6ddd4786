"""What the classifiers share: labels, class weights, and one machine for each pair of classes."""

import math
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClassifierMixin
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets

from svmviz._progress import progress, report
from svmviz._threads import one_thread
from svmviz._types import Floats, Indices, Labels, Rows
from svmviz.kernels import Kernel
from svmviz.models._base import KernelMachine
from svmviz.models._checks import MOST_ROWS, check_weights
from svmviz.models._machine import Machine
from svmviz.models._one_vs_one import class_scores, pack, pairs
from svmviz.qp.gram import Gram


class Classifier(ClassifierMixin, KernelMachine):  # type: ignore[misc]
    class_weight: dict[Any, float] | str | None
    _most_rows = MOST_ROWS

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fit to rows X, shape (n, d), and labels y. A sample weight of k counts a row k times."""
        self._check_settings()
        rows, labels = self._check_training(X, y)
        weights = check_weights(sample_weight, len(labels), self._most_rows)
        if labels.dtype.kind not in "biu":
            check_classification_targets(labels)
        ordered = np.sort(labels[weights > 0])  # several times quicker than np.unique
        classes = np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])
        if len(classes) < 2:
            raise ValueError(
                f"An SVM needs two classes, but there is only one class: {classes.tolist()[0]!r}."
            )
        index = np.minimum(classes.searchsorted(labels), len(classes) - 1)
        class_weight = self._class_weights(classes, labels, weights)
        kernel, cost = self._make_kernel(rows, weights), weights * class_weight[index]

        machines: dict[Any, Machine] = {}
        members: list[Indices] = []
        with one_thread(), progress():
            for a, b, used, K in pairs(kernel, rows, index, cost > 0, len(classes)):
                if len(classes) > 2:
                    report(pair=f"pair {len(members) + 1} of {math.comb(len(classes), 2)}")
                sign = np.where(index[used] == b, 1.0, -1.0)
                machines[a, b] = self._fit_pair((a, b), kernel, rows[used], sign, cost[used], K)
                members.append(used)

        self.classes_, self.class_weight_ = classes, class_weight
        self._keep_pairs(kernel, machines, members, rows, index)
        self._warn()
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """f(x), shape (n,), where f > 0 means `classes_[1]`.

        With k > 2 classes, a score for each, shape (n, k): the pairs that the class wins, plus a
        fraction below ⅓ that grows with the sum of its f values and so settles ties.
        """
        f = self._values(self._check_rows(X))
        return f[:, 0] if len(self.classes_) == 2 else class_scores(f, len(self.classes_))

    def predict(self, X: ArrayLike) -> Labels:
        """The class with the highest score. An exact tie goes to the earlier of `classes_`."""
        scores = self.decision_function(X)
        winner = (scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)
        labels: Labels = self.classes_[winner]
        return labels

    def _values(self, X: Rows) -> Floats:
        """Rounded data can lie exactly on the boundary. Its class must not depend on the CPU."""
        f = super()._values(X)
        f[np.abs(f) < 1e-11 * np.minimum(np.abs(self._biases), 1)] = 0
        return f

    def _class_weights(self, classes: Labels, labels: Labels, weights: Floats) -> Floats:
        if self.class_weight is None:
            return np.ones(len(classes))
        result: Floats
        if self.class_weight == "balanced":
            totals = np.array([weights[labels == label].sum() for label in classes])
            result = totals.mean() / totals
        else:
            result = compute_class_weight(self.class_weight, classes=classes, y=labels[weights > 0])
        if not result.all():
            raise ValueError(f"class_weight={self.class_weight!r} leaves a class with no weight.")
        return result

    def _fit_pair(
        self, key: Any, kernel: Kernel, X: Rows, y: Floats, cost: Floats, K: Gram | None
    ) -> Machine:
        """The machine for labels y = ±1, where row i's price of slack is C × costᵢ."""
        raise NotImplementedError

    def _slack(self, shortfall: Floats) -> Floats:
        """ξ from 1 − y f(x)."""
        raise NotImplementedError

    def _keep_pairs(
        self,
        kernel: Kernel,
        machines: dict[Any, Machine],
        members: list[Indices],
        X: Rows,
        index: Indices,
    ) -> None:
        """Set the fitted attributes from each pair's machine and the rows that it was given."""
        k, n, fits = len(self.classes_), len(index), list(machines.values())
        chosen = [rows[fit.weight != 0] for fit, rows in zip(fits, members, strict=True)]
        support = np.bincount(np.concatenate(chosen)).nonzero()[0]
        support = support[index[support].argsort(kind="stable")]
        place = np.empty(n, dtype=np.intp)
        place[support] = np.arange(len(support))
        weights = np.zeros((len(support), len(fits)))
        for column, (fit, rows) in enumerate(zip(fits, chosen, strict=True)):
            weights[place[rows], column] = fit.weight[fit.weight != 0]

        self._keep(kernel, machines, X, support, weights)
        self.n_support_ = np.bincount(index[support], minlength=k).astype(np.int32)
        self.n_iter_ = np.array([fit.steps for fit in fits], dtype=np.int32)
        if k > 2:
            self.dual_coef_, self.intercept_ = pack(weights, index[support], k), -self._biases
            for name in ("alpha_", "slack_", "margin_"):
                self.__dict__.pop(name, None)
            return

        (fit,), (rows,), y = fits, members, 2.0 * index - 1
        self.alpha_, shortfall = np.zeros(n), np.empty(n)
        self.alpha_[rows], shortfall[rows] = fit.weight * y[rows] + 0.0, fit.shortfall
        if len(rows) < n:  # rows of weight 0 were not in the problem
            left_out = np.setdiff1d(np.arange(n), rows)
            shortfall[left_out] = y[left_out] - self._values(X[left_out])[:, 0]
        self.slack_, self.margin_ = self._slack(y * shortfall + 0.0), fit.margin
