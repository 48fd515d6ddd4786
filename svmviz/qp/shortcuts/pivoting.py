"""Block pivoting: the quickest way from a good guess to the optimum, when it works.

Solve for the free weights as if they had no bounds. Hold each that crossed a bound, release each
held weight that breaks its KKT condition, and solve again. Nothing makes the objective fall, so
this can cycle, and it gets only a few tries.
"""

import numpy as np

from svmviz._types import Floats
from svmviz.qp.problem import Budget, Problem, solve_with_bias

_TRIES = 6


def pivot(problem: Problem, weight: Floats, budget: Budget) -> Floats | None:
    """Weights that meet the KKT conditions, or None."""
    K, free, wrong_before = problem.K.whole(), problem.free(weight), len(weight)
    residual = problem.target - K.dot(weight)
    for _ in range(_TRIES):
        rows = free.nonzero()[0]
        if not len(rows) or not budget.spend():
            return None
        # As Σβ is fixed, adding a constant to K changes only the bias, and keeps K invertible.
        matrix = K.take(rows, axis=0).take(rows, axis=1)
        matrix += problem.K.scale
        missing = problem.total - weight.sum()
        if (solved := solve_with_bias(matrix, residual[rows], missing)) is None:
            return None
        moved, (change, shift) = weight.copy(), solved
        moved[rows] += change

        weight, residual = problem.clipped(moved), problem.target - K.dot(moved)
        shortfall = residual - (shift + problem.K.scale * missing)
        crossed = weight != moved
        released = ~free & ((shortfall > 0) == (weight == problem.lower))
        wrong = int(np.count_nonzero(crossed | released))
        if not wrong:  # but only the active set can tell a tiny weight from a zero one
            room = np.minimum(weight - problem.lower, problem.upper - weight)[rows]
            return weight if room.min() > 1e-9 * np.abs(weight).max() else None
        if wrong > wrong_before + 2:
            return None
        free, wrong_before = free & ~crossed | released, wrong
        if crossed.any():
            residual = problem.target - K.dot(weight)
    return None
