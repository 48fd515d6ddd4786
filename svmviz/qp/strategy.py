"""Which method to use: try the cheapest first, and believe none without a certificate."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from svmviz._types import Floats
from svmviz.qp.active_set import active_set
from svmviz.qp.certificate import Solution, certify, stretched
from svmviz.qp.crossover import crossover, is_unique
from svmviz.qp.gram import EPSILON, MOST_STORED
from svmviz.qp.problem import Budget, Problem
from svmviz.qp.shortcuts.gradient import gradient
from svmviz.qp.shortcuts.low_rank import low_rank
from svmviz.qp.shortcuts.newton import newton
from svmviz.qp.shortcuts.pivoting import pivot
from svmviz.qp.shortcuts.working_set import working_set
from svmviz.qp.sure_route import sure_route

_WARM_STEPS = 12  # past this many active-set steps, Newton's method is quicker
_FEW = 100  # rows up to which the surest method is also quick
_SOME = 300  # rows up to which a factorisation is as cheap as a few gradient steps
_MODEST = 500  # rows up to which one factorisation takes about a millisecond
_MOST_DENSE = 3000  # rows up to which the whole matrix is factorised as a last resort
_CAPS = (1e7, 1e11, 1e15)  # stand-ins for a huge C, in units of 1 / (the size of K's entries)


class NotSeparableError(ValueError):
    """A hard margin was asked for, but no boundary separates the classes."""


def solve(problem: Problem, tol: float, budget: Budget, start: Floats | None = None) -> Solution:
    """The first solution with a gap of at most `tol`, or else the best one found."""
    if start is not None and problem.K.convex:
        for weight in _warm_attempts(problem, problem.made_feasible(start), budget):
            warm = certify(problem, weight)
            # Where several weights are optimal, only a fresh start picks the same ones every time.
            if budget.exhausted or (warm.gap <= tol and is_unique(problem, warm)):
                return warm
            if warm.gap <= tol:
                break
    widest = (problem.upper - problem.lower).max()
    if math.isinf(widest) or (problem.K.convex and widest * problem.K.scale > _CAPS[1]):
        return _solve_under_caps(problem, tol, budget)
    return _solve_afresh(problem, tol, budget)


def _warm_attempts(problem: Problem, start: Floats, budget: Budget) -> Iterator[Floats]:
    stored = problem.K.n <= MOST_STORED
    if stored and (pivoted := pivot(problem, start, budget)) is not None:
        yield pivoted
    weight, done = active_set(problem, start, budget, _WARM_STEPS)
    if stored and not done:
        weight, done = _polish(problem, newton(problem, weight, budget), budget)
    if done or budget.exhausted:
        yield weight


def _solve_afresh(problem: Problem, tol: float, budget: Budget) -> Solution:
    best = None
    for weight in _attempts(problem, tol, budget):
        best = _better(best, _measure(problem, weight, tol))
        if not best.gap > tol or budget.exhausted:
            break
    assert best is not None
    return best


def _attempts(problem: Problem, tol: float, budget: Budget) -> Iterator[Floats]:
    """Weights from one method after another, each slower and surer than the last."""
    K, weight = problem.K, problem.made_feasible(np.zeros(problem.K.n))
    rising, falling = problem.target[problem.upper > 0], problem.target[problem.lower < 0]
    if not weight.any() and rising.max() - falling.min() <= 1e-12 * abs(rising.max()):
        yield weight  # a flat tube holds every point
    large = K.n > (MOST_STORED if K.convex else _MODEST)
    if K.convex and K.n > _FEW:
        for shortcut in (gradient, low_rank) if large else (gradient, low_rank, newton):
            if (proposal := shortcut(problem, weight, budget)) is not None:
                weight, done = _polish(problem, proposal, budget)
                if done or budget.exhausted or large:
                    yield weight
    if large:
        yield working_set(problem, weight, partial(_solve_part, budget=budget), tol, budget)
    if K.n <= _MOST_DENSE:
        yield sure_route(problem, weight, budget)


def _polish(problem: Problem, weight: Floats, budget: Budget) -> tuple[Floats, bool]:
    return active_set(problem, crossover(problem, weight, budget), budget, most_steps=60)


def _solve_part(part: Problem, weight: Floats, budget: Budget) -> Floats:
    if part.K.convex:
        weight, done = _polish(part, newton(part, weight, budget), budget)
        if done:
            return weight
    return sure_route(part, weight, budget)


def _solve_under_caps(problem: Problem, tol: float, budget: Budget) -> Solution:
    """Solve for a huge or infinite C by trying smaller ones, until no weight reaches the bound."""
    hard, best = bool(np.isinf(problem.upper).any()), None
    for cap in np.divide(_CAPS, problem.K.scale):
        lower, upper = np.maximum(problem.lower, -cap), np.minimum(problem.upper, cap)
        capped = _solve_afresh(replace(problem, lower=lower, upper=upper), tol, budget)
        best = _better(best, _measure(problem, capped.weight, tol))
        if np.abs(capped.weight).max() < cap or budget.exhausted:
            break
        if hard and problem.K.convex and _hulls_touch(problem, capped):
            break
    assert best is not None
    separates = (problem.target * (best.residual - best.bias) < 1).all()
    if hard and not separates and not budget.exhausted:
        raise NotSeparableError
    return best


def _hulls_touch(problem: Problem, solution: Solution) -> bool:
    """Whether the classes' convex hulls are as close as rounding can tell.

    w / Σα is half the way from a point of one hull to a point of the other.
    """
    alpha_sum = np.abs(solution.weight).sum()
    return bool(solution.squared_norm <= EPSILON * problem.K.scale * alpha_sum**2 / 100)


def _measure(problem: Problem, weight: Floats, tol: float) -> Solution:
    solution = certify(problem, weight)
    return _better(solution, stretched(problem, solution)) if solution.gap > tol else solution


def _better(old: Solution | None, new: Solution) -> Solution:
    return new if old is None or math.isnan(old.gap) or new.gap < old.gap else old
