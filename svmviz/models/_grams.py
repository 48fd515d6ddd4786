"""Gram matrices of a model's rows, made so as to save time and digits."""

from functools import lru_cache

import numpy as np
from scipy import sparse

from svmviz._types import Floats, Indices, Rows
from svmviz.kernels import Kernel
from svmviz.qp.gram import MOST_STORED, Gram


class _Linear(Gram):
    """K = XXᵀ, so that Kβ = Xw needs no kernel values."""

    def __init__(self, kernel: Kernel, X: Rows) -> None:
        super().__init__(kernel._among(X), X.shape[0], positive=True)
        self._X = X

    def times(self, columns: Indices, weights: Floats) -> Floats:
        return np.asarray(self._X @ (weights @ self._X[columns]))


class Twice(Gram):
    """The Gram matrix of some points followed by the same again, at the cost of one copy."""

    def __init__(self, once: Gram) -> None:
        self._once, n = once, once.n
        super().__init__(lambda i, j: once.block(i % n, j % n), 2 * n, positive=once.positive)

    def times(self, columns: Indices, weights: Floats) -> Floats:
        used = weights != 0
        return np.tile(self._once.times(columns[used] % self._once.n, weights[used]), 2)


def gram(kernel: Kernel, X: Rows) -> Gram:
    if kernel.kind == "linear" and X.shape[0] > MOST_STORED:
        return _Linear(kernel, X)
    return Gram(kernel._among(X), X.shape[0], positive=kernel._is_positive)


def centred_gram(
    kernel: Kernel, X: Rows, *, may_move: bool = True, remember: bool = False
) -> tuple[Gram, Rows, Floats | None]:
    """The Gram matrix, the rows that it was made from, and where their origin was moved to.

    Far from the origin, the differences between dot products are lost to rounding. For the linear
    kernel and weights that sum to zero, moving the origin changes only the bias.
    """
    moves = may_move and kernel.kind == "linear" and not sparse.issparse(X)
    origin = X.sum(axis=0) / len(X) if moves else None
    moved = X - origin if moves else X
    plain = isinstance(kernel.kind, str) and not sparse.issparse(X)
    if remember and plain and len(X) <= MOST_STORED and X.size <= 10**6:
        return _remembered_gram(kernel, moved.tobytes(), len(X)), moved, origin
    return gram(kernel, moved), moved, origin


@lru_cache(maxsize=3)
def _remembered_gram(kernel: Kernel, rows: bytes, n: int) -> Gram:
    """When only C changes, K does not, and computing it would be most of a warm fit."""
    return gram(kernel, np.frombuffer(rows).reshape(n, -1))
