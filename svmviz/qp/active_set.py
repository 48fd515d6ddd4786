"""The active-set method: guess which weights are free, and solve for them exactly.

With the other weights held at their bounds, the KKT conditions are a linear system. Move towards
its solution. If a weight reaches a bound on the way, hold it there. On arrival, release the held
weights that break their condition. The objective only falls, and from a good guess (the last
solution, or the interior-point method's) a few steps give the optimum with exact zeros.
"""

import math

import numpy as np
from scipy.linalg import eigh
from scipy.linalg.lapack import dposv, dpotrs

from svmviz._types import Floats, Indices
from svmviz.qp.problem import Budget, Problem

_RIDGE = 1e-13  # curvature, relative to K's entries, given to directions that have none


def active_set(
    problem: Problem, weight: Floats, budget: Budget, most_steps: int
) -> tuple[Floats, bool]:
    """Improve feasible weights. Also say whether they now meet the KKT conditions."""
    weight, lower, upper = weight.copy(), problem.lower, problem.upper
    free = problem.free(weight)
    residual = problem.target - problem.K @ weight
    arrivals = 0  # full steps in a row; the second and third remove the first one's rounding

    for _ in range(most_steps):
        rows = free.nonzero()[0]
        if arrivals or len(rows) < 2:
            bias = residual[rows].sum() / len(rows) if len(rows) else problem.bias(weight, residual)
            shortfall, rounding = residual - bias, problem.rounding(weight)
            noise = rounding + rounding[rows].max(initial=0)
            error = np.abs(shortfall[rows])
            violation = np.where(weight == lower, shortfall, -shortfall)
            wrong = (~free & (violation > 4 * noise + 2 * error.max(initial=0))).nonzero()[0]
            if len(wrong):
                worst_first = wrong[np.argsort(-violation[wrong], kind="stable")]
                free[worst_first[: 1 + len(rows) // 4]] = True
                rows, arrivals = free.nonzero()[0], 0
            elif arrivals == 3 or (error <= noise[rows]).all():
                return problem.made_feasible(_without_dust(problem, weight, rounding)), True
        if not budget.spend():
            break

        old, direction = weight[rows], _direction(problem, rows, residual[rows])
        bound = np.where(direction > 0, upper[rows], lower[rows])
        moving = direction != 0
        moved = old + ((bound - old)[moving] / direction[moving]).min(initial=1.0) * direction
        landed = moving & (np.abs(bound - moved) <= 1e-12 * (np.abs(old) + np.abs(moved)).max())
        moved[landed] = bound[landed]

        weight[rows] = moved
        residual -= problem.K.times(rows, moved - old)
        free[rows[landed]] = False
        arrivals = 0 if landed.any() else arrivals + 1
    return weight, False


def _without_dust(problem: Problem, weight: Floats, rounding: Floats) -> Floats:
    """Put on its bound any weight that only rounding keeps off it."""
    if np.count_nonzero(free := problem.free(weight)) == 1:  # the others fix it exactly
        weight = np.where(free, problem.total - math.fsum(weight[~free]), weight)
    nearer_lower = weight - problem.lower < problem.upper - weight
    bound = np.where(nearer_lower, problem.lower, problem.upper)
    distance = np.abs(weight - bound)
    harmless = distance * problem.K.lengths**2 <= 1e-10 + 100 * rounding
    return np.where(harmless & (distance <= 1e-11 * np.abs(weight).max()), bound, weight)


def _direction(problem: Problem, rows: Indices, residual: Floats) -> Floats:
    """The change in these weights, summing to zero, that makes their residuals equal.

    Where the objective is flat or curves down, the change is enormous, and a bound stops it.
    """
    matrix, ridge = problem.curvature(rows, _RIDGE)
    shortfall = residual - residual.sum() / len(rows)
    direction: Floats
    factor, direction, failed = dposv(matrix.T, shortfall, lower=True)
    if not failed:  # take the ridge's effect out again, which would otherwise need another step
        direction += dpotrs(factor, ridge * direction, lower=True)[0]
    else:
        curvatures, axes = eigh(matrix)
        direction = axes @ (shortfall @ axes / np.maximum(curvatures, ridge))
    direction -= direction.sum() / len(rows)
    return direction
