"""The Gram matrix Kᵢⱼ = K(xᵢ, xⱼ), stored when it is small and otherwise computed in blocks."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from scipy.linalg.lapack import dpotrf, dpstrf

from svmviz._progress import report
from svmviz._types import Floats, Indices

EPSILON = float(np.finfo(float).eps)
MOST_STORED = 2000  # rows up to which the whole matrix is kept: 32 MB
_TESTED = 2000  # rows on which a kernel of unknown kind is tested


class Gram:
    """A symmetric n × n matrix, given whole or by a function from rows and columns to a block.

    `positive` says that the matrix is known to be positive semi-definite.
    """

    def __init__(
        self, entries: Callable[[Indices, Indices], Floats] | Floats, n: int, *, positive: bool
    ) -> None:
        self.n, self.positive, self.rows = n, positive, np.arange(n)
        self._stored: Floats | None = None
        if not callable(entries):
            self._stored = entries
            return
        self._entries = entries
        if n <= MOST_STORED:
            self.whole()

    def block(self, rows: Indices, columns: Indices) -> Floats:
        if self._stored is None:
            return self._entries(rows, columns)
        return self._stored.take(rows, axis=0).take(columns, axis=1)

    def whole(self) -> Floats:
        """The matrix itself, which is stored from now on."""
        if self._stored is None and (self.n <= 256 or not self.positive):
            self._stored = self._entries(self.rows, self.rows)
        elif self._stored is None:  # it is known to be symmetric, so compute half
            K = np.empty((self.n, self.n))
            for top in range(0, self.n, 128):
                band = self._entries(self.rows[top : top + 128], self.rows[top:])
                K[top : top + 128, top:], K[top:, top : top + 128] = band, band.T
            self._stored = K
        return self._stored

    def part(self, rows: Indices) -> "Gram":
        """The Gram matrix of some of the points."""
        part = Gram(lambda i, j: self.block(rows[i], rows[j]), len(rows), positive=self.positive)
        part.whole()
        return part

    def __matmul__(self, weights: Floats) -> Floats:
        if self._stored is not None:
            return np.asarray(self._stored.dot(weights))
        return self.times(self.rows, weights)

    def times(self, columns: Indices, weights: Floats) -> Floats:
        """The sum of these columns, each times its weight."""
        if self._stored is not None:
            return np.asarray(weights.dot(self._stored.take(columns, axis=0)))
        columns, weights, total = columns[weights != 0], weights[weights != 0], np.zeros(self.n)
        for some in _pieces(len(columns), 256):
            report()
            for rows in _pieces(self.n, 2048):
                total[rows] += self._entries(self.rows[rows], columns[some]) @ weights[some]
        return total

    @cached_property
    def diagonal(self) -> Floats:
        if self._stored is not None:
            return np.array(self._stored.diagonal())
        blocks = (self._entries(self.rows[rows], self.rows[rows]) for rows in _pieces(self.n, 64))
        return np.concatenate([block.diagonal() for block in blocks])

    @cached_property
    def lengths(self) -> Floats:
        """A size for each point such that |Kᵢⱼ| is at most about lengthsᵢ × lengthsⱼ."""
        if self.positive:
            return np.sqrt(self.diagonal)
        largest = np.abs(self.block(self.rows, self._sample(100))).max(axis=1)
        return np.asarray(np.sqrt(np.maximum(largest, np.abs(self.diagonal))))

    @cached_property
    def scale(self) -> float:
        """The typical size of an entry."""
        return float(self.lengths.dot(self.lengths)) / self.n or 1.0

    @cached_property
    def narrow(self) -> bool:
        """Whether a typical point resembles no other, but for its copies: K is nearly diagonal."""
        if not self.positive:
            return False
        rows = self._sample(32)
        sizes = self.diagonal[rows, None] + self.diagonal + EPSILON * self.scale
        likeness = 2 * self.block(rows, self.rows) / sizes  # 1 for equal points
        return bool(likeness.max(axis=1, where=likeness < 1 - 1e-12, initial=0).mean() < 0.4)

    @cached_property
    def convex(self) -> bool:
        """Whether βᵀKβ ≥ 0 whenever Σβ = 0, without which a stationary point need not be best."""
        if self.positive:
            return True
        rows = self._sample(_TESTED)
        K = self.block(rows, rows)
        if np.abs(K - K.T).max() > 1e-8 * self.scale:
            raise ValueError("The kernel is not symmetric: K(x, z) must equal K(z, x).")
        rounding = 8 * len(K) * EPSILON * (np.abs(K).max() or 1.0)
        return bool(dpotrf(centred(K) + rounding * np.eye(len(K)))[1] == 0)

    def low_rank_factor(self, error: float) -> Floats | None:
        """A matrix L of few rows with K = LᵀL to within `error`, if there is one.

        This is Cholesky's method, taking the largest pivot first and stopping early.
        """
        error, most = max(error, 1e-13 * self.scale), min(self.n // 2, 300)
        sample = self._sample(min(200, 2 * most))
        triangle, order, rank, _ = dpstrf(self.block(sample, sample).T, tol=error, lower=True)
        if rank > len(sample) // 2:
            return None
        if len(sample) == self.n:
            return np.asarray(np.tril(triangle[:, :rank]).T.take(order.argsort(), axis=1))
        L, left = np.empty((most, self.n)), self.diagonal.copy()
        for rank in range(most):
            pivot = left.argmax(axis=0, keepdims=True)
            if left[pivot] <= error:
                return L[:rank]
            row = self.times(pivot, np.ones(1)) - L[:rank, pivot[0]] @ L[:rank]
            L[rank] = row / np.sqrt(left[pivot])
            left -= L[rank] ** 2
        return None

    def _sample(self, most: int) -> Indices:
        return self.rows if self.n <= most else np.arange(most) * self.n // most


class Twice(Gram):
    """The Gram matrix of some points followed by the same again, at the cost of one copy."""

    def __init__(self, once: Gram) -> None:
        self._once, n = once, once.n
        super().__init__(lambda i, j: once.block(i % n, j % n), 2 * n, positive=once.positive)

    def times(self, columns: Indices, weights: Floats) -> Floats:
        used = weights != 0
        return np.tile(self._once.times(columns[used] % self._once.n, weights[used]), 2)


def _pieces(n: int, size: int) -> list[slice]:
    """Blocks this small stay in the processor's cache."""
    return [slice(start, start + size) for start in range(0, n, size)]


def centred(K: Floats) -> Floats:
    """The Gram matrix once the points' mean in feature space is moved to the origin."""
    means = K.sum(axis=0) / len(K)
    result: Floats = K - means - (means - means.sum() / len(K))[:, None]
    return result
