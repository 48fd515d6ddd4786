"""The sure route: three stages that solve any convex problem with finite bounds and a stored K.

The interior-point method comes close to the optimum, the crossover breaks any ties, and the
active-set method makes the answer exact.
"""

from itertools import islice

import numpy as np

from svmviz._types import Floats
from svmviz.qp.active_set import active_set
from svmviz.qp.crossover import FEW, crossover
from svmviz.qp.interior_point import interior_point
from svmviz.qp.problem import Budget, Problem
from svmviz.qp.smo import descend

MOST_STEPS = 300  # of the active set, which seldom needs ten
SMO_TOLERANCE, SMO_STEPS, DESCENT_STEPS = 1e-3, 2, 10  # if not convex. The steps are for each row


def sure_route(problem: Problem, weight: Floats, budget: Budget) -> Floats:
    """The optimum. If the problem is not convex, descend from `weight` to a KKT point instead."""
    if problem.K.convex:
        return finish(problem, interior_point(problem, budget), budget, MOST_STEPS)[0]

    # Newton steps can climb a surface that is not convex. SMO and the active set only descend.
    K, n = problem.K.whole(), problem.K.n
    steps = descend(K, problem.target, problem.lower, problem.upper, weight, SMO_TOLERANCE)
    for step in islice(steps, SMO_STEPS * n):
        if not budget.spend():
            break
        weight = np.where(problem.upper > 0, step.alpha, -step.alpha)
    return active_set(problem, weight, budget, MOST_STEPS + DESCENT_STEPS * n)[0]


def finish(problem: Problem, weight: Floats, budget: Budget, steps: int) -> tuple[Floats, bool]:
    """The last two stages, from nearly optimal weights. Also say whether `steps` were enough."""
    if np.count_nonzero(problem.free(weight)) > FEW:
        weight = crossover(problem, weight, budget)
    weight, done = active_set(problem, weight, budget, steps)
    # Among a few free weights, a tie is plain only once they are exact.
    few = np.count_nonzero(problem.free(weight)) <= FEW
    if few and (untied := crossover(problem, weight, budget)) is not weight:
        return active_set(problem, untied, budget, steps)
    return weight, done
