"""Kernels: functions K(x, z) that stand in for the dot product x·z."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.metrics.pairwise import euclidean_distances

from svmviz._types import Floats, Indices, Rows

__all__ = ["Kernel"]

KernelFunction: TypeAlias = Callable[[Any, Any], Any]
KERNEL_NAMES = ("linear", "poly", "rbf", "sigmoid")

_LARGEST_VALUE = 1e100  # the solver multiplies several kernel values together
_LEAST_EXPONENT = -200  # numbers near underflow are very slow, and e⁻²⁰⁰ is as good as zero
_FAR = 20  # γ‖x − mean‖², past which expanding ‖x − z‖² costs two digits
_MOST_DEGREE = 100
_BLOCK = 2**18  # kernel values held at once: 2 MB, which stays in the processor's cache


@dataclass(frozen=True)
class Kernel:
    """One of the four named kernels with its parameters, or a function of two arrays."""

    kind: str | KernelFunction = "rbf"
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 0.0

    def __call__(self, A: Rows, B: Rows) -> Floats:
        """The matrix of K(a, b), with a row for each a in A and a column for each b in B."""
        if callable(self.kind):
            return _call_checked(self.kind, A, B)
        if self.kind == "rbf":
            K = _squared_distances(A, B)
            K *= -self.gamma
            return np.exp(np.maximum(K, _LEAST_EXPONENT, out=K), out=K)
        with np.errstate(over="ignore", invalid="ignore"):
            product = A @ B.T
            K = np.asarray(product.toarray() if sparse.issparse(product) else product)
            if self.kind == "sigmoid":
                K = np.tanh(self.gamma * K + self.coef0)
            elif self.kind == "poly":
                base = self.gamma * K
                base += self.coef0
                K = np.square(base) if self.degree >= 2 else base**self.degree
                for _ in range(self.degree - 2):  # many times faster than base ** degree
                    K *= base
        if not -_LARGEST_VALUE < K.min(initial=0) <= K.max(initial=0) < _LARGEST_VALUE:
            raise ValueError(f"The kernel's values overflow. {self._to_shrink()}")
        return K

    def weighted_sum(self, X: Rows, centres: Rows, weights: Floats) -> Floats:
        """Σⱼ weightsⱼ K(x, centresⱼ) for each row x of X, a block of rows at a time."""
        total = np.zeros((X.shape[0], *weights.shape[1:]))
        if len(weights):
            rows = max(_BLOCK // len(weights), 32)
            for start in range(0, len(total), rows):
                total[start : start + rows] = self(X[start : start + rows], centres) @ weights
        return total

    def _among(self, X: Rows) -> Callable[[Indices, Indices], Floats]:
        """A function from two lists of X's rows to that block of the Gram matrix."""
        if self.kind != "rbf" or X.shape[1] <= 4 or sparse.issparse(X):
            return lambda i, j: self(X[i], X[j])
        # With many features, −‖a − b‖² = 2a·b − ‖a‖² − ‖b‖² is far quicker, as one matrix
        # product. It loses digits where a and b are both far from the mean, so redo those.
        moved = np.sqrt(self.gamma) * (X - X.sum(axis=0) / len(X))
        squares, ones = np.einsum("ij,ij->i", moved, moved), np.ones(len(X))
        left = np.column_stack([2 * moved, -squares, ones])
        right = np.column_stack([moved, ones, -squares])
        far, may_underflow = squares > _FAR, -4 * squares.max() < _LEAST_EXPONENT

        def block(i: Indices, j: Indices) -> Floats:
            K: Floats = left.take(i, axis=0) @ right.take(j, axis=0).T
            if may_underflow:
                np.clip(K, _LEAST_EXPONENT, 0, out=K)
            np.exp(K, out=K)
            if far[i].any() and far[j].any():
                K[np.ix_(far[i], far[j])] = self(X[i[far[i]]], X[j[far[j]]])
            return K

        return (lambda i, j: self(X[i], X[j])) if far.mean() > 0.5 else block

    def _on_grid(self, xs: Floats, ys: Floats, centres: Floats, weights: Floats) -> Floats:
        """`weighted_sum` at every point (x, y) of a grid, with a row for each y."""
        if self.kind == "rbf":
            # exp(−γ‖x − z‖²) is a product of one factor for each axis.
            across = self(xs[:, None], centres[:, :1])
            up = self(ys[:, None], centres[:, 1:])
            return (up * weights) @ across.T
        if self.kind in ("linear", "poly") and self.degree <= 8:
            # A polynomial is fixed by its values at degree + 1 points along each axis.
            count = 2 if self.kind == "linear" else self.degree + 1
            (x_nodes, across), (y_nodes, up) = _interpolation(xs, count), _interpolation(ys, count)
            values = self.weighted_sum(grid_points(x_nodes, y_nodes), centres, weights)
            return up @ values.reshape(count, count) @ across.T
        return self.weighted_sum(grid_points(xs, ys), centres, weights).reshape(len(ys), len(xs))

    @property
    def _is_positive(self) -> bool:
        """Whether theory promises a positive semi-definite Gram matrix on all data."""
        return self.kind in ("linear", "rbf") or (self.kind == "poly" and self.coef0 >= 0)

    def _to_shrink(self) -> str:
        """How to bring the kernel's values down, as a sentence."""
        if self.kind == "poly":
            return f"Scale the features, or lower degree={self.degree} or gamma={self.gamma:g}."
        return "Scale the features, for instance with StandardScaler."

    def __str__(self) -> str:
        if callable(self.kind):
            return f"{getattr(self.kind, '__name__', 'K').replace('<lambda>', 'K')}(x, z)"
        times = "" if self.gamma == 1 else f"{self.gamma:.3g} "
        inner = f"{times}x·z"
        if self.coef0:
            inner += f" {'+' if self.coef0 > 0 else '−'} {abs(self.coef0):.3g}"
        power = str(self.degree).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
        return {
            "linear": "x·z",
            "poly": f"({inner}){power}",
            "rbf": f"exp(−{times}‖x − z‖²)",
            "sigmoid": f"tanh({inner})",
        }[self.kind]


