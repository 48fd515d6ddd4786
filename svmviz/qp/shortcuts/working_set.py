"""Large problems, a part at a time: SMO's idea with hundreds of weights in place of two."""

from collections.abc import Callable

import numpy as np

from svmviz._progress import report
from svmviz._types import Floats, Indices
from svmviz.qp.certificate import certify
from svmviz.qp.problem import Budget, Problem
from svmviz.qp.shortcuts.gradient import descend, is_narrow

VIOLATORS = 200  # taken from each side in a round
MOST_FREE, SOME_FREE = 1200, 800  # free weights in a part: all if they fit, or else some
MANY_FREE = 400  # past which an exact answer to a part is costly, and a rough one is tried first
SHRINK, PATIENCE, LONG_PATIENCE = 0.2, 50, 300  # of its gradient steps: long if not all fit
LEAST_ROUNDS = 200


def working_set(
    problem: Problem,
    weight: Floats,
    solve_part: Callable[[Problem, Floats], Floats],
    tol: float,
    budget: Budget,
) -> Floats:
    """Solve for the free weights and the worst violators, holding the rest, until none is left."""
    weight, residual = weight.copy(), problem.target - problem.K @ weight
    random, rounds = np.random.default_rng(0), LEAST_ROUNDS + problem.K.n // 10
    for count in range(rounds):
        if budget.exhausted or (gap := certify(problem, weight, residual).gap) <= tol / 10:
            break
        report(gap=f"duality gap {gap:.0e} and aiming for {tol:g}")
        crowded = problem.free(weight).sum() > MOST_FREE
        rows = _choose(problem, weight, residual, SOME_FREE if crowded else MOST_FREE, random)
        K, old = problem.K.part(rows), weight[rows]
        # Taken from the whole problem's total, so that rounding cannot add up over the rounds.
        total = problem.total - (weight.sum() - old.sum())
        part = Problem(K, residual[rows] + K @ old, problem.lower[rows], problem.upper[rows], total)
        new, done = part.made_feasible(old), False
        if count < rounds / 2 and K.positive and (part.free(old).sum() > MANY_FREE or is_narrow(K)):
            patience = LONG_PATIENCE if crowded else PATIENCE
            new, done = descend(part, new, budget, shrink=SHRINK, patience=patience)
        if not done:
            new = solve_part(part, new)
        step = new - old
        gain = step @ (residual[rows] - residual[rows].mean() - K @ step / 2)
        if not gain > np.abs(step) @ problem.rounding(weight)[rows]:
            break
        weight[rows], residual = new, residual - problem.K.times(rows, step)
    return weight


def _choose(
    problem: Problem, weight: Floats, residual: Floats, most_free: int, random: np.random.Generator
) -> Indices:
    """Violators alone would zigzag, each part undoing the last. The free weights steady them."""
    rows = random.permutation(problem.K.n)  # data is often sorted, and at first all residuals tie
    free = problem.free(weight)[rows]
    kept = free & (free.cumsum() <= most_free)
    rising = rows[~kept][np.argsort(residual[rows[~kept]], kind="stable")]
    highest = rising[(weight < problem.upper)[rising]][-VIOLATORS:]
    lowest = rising[(weight > problem.lower)[rising]][:VIOLATORS]
    return np.unique(np.concatenate([rows[kept], highest, lowest]))
