"""The exercises of lessons 05 to 07. This file holds the answers."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from svmviz import datasets
from svmviz._types import Floats
from svmviz.exercises._geometry import lines_and_points
from svmviz.exercises._marking import Exercise, Function, Pick, Value
from svmviz.kernels import Kernel
from svmviz.models import SVC


def _hinge(w: Floats, b: float, X: Floats, y: Floats) -> Any:
    return np.maximum(0, 1 - y * (X @ w + b)).sum()


def _primal(w: Floats, b: float, X: Floats, y: Floats, C: float) -> Any:
    return w @ w / 2 + C * _hinge(w, b, X, y)


def _half_norm(alpha: Floats, X: Floats, y: Floats) -> Any:
    return np.sum((alpha * y @ X) ** 2) / 2


def _dual(alpha: Floats, X: Floats, y: Floats) -> Any:
    return _half_norm(alpha, X, y) - alpha.sum()


def _residuals(alpha: Floats, X: Floats, y: Floats) -> Any:
    return y - X @ (alpha * y @ X)


def _bias(alpha: Floats, X: Floats, y: Floats, C: float) -> Any:
    return _residuals(alpha, X, y)[(alpha > 0) & (alpha < C)].mean()


def _gap(alpha: Floats, b: float, X: Floats, y: Floats, C: float) -> Any:
    return _primal(alpha * y @ X, b, X, y, C) + _dual(alpha, X, y)


def _solved() -> Iterator[tuple[Floats, Floats, Floats, float]]:
    """(α, X, y, C) at the optimum, with points in each of the three KKT cases."""
    for seed, C in [(0, 2.0), (2, 0.5), (10, 3.0)]:
        data = datasets.blobs(12, noise=1.1, seed=seed)
        X, y = data.X.round(1), data.y.astype(float)
        yield SVC(kernel="linear", C=C).fit(X, y).alpha_, X, y, C


def _optimum(K: Floats, y: Floats, C: float) -> Floats:
    """The optimal α for a Gram matrix: the points are the row numbers, and the kernel looks up."""
    model = SVC(C=C, kernel=lambda A, B: K[A.astype(int), B.astype(int).T])
    return model.fit(np.arange(len(y))[:, None], y).alpha_


def gram_matrices() -> Iterator[tuple[Floats, Floats, float]]:
    for n, C in [(4, 1.2), (10, 1.5), (16, 3.0)]:
        data = datasets.moons(n, noise=0.3, seed=n)
        yield Kernel("rbf", gamma=1)(data.X, data.X), data.y, C


EXERCISES: dict[str, Exercise] = {
    "slack by hand": Value(
        [0, 0.6, 0, 1.5],
        "The second point is classified correctly and still pays.",
        {
            "The labels have gone missing: slack comes from y f(x), not f(x).": [0, 0.6, 2, 0.5],
            "Slack is never negative. A point clear of the strip gets no refund.": (
                [-1, 0.6, 0, 1.5]
            ),
            "The hinge also charges a correct point that is inside the strip.": [0, 0, 0, 1.5],
            "Slack is measured from the edge of the strip, not from the boundary.": [0, 0, 0, 0.5],
            "Those are the values of y f(x). How far does each fall short of 1?": [2, 0.4, 1, -0.5],
        },
        "For each point work out y f(x), and then ξ = max(0, 1 − y f(x)).",
    ),
    "soft objective": Function(
        _primal,
        lambda: [(*case, 0.5 + 2 * k) for k, case in enumerate(lines_and_points(1))],
        "No other line gets a lower value than the SVM's.",
        {
            "The ½ in front of w·w has gone missing.": (
                lambda w, b, X, y, C: _primal(w, b, X, y, C) + w @ w / 2
            ),
            "The first term is ½‖w‖², and yours is not squared.": (
                lambda w, b, X, y, C: np.sqrt(w @ w) / 2 + C * _hinge(w, b, X, y)
            ),
            "The slack is summed, not averaged.": (
                lambda w, b, X, y, C: _primal(w, b, X, y, C / len(y))
            ),
            "C has gone missing: it multiplies the slack.": (
                lambda w, b, X, y, C: _primal(w, b, X, y, 1)
            ),
            "Slack is never negative: take np.maximum(0, ...) before you sum.": (
                lambda w, b, X, y, C: w @ w / 2 + C * np.sum(1 - y * (X @ w + b))
            ),
            "The labels have gone missing: the hinge is max(0, 1 − y f(x)).": (
                lambda w, b, X, y, C: _primal(w, b, X, np.ones(len(y)), C)
            ),
        },
    ),
    "raising C": Pick(
        "a",
        {
            "a": "Dearer slack means less of it, bought with a longer w and so a narrower strip.",
            "b": "That is a “budget” C, which runs the other way. Our C is a price.",
            "c": "The strip does narrow, but then fewer points touch it or lie inside it.",
        },
    ),
    "dual by hand": Value(
        0.125,
        "Then w = (½, 0), and the margin is 2, half the distance between the points.",
        {
            "The factor yᵢyⱼ has been dropped: it is −1 in the cross terms. (Or is this w₁?)": 0.5,
            "The ½ in front of the double sum has gone missing. (Or you counted Σα as α.)": 0.0625,
            "The double sum has four terms, and you have left out the two with i ≠ j.": 0.2,
            "A multiplier is never negative. The objective is the double sum minus Σα.": -0.125,
            "That is α₁ + α₂. Give one of them.": 0.25,
        },
        "With both multipliers equal to α, the objective is a parabola. Find its lowest point.",
    ),
    "dual objective": Function(
        _dual,
        lambda: [(alpha * 0.8, X, y) for alpha, X, y, _ in _solved()],
        "It needs the points only through their dot products.",
        {
            "The factor yᵢyⱼ has been dropped from the double sum.": (
                lambda alpha, X, y: _dual(alpha, X, np.ones(len(y)))
            ),
            "The sign is wrong. This is D, to be maximised; we want the form that is minimised.": (
                lambda alpha, X, y: -_dual(alpha, X, y)
            ),
            "The ½ in front of the double sum has gone missing.": (
                lambda alpha, X, y: _dual(alpha, X, y) + _half_norm(alpha, X, y)
            ),
            "The sign of Σα is wrong: it is subtracted.": (
                lambda alpha, X, y: _half_norm(alpha, X, y) + alpha.sum()
            ),
            "The term −Σα has gone missing. (Σαy is zero, so it will not do.)": _half_norm,
        },
    ),
    "KKT case": Pick(
        "c",
        {
            "a": "It may be, but a correct point inside the strip has α = C too.",
            "b": "That is guaranteed only when α is strictly between 0 and C.",
            "c": "It may be on the edge, inside the strip or misclassified, but not clear of it.",
        },
    ),
    "bias": Function(
        _bias,
        _solved,
        "Each free support vector gives the same b.",
        {
            "You used every support vector. Those with α = C need not be on the strip's edge.": (
                lambda alpha, X, y, C: _bias(alpha, X, y, np.inf)
            ),
            "You used every point. Only those with 0 < α < C are sure to have f(x) = y.": (
                lambda alpha, X, y, C: _residuals(alpha, X, y).mean()
            ),
            "The sign is wrong: from w·x + b = y it follows that b = y − w·x.": (
                lambda alpha, X, y, C: -_bias(alpha, X, y, C)
            ),
            "The labels have gone missing from w = Σ αᵢyᵢxᵢ.": (
                lambda alpha, X, y, C: (y - X @ (alpha @ X))[(alpha > 0) & (alpha < C)].mean()
            ),
        },
        symptoms={
            "That b comes from a point with α = C, which need not be on the edge of the strip.": (
                lambda b, alpha, X, y, C: np.isclose(
                    b[:1, None], _residuals(alpha, X, y)[alpha == C]
                ).any()
            ),
        },
    ),
    "step by hand": Value(
        0.3,
        "The parabola is lowest at 2/5, but the box ends at C = 0.3.",
        {
            "That is the parabola's lowest point, but it would put α above C.": 0.4,
            "The curvature is the points' squared distance. Then mind the box.": 2 / 5**0.5,
            "The residuals are +1 and −1, so they differ by 2.": 0.2,
        },
        "At α = 0 each residual is its label. Find (rᵢ − rⱼ)/‖xᵢ − xⱼ‖², and then look at the box.",
    ),
    "duality gap": Function(
        _gap,
        lambda: [(alpha * 0.7, 0.3, X, y, C) for alpha, X, y, C in _solved()],
        "It proves how good α is without knowing the optimum.",
        {
            "The sign is wrong: the gap is primal minus dual, and is never negative.": (
                lambda alpha, b, X, y, C: -_gap(alpha, b, X, y, C)
            ),
            "The dual's sign is wrong. Here it is D = Σα − ½‖w‖², the one that is maximised.": (
                lambda alpha, b, X, y, C: _gap(alpha, b, X, y, C) - 2 * _dual(alpha, X, y)
            ),
            "C has gone missing from the primal: it multiplies the slack.": (
                lambda alpha, b, X, y, C: _gap(alpha, b, X, y, 1)
            ),
            "The two terms ½ w·w do not cancel: the dual's has a minus sign, so they add.": (
                lambda alpha, b, X, y, C: _gap(alpha, b, X, y, C) - 2 * _half_norm(alpha, X, y)
            ),
            "The primal needs its second term, C Σξ.": (
                lambda alpha, b, X, y, C: _gap(alpha, b, X, y, 0)
            ),
        },
    ),
    "smo": Function(
        _optimum,
        gram_matrices,
        "You have written an SVM solver.",
        {
            "These are the weights αy. Multiply by y to get α.": (
                lambda K, y, C: _optimum(K, y, C) * y
            ),
            "Every α is still 0. Does the loop stop at once, or never store its step?": (
                lambda K, y, C: np.zeros(len(y))
            ),
        },
        tolerance=1e-2,
        symptoms={
            "Some α are above C or below 0. Shorten each step to keep both weights in range.": (
                lambda alpha, K, y, C: (np.abs(alpha - C / 2) > C / 2 + 1e-6).any()
            ),
            "These α are allowed, but a pair could still improve. Choose i only among the weights "
            "that can rise and j among those that can fall, and stop only when those two agree.": (
                lambda alpha, K, y, C: alpha.shape == y.shape and abs(alpha @ y) < 1e-6
            ),
        },
    ),
    "primal or dual": Pick(
        "b",
        {
            "a": "The primal's matrix is D × D, and D is the large number here.",
            "b": "The dual's matrix is only 200 × 200, and the genes enter only its dot products.",
            "c": "They reach the same answer, but their linear systems differ greatly in size.",
        },
    ),
}
