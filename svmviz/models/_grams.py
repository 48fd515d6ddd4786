"""Gram matrices of a model's rows, made so as to save time and digits."""

from functools import lru_cache

import numpy as np
from scipy import sparse
from scipy.linalg.blas import daxpy

from svmviz._progress import report
from svmviz._types import Floats, Indices, Mask, Rows
from svmviz.kernels import Kernel
from svmviz.qp.gram import MOST_STORED, Gram

_CACHE_BYTES = 2**27
_BAND = 32  # rows computed at once


class _Linear(Gram):
    """K = XXᵀ, so that Kβ = Xw needs no kernel values."""

    def __init__(self, kernel: Kernel, X: Rows) -> None:
        super().__init__(kernel._among(X), X.shape[0], positive=True)
        self._X = X

    def times(self, columns: Indices, weights: Floats) -> Floats:
        return np.asarray(self._X @ (weights @ self._X[columns]))


class _Cached(Gram):
    """A large matrix that keeps the rows it used last, as a free weight's is needed every round."""

    def __init__(self, kernel: Kernel, X: Rows) -> None:
        super().__init__(kernel._among(X), X.shape[0], positive=kernel._is_positive)
        self._cache: dict[int, Floats] = {}  # in the order of their last use
        self._room = _CACHE_BYTES // (8 * self.n)

    def block(self, rows: Indices, columns: Indices) -> Floats:
        known = self._knows(rows)
        if not known.any():
            return super().block(rows, columns)
        block = np.empty((len(rows), len(columns)))
        for place in known.nonzero()[0]:
            block[place] = self._cache[rows[place]].take(columns)
        if not known.all():
            block[~known] = super().block(rows[~known], columns)
        return block

    def times(self, columns: Indices, weights: Floats) -> Floats:
        columns, weights = columns[weights != 0], weights[weights != 0]
        total, cache, known = np.zeros(self.n), self._cache, self._knows(columns)
        for row, weight in zip(columns[known].tolist(), weights[known], strict=True):
            cache[row] = cache.pop(row)
            total = daxpy(cache[row], total, a=weight)
        # Rows that this call uses never displace each other, or none would last to the next.
        columns, weights, room = columns[~known], weights[~known], self._room - known.sum()
        for top in range(0, min(room, len(columns)), _BAND):
            report()
            some = slice(top, min(top + _BAND, room))
            band = self._entries(columns[some], self.rows)
            total += weights[some] @ band
            for row, values in zip(columns[some].tolist(), band, strict=True):
                if len(cache) == self._room:
                    del cache[next(iter(cache))]
                cache[row] = values.copy()
        return total + super().times(columns[room:], weights[room:])

    def _knows(self, rows: Indices) -> Mask:
        return np.array([row in self._cache for row in rows.tolist()], dtype=bool)


class Twice(Gram):
    """The Gram matrix of some points followed by the same again, at the cost of one copy."""

    def __init__(self, once: Gram) -> None:
        self._once, n = once, once.n
        super().__init__(lambda i, j: once.block(i % n, j % n), 2 * n, positive=once.positive)

    def times(self, columns: Indices, weights: Floats) -> Floats:
        used = weights != 0
        return np.tile(self._once.times(columns[used] % self._once.n, weights[used]), 2)


def gram(kernel: Kernel, X: Rows) -> Gram:
    if X.shape[0] > MOST_STORED:
        return _Linear(kernel, X) if kernel.kind == "linear" else _Cached(kernel, X)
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
