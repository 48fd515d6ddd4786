"""Projected gradient descent with Barzilai–Borwein step sizes.

A step costs one product with K, where the other methods factorise the free weights' block. That
wins when hundreds of points are free and nearly independent, and loses badly otherwise. So the
method gives up when `patience` steps in a row fail to halve the KKT violation.
"""

from collections import deque
from itertools import count

import numpy as np

from svmviz._types import Floats
from svmviz.qp.gram import EPSILON, MOST_STORED, Gram
from svmviz.qp.problem import Budget, Problem

LEAST_ROWS = 300  # below which a factorisation is as cheap as a few steps
STEPS_PER_UNIT = 25  # of the budget: they take about as long as one step of another method
NARROW, SAME = 0.4, 0.999999  # a point's likeness to its nearest neighbour, and to a copy
SAMPLE = 32  # points that are compared with all the others
LEAST_CURVATURE = 1e-4  # that is believed, relative to K's entries
MEMORY = 10  # a step may raise the objective, but not above this many of its last values
AGREEMENT = 0.5  # of the short step size with the long one, below which the long one overshoots
SHORT_MEMORY, BISECTIONS = 3, 60  # it then takes the least of this many short sizes


def gradient(problem: Problem, weight: Floats, budget: Budget) -> Floats | None:
    """The optimum, if K is nearly diagonal."""
    if not (LEAST_ROWS < problem.K.n <= MOST_STORED and is_narrow(problem.K)):
        return None
    weight, done = descend(problem, weight, budget, shrink=0, patience=problem.K.n // 10)
    return weight if done else None


def is_narrow(K: Gram) -> bool:
    """Whether a typical point resembles no other."""
    rows = K.sample(SAMPLE)
    likeness = 2 * K.block(rows, K.rows) / (K.diagonal[rows, None] + K.diagonal + EPSILON * K.scale)
    return K.positive and bool(likeness.max(1, where=likeness < SAME, initial=0).mean() < NARROW)


def descend(
    problem: Problem, weight: Floats, budget: Budget, *, shrink: float, patience: int
) -> tuple[Floats, bool]:
    """Step until the violation is `shrink` of what it was, or is rounding. Say if it got there."""
    K, residual = problem.K, problem.target - problem.K @ weight
    size, bias = 1 / K.scale, problem.bias(weight, residual)
    objectives, short = deque([0.0], MEMORY), deque[float](maxlen=SHORT_MEMORY)
    violation = to_halve = problem.violation(weight, residual)
    goal, halved_at = shrink * violation, 0
    for step in count():
        if step % STEPS_PER_UNIT == 0:
            goal = max(goal, 64 * problem.rounding(weight).max())
            if not budget.spend():
                break
        residual -= bias
        moved, shift = project(problem, weight + size * residual)
        change, bias = moved - weight, shift / size
        d_f, slope, squared = K @ change, change.dot(residual - bias), change.dot(change)
        curvature, share = max(change.dot(d_f), LEAST_CURVATURE * K.scale * squared), 1.0
        if slope > 0 and objectives[-1] - slope + curvature / 2 > max(objectives):
            share = slope / curvature  # the lowest point on the way
            moved = problem.clipped(weight + share * change)
        objectives.append(objectives[-1] - share * slope + share**2 * curvature / 2)
        weight, residual = moved, residual - share * d_f
        if (violation := problem.violation(weight, residual)) <= to_halve / 2:
            to_halve, halved_at = violation, step
        if violation <= goal or step - halved_at >= patience or not slope > 0:
            break
        d_gradient = d_f[change != 0] - d_f[change != 0].mean()
        long = squared / curvature
        short.append(curvature / max(d_gradient.dot(d_gradient), curvature / long))
        size = long if short[-1] >= AGREEMENT * long else min(short)
    return problem.made_feasible(weight), violation <= goal


def project(problem: Problem, point: Floats) -> tuple[Floats, float]:
    """The nearest feasible weights: point − shift, clipped, for the shift that gives the total."""
    shift, low, high = 0.0, (point - problem.upper).min(), (point - problem.lower).max()
    for _ in range(BISECTIONS):  # the sum is piecewise linear: Newton's method, or else bisection
        weight = problem.clipped(shifted := point - shift)
        if abs(excess := weight.sum() - problem.total) <= 4 * EPSILON * np.abs(weight).sum():
            break
        low, high = (shift, high) if excess > 0 else (low, shift)
        free = np.count_nonzero(weight == shifted)
        newton = shift + excess / free if free else np.inf
        shift = newton if low < newton < high else (low + high) / 2
    return weight, shift
