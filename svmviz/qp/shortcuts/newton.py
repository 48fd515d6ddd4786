"""The augmented Lagrangian method: Newton's method on the primal, with the hinge's corner rounded.

Given estimates of the weights, a point whose f falls short of its target by s gets the *trial*
weight estimate + σs. Clipped to its box, that is the slope of the rounded loss. A Newton step
solves a linear system of only the points whose trial weight is free, and can move hundreds of
others on or off their bounds. Once few move, the estimates are updated and σ grows, which
sharpens the corner.
"""

from collections.abc import Callable

import numpy as np

from svmviz._types import Floats
from svmviz.qp.problem import Budget, Problem
from svmviz.qp.shortcuts.pivoting import solve_with_bias

MOST_STEPS = 100
FIRST_SIGMA, SIGMA_GROWTH = 10, 2.5  # the first is relative to the weights
MOST_SIGMA = 1e10  # times K's entries
LONG_STEP, FEW_MOVED = 0.7, 0.25  # after which σ grows. The second is a share of the free points
SETTLED = 0.5  # an error in the estimates that ends the method, relative to a typical weight
SEARCH_STEPS, SEARCH_SLOPE = 30, 0.1  # a line search ends at this share of the first slope


def newton(problem: Problem, weight: Floats, budget: Budget) -> Floats | None:
    """Feasible weights, of which nearly the right ones are free. K must be convex and stored."""
    K, most_sigma = problem.K, MOST_SIGMA / problem.K.scale
    estimate, residual = weight, problem.target - K @ weight
    bias, sigma = 0.0, FIRST_SIGMA * min((problem.upper - problem.lower).max(), 1 / K.scale)
    if weight.any():  # a warm start, which can bear a sharper corner the nearer it is
        bias, sizes = problem.bias(weight, residual), np.abs(weight[weight != 0])
        violation = max(problem.violation(weight, residual), sizes.mean() / most_sigma)
        sigma = max(FIRST_SIGMA * sizes.max(), sizes.mean() / violation)
    trial = estimate + sigma * (residual - bias)
    clipped = problem.clipped(trial)
    free = clipped == trial

    def slope(size: float) -> float:
        """Of the objective, this far along the step."""
        there = problem.clipped(trial - size * sigma * d_f)
        return float(offset + size * curvature - d_f.dot(there))

    for _ in range(MOST_STEPS):
        rows = free.nonzero()[0]
        if not len(rows):  # the bias needs a point to hold on to
            rows = np.abs(clipped - trial).argmin(axis=0, keepdims=True)
        change = np.where(free, trial, clipped) - weight  # then correct it for how f moves
        band, missing = K.whole()[rows], problem.total - weight.sum() - change.sum()
        matrix = band.take(rows, axis=1, mode="clip")
        matrix.ravel()[:: len(rows) + 1] += 1 / sigma
        solved = solve_with_bias(matrix, -band.dot(change), missing)
        if solved is None or not budget.spend():
            return problem.made_feasible(clipped) if budget.exhausted else None
        change[rows] += solved[0]
        d_pull, d_bias = K @ change, solved[1]
        d_f, curvature = d_pull + d_bias, change.dot(d_pull)
        offset = weight.dot(d_pull) + d_bias * problem.total
        size = _line_search(slope)
        weight, bias = weight + size * change, bias + size * d_bias
        residual -= size * d_pull

        trial, was_free, before = estimate + sigma * (residual - bias), free, clipped
        clipped = problem.clipped(trial)
        free = clipped == trial
        moved = np.count_nonzero((free != was_free) | ~free & (clipped != before))
        if moved <= 1 and size in (0, 1):
            error = np.abs(clipped - estimate)[free].max(initial=abs(clipped.sum() - problem.total))
            if error * np.count_nonzero(clipped) <= SETTLED * np.abs(clipped).sum():
                return problem.made_feasible(clipped)
        if not 0 < size <= LONG_STEP and moved <= 1 + FEW_MOVED * len(rows):
            # The same points stay free for the next step, which saves about a fifth of the steps.
            estimate, sigma = clipped, min(SIGMA_GROWTH * sigma, most_sigma)
            trial = estimate + sigma * (residual - bias)
    return None


def _line_search(slope: Callable[[float], float]) -> float:
    """About where in [0, 1] a convex function is lowest: regula falsi on its slope."""
    low, high, at_low, at_high = 0.0, 1.0, slope(0), slope(1)
    flat, size = SEARCH_SLOPE * abs(at_low), 1.0
    if at_low >= 0 or at_high <= SEARCH_SLOPE**2 * flat:
        return float(at_low < 0)
    for _ in range(SEARCH_STEPS):
        size = (low * at_high - high * at_low) / (at_high - at_low)
        if abs(here := slope(size)) <= flat:
            break
        if here > 0:  # halving the slope at the end that stays keeps both ends moving
            high, at_high, at_low = size, here, at_low / 2
        else:
            low, at_low, at_high = size, here, at_high / 2
    return size