def grid_points(xs: Floats, ys: Floats) -> Floats:
    """Every point (x, y) of a grid, row after row."""
    return np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))])


def _squared_distances(A: Rows, B: Rows) -> Floats:
    distances: Floats
    if sparse.issparse(A) or sparse.issparse(B):
        distances = euclidean_distances(A, B, squared=True)
    else:  # by subtraction, which stays exact far from the origin
        distances = cdist(A, B, "sqeuclidean")
    return distances


def _interpolation(axis: Floats, count: int) -> tuple[Floats, Floats]:
    """Chebyshev nodes on an axis, and the matrix from values at the nodes to values on the axis."""
    chebyshev = np.polynomial.chebyshev
    middle, half = (axis[-1] + axis[0]) / 2, (axis[-1] - axis[0]) / 2
    nodes = chebyshev.chebpts1(count)
    basis = chebyshev.chebvander(np.append(nodes, (axis - middle) / half), count - 1)
    return middle + half * nodes, basis[count:] @ np.linalg.inv(basis[:count])


def _call_checked(function: KernelFunction, A: Rows, B: Rows) -> Floats:
    result = function(A, B)
    K = np.array(result.toarray() if sparse.issparse(result) else result, dtype=np.float64)
    if K.shape != (A.shape[0], B.shape[0]):
        raise ValueError(
            f"Given {A.shape[0]} rows and {B.shape[0]} rows, the kernel function must return a "
            f"matrix of shape {A.shape[0], B.shape[0]}, but returned shape {K.shape}."
        )
    if not np.abs(K).max(initial=0) < _LARGEST_VALUE:
        raise ValueError(f"The kernel function returned the value {np.abs(K).max():g}.")
    return K
