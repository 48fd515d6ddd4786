"""Large problems, a part at a time: SMO's idea with hundreds of weights in place of two."""

from collections.abc import Callable

import numpy as np

from svmviz._progress import report
from svmviz._types import Floats, Indices
from svmviz.qp.certificate import certify
from svmviz.qp.problem import Budget, Problem
from svmviz.qp.shortcuts.gradient import is_narrow, projected_gradient

_VIOLATORS = 300  # taken from each side in a round
_MOST_FREE = 1200  # free weights that one part can hold. After a rough answer it takes half


def working_set(
    problem: Problem,
    weight: Floats,
    solve_part: Callable[[Problem, Floats], Floats],
    tol: float,
    budget: Budget,
) -> Floats:
    """Solve for the free weights and the worst violators, holding the rest, until none is left.

    With many free weights an exact answer to a part is costly, and the next part undoes some of
    it. So a rough one is tried first, for the first half of the rounds.
    """
    weight, random = weight.copy(), np.random.default_rng(0)
    residual = problem.target - problem.K @ weight
    rounds, rough = 200 + problem.K.n // 10, False
    for count in range(rounds):
        gap = certify(problem, weight, residual).gap
        if budget.exhausted or gap <= tol / 10:
            break
        report(gap=f"duality gap {gap:.0e} and aiming for {tol:g}")
        rows = _choose(problem, weight, residual, _MOST_FREE // 2 if rough else _MOST_FREE, random)
        K, old = problem.K.part(rows), weight[rows]
        # Taken from the whole problem's total, so that rounding cannot add up over the rounds.
        total = problem.total - (weight.sum() - old.sum())
        part = Problem(K, residual[rows] + K @ old, problem.lower[rows], problem.upper[rows], total)
        new, rough = part.made_feasible(old), False
        if count < rounds / 2:
            new, rough = _roughly(part, new, budget)
        if not rough:
            new = solve_part(part, new)
        step = new - old
        gain = step @ (residual[rows] - residual[rows].mean() - K @ step / 2)
        if not gain > np.abs(step) @ problem.rounding(weight)[rows]:
            break
        weight[rows] = new
        residual -= problem.K.times(rows, step)
    return weight


def _roughly(part: Problem, weight: Floats, budget: Budget) -> tuple[Floats, bool]:
    """Improve the weights by gradient steps where that may pay, and say whether it did."""
    if is_narrow(part.K) or (part.K.positive and part.free(weight).sum() > _MOST_FREE / 3):
        return projected_gradient(part, weight, budget, shrink=0.3, patience=300)
    return weight, False


def _choose(
    problem: Problem, weight: Floats, residual: Floats, most_free: int, random: np.random.Generator
) -> Indices:
    """Violators alone would zigzag, each part undoing the last. The free weights steady them."""
    # Ties, as at the start, are broken at random: data is often sorted by class or position.
    rows = random.permutation(problem.K.n)
    free = problem.free(weight)[rows]
    kept = free & (free.cumsum() <= most_free)
    rising = rows[~kept][np.argsort(residual[rows[~kept]], kind="stable")]
    highest = rising[(weight < problem.upper)[rising]][-_VIOLATORS:]
    lowest = rising[(weight > problem.lower)[rising]][:_VIOLATORS]
    return np.unique(np.concatenate([rows[kept], highest, lowest]))
