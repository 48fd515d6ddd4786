"""Support vector regression."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import RegressorMixin

from svmviz._types import Floats
from svmviz.kernels import KernelFunction
from svmviz.models._base import KernelMachine
from svmviz.models._checks import check_finite_c, check_weights
from svmviz.models._grams import Twice, gram
from svmviz.qp.gram import MOST_STORED


class SVR(RegressorMixin, KernelMachine):  # type: ignore[misc]
    """Regression that pays C for each unit by which a point is more than `epsilon` from f.

    The other parameters and the attributes are those of `SVC`. C must be finite. `dual_coef_` is
    α − α*. If max y − min y ≤ 2ε there are no support vectors, and f is the midrange of y.
    """

    def __init__(
        self,
        *,
        C: float = 1.0,
        epsilon: float = 0.1,
        kernel: str | KernelFunction = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        tol: float = 1e-6,
        max_iter: int = -1,
        warm_start: bool = False,
    ) -> None:
        self.C = C
        self.epsilon = epsilon
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.tol = tol
        self.max_iter = max_iter
        self.warm_start = warm_start

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fit to rows X, shape (n, d), and targets y. A sample weight of k counts a row k times."""
        self._check_settings()
        check_finite_c(self)
        rows, targets = self._check_training(X, y, y_numeric=True)
        targets = targets.astype(float)
        weights = check_weights(sample_weight, len(targets))
        kernel, used = self._make_kernel(rows, weights), np.flatnonzero(weights)

        # Each row stands twice: with weight α, which pulls f up to y − ε, and with weight −α*,
        # which pulls it down to y + ε. Taking out the median keeps a large offset from rounding.
        twice, side = np.tile(used, 2), np.repeat([1.0, -1.0], len(used))
        middle = float(np.median(targets[used]))
        # All tubes that hold the data give one answer, so use one that rounding cannot spoil.
        spread, blur = np.ptp(targets[used]), 2 * np.spacing(np.abs(targets[used]).max())
        epsilon = spread if spread <= 2 * self.epsilon + blur else self.epsilon
        target = targets[twice] - middle - side * epsilon
        box = side * self.C * weights[twice]
        lower, upper = np.minimum(box, 0), np.maximum(box, 0)
        large = len(twice) > MOST_STORED and kernel.kind != "linear"  # which must be centred first
        K = Twice(gram(kernel, rows[used])) if large else None
        fit = self._solve("f", kernel, rows[twice], target, lower, upper, C=self.C, K=K)
        fit = fit.shifted(middle)

        net = fit.weight.reshape(2, -1).sum(axis=0)
        self._keep(kernel, {"f": fit}, rows, used[net != 0], net[net != 0, None])
        self.n_iter_ = max(fit.steps, 1)
        self._warn()
        return self

    def predict(self, X: ArrayLike) -> Floats:
        """f(x), shape (n,)."""
        return self._values(self._check_rows(X))[:, 0]
