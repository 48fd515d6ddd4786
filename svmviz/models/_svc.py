"""The support vector classifier."""

from typing import Any

import numpy as np

from svmviz._types import Floats, Indices, Rows
from svmviz.kernels import Kernel, KernelFunction
from svmviz.models._classifier import Classifier
from svmviz.models._machine import Machine
from svmviz.models._many_pairs import small_pairs
from svmviz.qp.gram import Gram


class SVC(Classifier):
    """A support vector classifier that proves its answer, with scikit-learn's interface.

    Parameters
    ----------
    C : the price of a unit of slack. `math.inf` is the hard margin.
    kernel : "linear", "poly", "rbf", "sigmoid", or a function from arrays of shapes (n, d) and
        (m, d) to a matrix of shape (n, m).
    degree, gamma, coef0 : as in (γ x·z + coef0)^degree, exp(−γ‖x − z‖²) and tanh(γ x·z + coef0).
    tol : the relative duality gap to reach. A fit that cannot reach it warns, and says why.
    max_iter : a limit on the solver's steps, or -1 for none.
    class_weight : multiplies C for each class: a dict, or "balanced".
    warm_start : start from the last solution, which is quicker after a small change.

    Attributes
    ----------
    classes_, class_weight_, support_, support_vectors_, n_support_, dual_coef_, intercept_,
    coef_, n_iter_, shape_fit_ : as in scikit-learn.
    duality_gap_ : the gap reached; with several classes, the largest over the pairs.
    alpha_, slack_ : α and ξ for each training row, shape (n,). Two classes only.
    margin_ : the distance 1/‖w‖ from the boundary to the strip's edge. Two classes only.
    """

    def __init__(
        self,
        *,
        C: float = 1.0,
        kernel: str | KernelFunction = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        tol: float = 1e-6,
        max_iter: int = -1,
        class_weight: dict[Any, float] | str | None = None,
        warm_start: bool = False,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.tol = tol
        self.max_iter = max_iter
        self.class_weight = class_weight
        self.warm_start = warm_start

    def _fit_pair(
        self, key: Any, kernel: Kernel, X: Rows, y: Floats, cost: Floats, K: Gram | None
    ) -> Machine:
        """The dual of lesson 06, in the weights αy."""
        box = self.C * cost * y
        lower, upper = np.minimum(box, 0), np.maximum(box, 0)
        return self._solve(key, kernel, X, y, lower, upper, C=self.C, K=K)

    def _fit_together(
        self, kernel: Kernel, X: Rows, members: list[Indices], cost: Floats
    ) -> dict[tuple[int, int], Machine]:
        limited = self.max_iter != -1 or np.isinf(self.C)
        return {} if limited else small_pairs(kernel, X, members, self.C * cost, self.tol)

    def _slack(self, shortfall: Floats) -> Floats:
        return np.maximum(0, shortfall)
