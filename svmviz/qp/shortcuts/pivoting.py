"""Block pivoting: the quickest way from a good guess to the optimum, when it works.

Solve for the free weights as if they had no bounds. Hold each that crossed a bound, release each
held weight that breaks its KKT condition, and solve again. Nothing makes the objective fall, so
this can cycle, and it gives up when the number of wrong weights grows.
"""

import numpy as np

from svmviz._types import Floats
from svmviz.qp.problem import Budget, Problem

MOST_STEPS = 25
GROWTH = 0.5  # in the wrong weights that is borne, relative to the free ones
TINY = 1e-9  # a weight this near a bound, relative to the largest, is left to the active set


def pivot(problem: Problem, weight: Floats, budget: Budget) -> Floats | None:
    """Weights that meet the KKT conditions. K must be stored."""
    K, free, fewest = problem.K.whole(), problem.free(weight), len(weight)
    residual = problem.target - K.dot(weight)
    for _ in range(MOST_STEPS):
        rows, missing = free.nonzero()[0], problem.total - weight.sum()
        if not len(rows) or not budget.spend():
            return None
        if (solved := problem.solve_free(rows, residual[rows], missing)) is None:
            return None
        moved, (change, bias) = weight.copy(), solved
        moved[rows] += change
        weight, residual = problem.clipped(moved), problem.target - K.dot(moved)
        crossed, released = (
            weight != moved,
            ~free & ((residual > bias) == (weight == problem.lower)),
        )
        if not (wrong := int(np.count_nonzero(crossed | released))):
            room = np.minimum(weight - problem.lower, problem.upper - weight)[rows]
            return weight if room.min() > TINY * np.abs(weight).max() else None
        if wrong > fewest + 2 + GROWTH * len(rows):
            return None
        free, fewest = free & ~crossed | released, min(wrong, fewest)
        if crossed.any():
            residual = problem.target - K.dot(weight)
    return None
