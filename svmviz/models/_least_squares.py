"""The least-squares SVM, which needs one linear system and no QP."""

import math
from typing import Any

import numpy as np
from scipy.linalg.lapack import dgesv, dsysv

from svmviz._progress import report
from svmviz._types import Floats, Rows
from svmviz.kernels import Kernel, KernelFunction
from svmviz.models._checks import check_finite_c
from svmviz.models._classifier import Classifier
from svmviz.models._diagnosis import why_unsolved
from svmviz.models._grams import centred_gram
from svmviz.models._machine import Machine, function_of
from svmviz.qp.certificate import Solution
from svmviz.qp.gram import Gram
from svmviz.qp.problem import Problem

_BLOCK = 1000  # unknowns eliminated at once


class LSSVC(Classifier):
    """Minimises ½‖w‖² + ½C Σ eᵢ², where y f(x) = 1 − e holds with equality for every point.

    The parameters and attributes are those of `SVC`, without the solver's options. C must be
    finite, and the limit is 10,000 rows. `slack_` is e and `alpha_` is Ce; both may be negative.
    """

    _most_rows = 10_000  # the system then takes 800 MB

    def __init__(
        self,
        *,
        C: float = 1.0,
        kernel: str | KernelFunction = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        class_weight: dict[Any, float] | str | None = None,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.class_weight = class_weight

    def _fit_pair(
        self, key: Any, kernel: Kernel, X: Rows, y: Floats, cost: Floats, K: Gram | None
    ) -> Machine:
        """Solve (K + I/C) β + b = y and Σβ = 0 for the weights β = αy."""
        check_finite_c(self)
        K, moved, origin = (K, X, None) if K else centred_gram(kernel, X)
        n, price = len(y), self.C * cost
        system = np.full((n + 1, n + 1), K.scale)
        for rows in np.array_split(K.rows, 1 + n // 256):
            system[rows, :n] = K.block(rows, K.rows)
        system[K.rows, K.rows] += 1 / price
        system[n, n] = 0
        answer = _solve(system, np.append(y, 0))
        if not np.isfinite(answer).all():
            raise ValueError(why_unsolved(kernel, self.C, K.convex))

        weight, bias = answer[:n], answer[n] * K.scale
        pull = K @ weight
        shortfall, squared_norm = y - pull - bias, float(weight @ pull)
        primal = (squared_norm + price @ shortfall**2) / 2
        dual = float(weight @ y - (squared_norm + weight @ (weight / price)) / 2)
        gap = abs(primal - dual) / max(abs(primal), abs(dual)) if K.convex else math.nan
        unbounded = Problem(K, y, np.full(n, -math.inf), np.full(n, math.inf))
        solution = Solution(weight, bias, y - pull, squared_norm, gap)
        return Machine(
            *function_of(unbounded, solution, kernel, moved, origin),
            shortfall=shortfall,
            gap=gap,
            steps=1,
            warning=None if gap <= 1e-6 else why_unsolved(kernel, self.C, K.convex),
        )

    def _slack(self, shortfall: Floats) -> Floats:
        return shortfall


def _solve(system: Floats, right: Floats) -> Floats:
    """Solve a symmetric system, overwriting it. The answer is NaN if it is singular.

    One call to LAPACK cannot be interrupted, so a large system is eliminated a block at a time.
    """
    if len(right) <= 2 * _BLOCK:
        *_, answer, singular = dsysv(system, right, lwork=64 * len(right), lower=False)
        return np.asarray(answer * math.nan if singular else answer)
    report(left=f"{len(right):,} unknowns left")
    head, tail = slice(_BLOCK), slice(_BLOCK, None)
    side, rest = system[head, tail], system[tail, tail]
    *_, solved, singular = dgesv(system[head, head], np.column_stack([side, right[head]]))
    if singular:
        return right * math.nan
    for top in range(0, len(rest), _BLOCK):  # only the blocks on and above the diagonal are read
        rest[top : top + _BLOCK, top:] -= side[:, top : top + _BLOCK].T @ solved[:, top:-1]
    first = solved[:, -1].copy()
    remaining, side[:] = right[tail] - first @ side, solved[:, :-1]
    del solved  # `side` holds it now, in memory that is already spent
    others = _solve(rest, remaining)
    return np.concatenate([first - side @ others, others])
