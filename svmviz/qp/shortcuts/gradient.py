"""Projected gradient descent: move each weight along its residual, then back into the constraints.

A step costs one product with K, where the other methods factorise the free weights' block. That
wins when a narrow kernel leaves hundreds of points free and nearly independent, and loses badly
otherwise. So the method watches its own pace, and gives up early.

A step's size is one over the curvature that the last step met (Barzilai and Borwein's rule).
"""

import math
from collections import deque
from collections.abc import Iterator

import numpy as np
from scipy.linalg.blas import dsymv

from svmviz._types import Floats
from svmviz.qp.gram import EPSILON, MOST_STORED, Gram
from svmviz.qp.problem import Budget, Problem

_STEPS_PER_UNIT = 25  # of the budget: they take about as long as one step of another method
_FLATTEST = 1e-4  # the least curvature believed, relative to K's entries. Equal points have none


def is_narrow(K: Gram) -> bool:
    """Whether a typical point resembles no other, so that K is nearly diagonal."""
    if not K.positive:
        return False
    rows = K.sample(32)
    sizes = K.diagonal[rows, None] + K.diagonal + EPSILON * K.scale
    likeness = 2 * K.block(rows, K.rows) / sizes  # 1 for equal points
    return bool(likeness.max(axis=1, where=likeness < 1 - 1e-12, initial=0).mean() < 0.4)


def gradient(problem: Problem, weight: Floats, budget: Budget) -> Floats | None:
    if not 300 < problem.K.n <= MOST_STORED or not is_narrow(problem.K):
        return None
    moved, done = projected_gradient(problem, weight, budget, shrink=0, patience=problem.K.n // 10)
    return moved if done else None


def projected_gradient(
    problem: Problem, weight: Floats, budget: Budget, *, shrink: float, patience: int
) -> tuple[Floats, bool]:
    """Improve feasible weights until the KKT violation is `shrink` of what it was, or is rounding.

    Also say whether it got there. It gives up when `patience` steps in a row fail to halve the
    violation. K must be positive semi-definite.
    """
    residual = problem.target - problem.K @ weight
    to_halve, halved_at, done = _violation(problem, weight, residual), 0, False
    goal = shrink * to_halve
    for count, (moved, violation) in enumerate(_steps(problem, weight, residual)):
        if count % _STEPS_PER_UNIT == 0:
            goal = max(goal, 64 * problem.rounding(moved).max())
            if not budget.spend():
                break
        if violation <= to_halve / 2:
            to_halve, halved_at = violation, count
        weight, done = moved, violation <= goal
        if done or count - halved_at >= patience:
            break
    return problem.made_feasible(weight), done


def _steps(problem: Problem, weight: Floats, residual: Floats) -> Iterator[tuple[Floats, float]]:
    """The weights after each step, and their violation."""
    K, scale = problem.K.whole(), problem.K.scale
    size, bias, doubt = 1 / scale, problem.bias(weight, residual), 0.5
    heights = deque([0.0], maxlen=10)  # of the objective. A step may rise, but not above them all
    cautious: deque[float] = deque(maxlen=3)
    while True:
        residual = residual - bias
        moved, shift = _project(problem, weight + size * residual)
        change, bias = moved - weight, shift / size
        pull = dsymv(1, K.T, change)  # reads only half of K
        slope, squared = change.dot(residual - bias), change.dot(change)
        curvature, share = max(change.dot(pull), _FLATTEST * scale * squared), 1.0
        if slope > 0 and heights[-1] - slope + curvature / 2 > max(heights):
            share = slope / curvature  # the lowest point on the way
            moved = problem.clipped(weight + share * change)
        weight, residual = moved, residual - share * pull
        heights.append(heights[-1] - share * slope + share**2 * curvature / 2)
        yield weight, _violation(problem, weight, residual)
        if not slope > 0:
            return

        # Two estimates of the best size. Where they disagree, the bold one would overshoot.
        felt = pull[change != 0]
        felt -= felt.sum() / len(felt)
        bold = squared / curvature
        cautious.append(curvature / max(felt.dot(felt), curvature / bold))
        agree = cautious[-1] >= doubt * bold
        size, doubt = (bold, 1.1 * doubt) if agree else (min(cautious), 0.9 * doubt)


def _project(problem: Problem, wish: Floats) -> tuple[Floats, float]:
    """The nearest feasible weights: wish − shift, clipped, for the shift that gives the total."""
    shift, low, high = 0.0, (wish - problem.upper).min(), (wish - problem.lower).max()
    for _ in range(60):  # the sum is piecewise linear: Newton's method, or else bisection
        weight = problem.clipped(shifted := wish - shift)
        excess = weight.sum() - problem.total
        if abs(excess) <= 1e-15 * np.abs(weight).sum():
            break
        low, high = (shift, high) if excess > 0 else (low, shift)
        free = np.count_nonzero(weight == shifted)
        aim = shift + excess / free if free else math.inf
        shift = aim if low < aim < high else (low + high) / 2
    return weight, shift


def _violation(problem: Problem, weight: Floats, residual: Floats) -> float:
    """As in SMO: the most that two points with room to move disagree about the bias."""
    rising, falling = residual[weight < problem.upper], residual[weight > problem.lower]
    return float(rising.max(initial=-math.inf) - falling.min(initial=math.inf))
