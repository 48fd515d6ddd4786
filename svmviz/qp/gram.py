"""The Gram matrix Kᵢⱼ = K(xᵢ, xⱼ), stored when it is small and otherwise computed in blocks."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from scipy.linalg.blas import dtrsm
from scipy.linalg.lapack import dpotrf, dpstrf

from svmviz._progress import report
from svmviz._types import Floats, Indices

EPSILON = float(np.finfo(float).eps)
MOST_STORED = 2000  # rows up to which the whole matrix is kept: 32 MB
BAND = 128  # rows computed at once, which stay in the processor's cache
PIVOT_RANGE = 1e-3  # a pivot under this share of the largest waits for the next band


class Gram:
    """A symmetric n × n matrix, given whole or by a function from rows and columns to a block.

    `positive` says that the matrix is known to be positive semi-definite.
    """

    def __init__(
        self, entries: Callable[[Indices, Indices], Floats] | Floats, n: int, *, positive: bool
    ) -> None:
        self.n, self.positive, self.rows = n, positive, np.arange(n)
        self._stored: Floats | None = None
        if callable(entries):
            self._entries = entries
        else:
            self._stored = entries
        if n <= MOST_STORED:
            self.whole()

    def block(self, rows: Indices, columns: Indices) -> Floats:
        if self._stored is None:
            return self._entries(rows, columns)
        return self._stored.take(rows, axis=0).take(columns, axis=1)

    def whole(self) -> Floats:
        """The matrix itself, which is stored from now on."""
        if self._stored is None and (self.n <= 2 * BAND or not self.positive):
            self._stored = self._entries(self.rows, self.rows)
        elif self._stored is None:  # it is known to be symmetric, so compute half
            K = np.empty((self.n, self.n))
            for top in range(0, self.n, BAND):
                band = self._entries(self.rows[top : top + BAND], self.rows[top:])
                K[top : top + BAND, top:], K[top:, top : top + BAND] = band, band.T
            self._stored = K
        return self._stored

    def part(self, rows: Indices) -> "Gram":
        """The Gram matrix of some of the points."""
        return Gram(lambda i, j: self.block(rows[i], rows[j]), len(rows), positive=self.positive)

    def __matmul__(self, weights: Floats) -> Floats:
        return self.times(self.rows, weights) if self._stored is None else self._stored.dot(weights)

    def times(self, columns: Indices, weights: Floats) -> Floats:
        """The sum of these columns, each times its weight."""
        if self._stored is not None:
            return np.asarray(weights.dot(self._stored.take(columns, axis=0)))
        columns, weights, total = columns[weights != 0], weights[weights != 0], np.zeros(self.n)
        for some in _pieces(len(columns), BAND):
            report()
            for rows in _pieces(self.n, 8 * BAND):
                total[rows] += weights[some] @ self._entries(columns[some], self.rows[rows])
        return total

    @cached_property
    def diagonal(self) -> Floats:
        if self._stored is not None:
            return np.array(self._stored.diagonal())
        bands = (self.rows[rows] for rows in _pieces(self.n, BAND))
        return np.concatenate([self._entries(rows, rows).diagonal() for rows in bands])

    @cached_property
    def lengths(self) -> Floats:
        """A size for each point such that |Kᵢⱼ| is at most about lengthsᵢ × lengthsⱼ."""
        if self.positive:
            return np.sqrt(self.diagonal)
        largest = np.abs(self.block(self.rows, self.sample(BAND))).max(axis=1)
        return np.asarray(np.sqrt(np.maximum(largest, np.abs(self.diagonal))))

    @cached_property
    def scale(self) -> float:
        """The typical size of an entry."""
        return float(self.lengths.dot(self.lengths)) / self.n or 1.0

    @cached_property
    def convex(self) -> bool:
        """Whether βᵀKβ ≥ 0 whenever Σβ = 0, without which a stationary point need not be best."""
        if self.positive:
            return True
        K = self.block(rows := self.sample(MOST_STORED), rows)
        if np.abs(K - K.T).max() > np.sqrt(EPSILON) * self.scale:
            raise ValueError("The kernel is not symmetric: K(x, z) must equal K(z, x).")
        rounding = 8 * len(K) * EPSILON * (np.abs(K).max() or 1.0)
        return bool(dpotrf(centred(K) + rounding * np.eye(len(K)))[1] == 0)

    def factor(self, error: float, most: int) -> Floats | None:
        """L with K = LᵀL to within `error`, unless that takes over `most` rows.

        This is Cholesky's method with the largest pivots first, a band of rows at a time.
        """
        L, left, rank = np.empty((most, self.n)), self.diagonal.copy(), 0
        while (largest := left.max()) > error:
            report()
            rows = np.argsort(-left, kind="stable")[: BAND // 4 + rank // 4]
            band = self.block(rows, self.rows) - L[:rank, rows].T @ L[:rank]
            least = max(error, PIVOT_RANGE * largest)
            triangle, order, new, _ = dpstrf(band[:, rows], tol=least)
            if rank + new > most:
                return None
            added = dtrsm(1, triangle[:new, :new], band[order[:new] - 1].T, side=1).T
            L[rank : rank + new], rank = added, rank + new
            left -= np.einsum("ij,ij->j", added, added)
            left[rows[order[: new or None] - 1]] = 0  # whatever rounding has left there
        return L[:rank]

    def sample(self, most: int) -> Indices:
        """Evenly spaced rows."""
        return self.rows if self.n <= most else np.arange(most) * self.n // most


def _pieces(n: int, size: int) -> list[slice]:
    return [slice(start, start + size) for start in range(0, n, size)]


def centred(K: Floats) -> Floats:
    """The Gram matrix once the points' mean in feature space is moved to the origin."""
    means = K.sum(axis=0) / len(K)
    result: Floats = K - means
    result -= (means - means.sum() / len(K))[:, None]
    return result
