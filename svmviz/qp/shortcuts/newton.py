"""Newton's method on the primal, with the corners of the hinge loss rounded off.

A point whose f falls short of its target by s *wishes* for the weight anchor + σs, and *wants*
that wish clipped to its box, which is the slope of the rounded loss. At the rounded problem's
optimum every point has the weight that it wants. A Newton step solves one linear system, of only
the points that want a free weight, and can move hundreds of others on or off their bounds. Once
few move, the wanted weights become the next anchor and σ grows, which sharpens the corners. This
is the augmented Lagrangian method.
"""

from collections.abc import Callable

import numpy as np
from scipy.linalg.blas import dsymv

from svmviz._types import Floats, Indices
from svmviz.qp.problem import Budget, Problem, solve_with_bias

_MOST_STEPS = 100


def newton(problem: Problem, weight: Floats, budget: Budget) -> Floats:
    """Feasible weights, of which nearly the right ones are free. The problem must be convex."""
    K, scale = problem.K.whole(), problem.K.scale
    anchor, pull = weight, K.dot(weight)  # f = pull + bias
    bias, sigma = 0.0, 10 * min((problem.upper - problem.lower).max(), 1 / scale)
    if weight.any():  # a warm start, which can bear sharper corners
        bias, sigma = problem.bias(weight, problem.target - pull), 10 * np.abs(weight).max()
    wish = anchor + sigma * (problem.target - pull - bias)
    wanted = problem.clipped(wish)
    free = wanted == wish

    def slope(size: float) -> float:
        """Of the objective, this far along the step."""
        wants = problem.clipped(wish - (size * sigma) * d_f)
        return float(start + size * curvature - d_f.dot(wants))

    for _ in range(_MOST_STEPS):
        rows = free.nonzero()[0]
        if not len(rows):  # the bias needs a point to hold on to
            rows = np.abs(wanted - wish).argmin(keepdims=True)
        change = np.where(free, wish, wanted) - weight
        d_bias = _balance(K, rows, sigma, change, problem.total - weight.sum())
        if d_bias is None or not budget.spend():
            break

        d_pull = dsymv(1, K.T, change)  # reads only half of K
        d_f, curvature = d_pull + d_bias, float(change.dot(d_pull))
        start = float(weight.dot(d_pull)) + d_bias * problem.total
        size = _lowest(slope)
        weight, pull, bias = weight + size * change, pull + size * d_pull, bias + size * d_bias

        shortfall, was_free, was_wanted = problem.target - pull - bias, free, wanted
        wish = anchor + sigma * shortfall
        wanted = problem.clipped(wish)
        free = wanted == wish
        moved = np.count_nonzero((free != was_free) | ~free & (wanted != was_wanted))
        if moved <= 1 and size in (0, 1):
            break
        if size > 0.7 and moved <= 1 + len(rows) / 4:
            # The same points stay free for the next step, which saves about a fifth of the steps.
            anchor, sigma = wanted, min(2.5 * sigma, 1e10 / scale)
            wish = anchor + sigma * shortfall
    return problem.made_feasible(wanted)


def _balance(
    K: Floats, rows: Indices, sigma: float, change: Floats, missing: float
) -> float | None:
    """Correct `change` in the free rows, whose wishes move with f. Return the change in b."""
    band = K.take(rows, axis=0)
    matrix = band.take(rows, axis=1)
    matrix.ravel()[:: len(rows) + 1] += 1 / sigma
    if (solved := solve_with_bias(matrix, -band.dot(change), missing - change.sum())) is None:
        return None
    correction, d_bias = solved
    change[rows] += correction
    return d_bias


def _lowest(slope: Callable[[float], float]) -> float:
    """About where in [0, 1] a convex function is lowest, given its slope."""
    low, high, at_low, at_high = 0.0, 1.0, slope(0), slope(1)
    flat, size = abs(at_low) / 10, 1.0
    if at_low >= 0 or at_high <= flat / 100:
        return float(at_low < 0)
    for _ in range(30):  # regula falsi, halving the slope at the end that stays
        size = (low * at_high - high * at_low) / (at_high - at_low)
        if abs(here := slope(size)) <= flat:
            break
        if here > 0:
            high, at_high, at_low = size, here, at_low / 2
        else:
            low, at_low, at_high = size, here, at_high / 2
    return size
