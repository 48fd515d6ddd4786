"""Several classes from one machine for each pair, in the order (0, 1), (0, 2), …, (1, 2), …"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from svmviz._types import Floats, Indices, Mask, Rows
from svmviz.kernels import Kernel
from svmviz.qp.gram import MOST_STORED, Gram


def pairs(
    kernel: Kernel, X: Rows, index: Indices, used: Mask, k: int
) -> Iterator[tuple[int, int, Indices, Gram | None]]:
    """Each pair of classes and its rows, with their Gram matrix if it pays to make them together.

    A class's own block of kernel values serves all its k − 1 pairs.
    """
    pays = k > 3 and len(index) <= 10_000 and 2 * np.bincount(index).max() <= MOST_STORED
    if not pays or kernel.kind == "linear":  # which each pair centres for itself
        for a, b in combinations(range(k), 2):
            yield a, b, (((index == a) | (index == b)) & used).nonzero()[0], None
        return
    members, block = [((index == c) & used).nonzero()[0] for c in range(k)], kernel._among(X)
    own = [block(rows, rows) for rows in members]
    for a, b in combinations(range(k), 2):
        rows, between = np.append(members[a], members[b]), block(members[a], members[b])
        K, m = np.empty((len(rows), len(rows))), len(between)
        K[:m, :m], K[:m, m:], K[m:, :m], K[m:, m:] = own[a], between, between.T, own[b]
        yield a, b, rows, Gram(K, len(rows), positive=kernel._is_positive)


def tally(f: Floats, k: int) -> tuple[Floats, Floats]:
    """Each class's wins and total f, from each pair's f. f > 0 is a win for the later class."""
    wins, total = np.zeros((2, k, *f.shape[1:]))
    for value, (a, b) in zip(f, combinations(range(k), 2), strict=True):
        wins[a] += value <= 0
        wins[b] += value > 0
        total[a] -= value
        total[b] += value
    return wins, total


def class_scores(f: Floats, k: int) -> Floats:
    """For each row of f, each class's wins plus less than ⅓ for its total, which settles ties."""
    wins, total = tally(f.T, k)
    scores: Floats = wins + total / (3 * (np.abs(total) + 1))
    return scores.T


def pack(weights: Floats, index: Indices, k: int) -> Floats:
    """LIBSVM's layout: for each support vector, its weight against each of the other classes.

    There f > 0 is a win for the earlier class, hence the change of sign.
    """
    packed = np.zeros((k - 1, len(index)))
    for weight, (a, b) in zip(weights.T, combinations(range(k), 2), strict=True):
        packed[b - 1, index == a] -= weight[index == a]
        packed[a, index == b] -= weight[index == b]
    return packed
