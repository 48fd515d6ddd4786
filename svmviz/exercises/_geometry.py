"""The exercises of lessons 01 to 04. This file holds the answers."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.linalg import norm

from svmviz._types import Floats
from svmviz.exercises._marking import Exercise, Function, Pick, Value


def lines_and_points(flipped: int) -> Iterator[tuple[Floats, float, Floats, Floats]]:
    """(w, b, X, y) in 2 and 3 dimensions, where the line gets only the first `flipped` wrong."""
    random = np.random.default_rng(5)
    for n, features, b in [(5, 2, 1.5), (8, 2, -2.25), (11, 3, 0.75), (7, 3, -1.25)]:
        w = random.choice([-3.0, -2.0, 1.0, 2.0, 4.0], features)
        X = random.integers(-3, 4, (n, features)) / 2 + [0.1, *[0] * (features - 1)]
        y = np.sign(X @ w + b)
        y[:flipped] *= -1
        yield w, b, X, y


def _errors(w: Floats, b: float, X: Floats, y: Floats) -> Any:
    return np.sum(y * (X @ w + b) <= 0)


def _rho(w: Floats, b: float, X: Floats, y: Floats) -> Any:
    return np.min(y * (X @ w + b))


def _canonical(w: Floats, b: float, X: Floats, y: Floats) -> Any:
    return w / _rho(w, b, X, y), b / _rho(w, b, X, y)


def _margin(w: Floats, b: float, X: Floats, y: Floats) -> Any:
    return _rho(w, b, X, y) / norm(w)


def _half_heights(X: Floats) -> Any:
    area = abs(np.linalg.det(X[1:] - X[0])) / 2
    return area / norm(X - np.roll(X, 1, axis=0), axis=1)


_TRIANGLES = [[(0, 0), (4, 0), (0, 3)], [(1, 1), (0, 2), (5, 4)], [(2, -1), (-1, 0), (1, 3)]]

EXERCISES: dict[str, Exercise] = {
    "tree errors": Value(
        4,
        "One defaulter in the second group, and three who repaid in the third.",
        {
            "That is the number who defaulted. Count those against their group's verdict.": 17,
            "That is the number that the tree gets right.": 26,
            "In the third group the verdict is “defaults”, so its errors are those who repaid.": 5,
            "You have the third group's errors. The second group has one too.": 3,
            "That is the error rate. Give the number of borrowers.": 4 / 30,
        },
        "In each group, count the smaller side. Then add the four counts.",
    ),
    "count errors": Function(
        _errors,
        lambda: [*lines_and_points(1), *lines_and_points(3)],
        "A point is right exactly when y f(x) is positive.",
        {
            "That counts the points that are right.": lambda w, b, X, y: _errors(w, b, X, -y),
            "The bias b has gone missing from f(x).": lambda w, b, X, y: _errors(w, 0, X, y),
            "That is the error rate. Give the number of errors.": (
                lambda w, b, X, y: _errors(w, b, X, y) / len(y)
            ),
            "f(x) is a score and is hardly ever ±1. Compare its sign with y.": (
                lambda w, b, X, y: np.sum(X @ w + b != y)
            ),
            "That counts the negative scores. Whether one is an error depends on y.": (
                lambda w, b, X, y: np.sum(X @ w + b < 0)
            ),
        },
    ),
    "overfitting": Pick(
        "c",
        {
            "a": "Both rules were fitted to the table, which flatters the more flexible one.",
            "b": "A simple rule can be too simple. Think of a line on the spiral.",
            "c": "Only points that played no part in the fit say how a rule will do on new ones.",
        },
    ),
    "distance by hand": Value(
        4,
        "f(x) = −20 and ‖w‖ = 5.",
        {
            "That is |f(x)|, which changes when w and b are rescaled. Divide by ‖w‖.": 20,
            "That is f(x). Take its size, and divide by ‖w‖.": -20,
            "The sign says which side the point is on. A distance is never negative.": -4,
            "You divided by ‖w‖² = 25. The length ‖w‖ is its square root.": 0.8,
            "The bias has gone missing: f(x) = w·x + b.": 3,
            "Check the sign of the bias: b = −5.": 2,
        },
        "Work out f(x) = w·x + b, then ‖w‖, and divide.",
    ),
    "rescaling": Pick(
        "b",
        {
            "a": "The line is where f(x) = 0, and ten times zero is still zero.",
            "b": "ρ grows tenfold and so does ‖w‖. Their ratio, the distance, stays put.",
            "c": "No point has moved, and nor has the line, so no distance can have changed.",
        },
    ),
    "canonical": Function(
        _canonical,
        lambda: lines_and_points(0),
        "The line is the same, and the nearest point now has y f(x) = 1.",
        {
            "You rescaled w but not b, which moves the line.": (
                lambda w, b, X, y: (w / _rho(w, b, X, y), b)
            ),
            "That makes ‖w‖ = 1. Canonical means ρ = 1, so divide by ρ.": (
                lambda w, b, X, y: (w / norm(w), b / norm(w))
            ),
            "The labels have gone missing: ρ is the least y f(x), not the least f(x).": (
                lambda w, b, X, y: _canonical(w, b, X, np.ones(len(y)))
            ),
            "The numbers are right, but return w first and then b.": (
                lambda w, b, X, y: _canonical(w, b, X, y)[::-1]
            ),
            "You multiplied by ρ. Divide by it.": (
                lambda w, b, X, y: (w * _rho(w, b, X, y), b * _rho(w, b, X, y))
            ),
        },
    ),
    "geometric margin": Function(
        _margin,
        lambda: lines_and_points(0),
        "This is the number that the SVM makes as large as it can.",
        {
            "This is the width of the street. The margin is half of it.": (
                lambda w, b, X, y: 2 * _margin(w, b, X, y)
            ),
            "This is the functional margin ρ. Divide by ‖w‖ to get a distance.": _rho,
            "The margin is 1/‖w‖ only when ρ = 1, and these lines are not canonical.": (
                lambda w, b, X, y: 1 / norm(w)
            ),
            "The labels have gone missing: take the least y f(x), not the least f(x).": (
                lambda w, b, X, y: _margin(w, b, X, np.ones(len(y)))
            ),
            "You divided by ‖w‖². Take its square root.": (
                lambda w, b, X, y: _margin(w, b, X, y) / norm(w)
            ),
        },
    ),
    "two-point margin": Value(
        2.5,
        "The points are 5 apart, and the boundary runs halfway between them.",
        {
            "This is the width 2/‖w‖, not the margin.": 5,
            "This is ‖w‖. The margin is 1/‖w‖.": 0.4,
            "That is the functional margin, which is always 1 here. Give the distance.": 1,
        },
        "The widest street has a point on each edge, and is square to the line that joins them.",
    ),
    "what moves the line": Pick(
        "c",
        {
            "a": "Its constraint had room to spare, so the best line does not miss it.",
            "b": "The old line still meets every constraint, and no better one has been let in.",
            "c": "It is on its own side, but it breaks y f(x) ≥ 1, so the old line will not do.",
        },
    ),
    "shatter by hand": Value(
        0.5,
        "The top point is at height 1 above the other two, and the strip must fit in between.",
        {
            "That is the width of the strip. The margin is half of it.": 1,
            "That cuts off one of the lower points. Cutting off the top one is harder.": 0.707,
            "That is the best for any triple in the disc, but this one is not equilateral.": 0.75,
        },
        "Find each point's distance from the line through the other two. Which is the least?",
    ),
    "shatter margin": Function(
        lambda X: _half_heights(X).min(),
        lambda: [(np.array(corners, dtype=float),) for corners in _TRIANGLES],
        "The longest side has the lowest height over it.",
        {
            "That is the least height, which is the strip's width. The margin is half of it.": (
                lambda X: 2 * _half_heights(X).min()
            ),
            "That uses the shortest side. The hardest labelling goes with the longest.": (
                lambda X: _half_heights(X).max()
            ),
            "The determinant can be negative. Take its absolute value for the area.": (
                lambda X: _half_heights(X).min() * np.sign(np.linalg.det(X[1:] - X[0]))
            ),
        },
    ),
    "leave-one-out": Pick(
        "b",
        {
            "a": "A support vector may be misclassified when it is left out, but it need not be.",
            "b": "Only the 20 support vectors can be errors, whatever the number of features.",
            "c": "The argument never mentioned the number of features. Read it again.",
        },
    ),
}
