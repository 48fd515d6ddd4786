"""The exercises of lessons 08 to 13. This file holds the answers."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from svmviz._types import Floats
from svmviz.exercises._duality import gram_matrices
from svmviz.exercises._marking import Exercise, Function, Pick, Value


def _rows(*counts: int) -> Iterator[tuple[Floats, ...]]:
    """Small arrays with these numbers of rows, and then with more."""
    random = np.random.default_rng(1)
    for extra in range(3):
        yield tuple(random.normal(size=(count + extra, 2)).round(1) for count in counts)


def _phi(X: Floats, middle: float = 2**0.5) -> Any:
    return np.column_stack([X[:, 0] ** 2, middle * X[:, 0] * X[:, 1], X[:, 1] ** 2])


def _gaussian(A: Floats, B: Floats, gamma: float) -> Any:
    return np.exp(-gamma * cdist(A, B, "sqeuclidean"))


def _platt(f: Floats, A: float, B: float) -> Any:
    return 1 / (1 + np.exp(A * f + B))


def _least_squares(K: Floats, y: Floats, C: float, corner: float = 0) -> Any:
    n = len(y)
    system = np.block([[K + np.eye(n) / C, np.ones((n, 1))], [np.ones(n), corner]])
    answer = np.linalg.solve(system, np.append(y, 0))
    return answer[:n], answer[n]


def _tube_loss(y: Floats, f: Floats, epsilon: float) -> Any:
    return np.maximum(0, np.abs(y - f) - epsilon).sum()


def _balanced(y: Floats) -> Any:
    counts = np.unique(y, return_counts=True)[1]
    return len(y) / (len(counts) * counts)


EXERCISES: dict[str, Exercise] = {
    "lifted dot product": Value(
        25,
        "And x·z = 5, whose square is the same.",
        {
            "That is x·z in the original plane. Lift both points first.": 5,
            "The √2 has gone missing: it appears in both middle "
            "entries, and so doubles that term.": 19,
        },
        "Write out Φ(x) and Φ(z), three numbers each, and take their dot product.",
    ),
    "feature map": Function(
        lambda X: _phi(X),
        lambda: _rows(2),
        "Each point now has three features.",
        {
            "The √2 has gone missing from the middle feature.": lambda X: _phi(X, 1),
            "The middle feature has √2, not 2: the dot product squares it.": lambda X: _phi(X, 2),
            "The array is on its side: each point needs a row. Try np.column_stack.": (
                lambda X: _phi(X).T
            ),
        },
    ),
    "what the lift draws": Pick(
        "b",
        {
            "a": "It is flat among the new features, but those are squares of the old ones.",
            "b": "It is a quadratic with no x₁ or x₂ term, so it is symmetric about the origin.",
            "c": "A circle centred elsewhere needs terms in x₁ and x₂ alone, which Φ lacks.",
        },
    ),
    "gamma from sigma": Value(
        8,
        "A narrow bump has a large γ.",
        {
            "γ is not σ. It runs the other way: γ = 1/(2σ²).": 0.25,
            "The 2 has gone missing: γ = 1/(2σ²).": 16,
            "σ is squared: γ = 1/(2σ²).": 2,
        },
        "Match exp(−γ d²) with exp(−d²/(2σ²)).",
    ),
    "gaussian kernel": Function(
        _gaussian,
        lambda: [(A, B, 0.3 * len(A)) for A, B in _rows(2, 3)],
        "With γ filled in, it can be passed to SVC as a kernel.",
        {
            "The distance is squared in the Gaussian kernel.": (
                lambda A, B, gamma: np.exp(-gamma * cdist(A, B))
            ),
            "The minus sign has gone missing: similarity falls with distance.": (
                lambda A, B, gamma: _gaussian(A, B, -gamma)
            ),
            "You used γ as if it were σ. It multiplies the squared distance.": (
                lambda A, B, gamma: _gaussian(A, B, 1 / (2 * gamma**2))
            ),
            "The matrix is on its side: it needs a row for each row of A.": (
                lambda A, B, gamma: _gaussian(B, A, gamma)
            ),
        },
    ),
    "not a kernel": Pick(
        "c",
        {
            "a": "A dot product can be negative, and the linear kernel's often is.",
            "b": "Zero is allowed. In the plane, all but two of the linear kernel's are zero.",
            "c": "Its eigenvector would combine the points into a negative squared length.",
        },
    ),
    "fair comparison": Pick(
        "a",
        {
            "a": "Its loss is exactly zero there. The logistic loss is only nearly zero.",
            "b": "With a hard margin the SVM swung just as far. Regularisation held the line.",
            "c": "A point on the wrong side has α = C, the most that any point can have.",
        },
    ),
    "platt": Function(
        _platt,
        lambda: [(X[:, 0], -0.5 * len(X), 0.3) for (X,) in _rows(3)],
        "A is negative, so a higher score gives a higher probability.",
        {
            "The sign is wrong. This form has no minus in the exponent; A is negative instead.": (
                lambda f, A, B: _platt(f, -A, -B)
            ),
            "Brackets are missing: it is 1 / (1 + …).": lambda f, A, B: 1 / _platt(f, A, B),
            "B has gone missing from the exponent.": lambda f, A, B: _platt(f, A, 0),
        },
    ),
    "count machines": Value(
        45,
        "Each sees only a fifth of the data, so together they often take less time than ten.",
        {
            "That is the number for one against the rest.": 10,
            "You counted each pair twice: 3 against 5 is the same machine as 5 against 3.": 90,
            "No class plays against itself.": 55,
        },
        "Count the pairs that can be made from ten classes.",
    ),
    "least squares by hand": Value(
        1 / 3,
        "Then w = 2/3, and each point falls short of its line by e = α/C = 1/3.",
        {
            "The 1/C on the diagonal has gone missing. That is the hard-margin answer.": 0.5,
            "That is w. It is the sum of two equal terms αy·x.": 2 / 3,
            "K₁₂ = −1 and β₂ = −α, so their product adds to the first row.": 1,
        },
        "Write out the first row of the system, with β = (α, −α) and b = 0.",
    ),
    "least-squares system": Function(
        lambda K, y, C: _least_squares(K, y, C),
        gram_matrices,
        "That is a whole classifier in one call to a linear solver.",
        {
            "The bottom right entry of the matrix is 0.": (
                lambda K, y, C: _least_squares(K, y, C, 1)
            ),
            "The diagonal gets 1/C, not C.": lambda K, y, C: _least_squares(K, y, 1 / C),
            "The diagonal, and only the diagonal, needs 1/C: add np.eye(n) / C.": (
                lambda K, y, C: _least_squares(K, y, np.inf)
            ),
            "Those are the α. Return the weights β = αy.": (
                lambda K, y, C: (_least_squares(K, y, C)[0] * y, _least_squares(K, y, C)[1])
            ),
        },
    ),
    "too right": Pick(
        "c",
        {
            "a": "That is the ordinary SVM. Here α is 0 only where y f(x) is exactly 1.",
            "b": "Its error is e = 1 − 3, and α = Ce. Mind the sign.",
            "c": "Squared error punishes it for being too right, so it pulls the boundary closer.",
        },
    ),
    "tube by hand": Value(
        [0, 0, 1.5],
        "Only the third point is outside the tube.",
        {
            "Those are the misses. The first ε of each is free.": [0.2, 0.5, 2],
            "A point outside the tube pays only for the distance to its edge.": [0, 0, 2],
            "A loss is never negative.": [-0.3, 0, 1.5],
            "A point below the tube pays too: take the absolute value.": [0, 0, 0],
        },
        "For each point, take |y − f(x)|, subtract ε, and replace a negative result by zero.",
    ),
    "tube loss": Function(
        _tube_loss,
        lambda: [(X[:, 0], X[:, 1], 0.1 * len(X)) for (X,) in _rows(6)],
        "Multiply by C and add ½ w·w, and you have the objective.",
        {
            "Points below the tube pay too: take the absolute value.": (
                lambda y, f, epsilon: np.maximum(0, y - f - epsilon).sum()
            ),
            "The first ε of each miss is free.": lambda y, f, epsilon: _tube_loss(y, f, 0),
            "ε is the distance from f to the tube's edge, and not its whole height.": (
                lambda y, f, epsilon: _tube_loss(y, f, epsilon / 2)
            ),
            "The losses are summed, not averaged.": lambda y, f, epsilon: (
                _tube_loss(y, f, epsilon) / len(y)
            ),
        },
    ),
    "flat prediction": Pick(
        "b",
        {
            "a": "No point is outside the tube, so there is no loss for C to multiply.",
            "b": "The targets span 0.15, less than 2ε, so a flat tube holds them all.",
            "c": "With no support vectors, the kernel never comes into f.",
        },
    ),
    "honest score": Pick(
        "c",
        {
            "a": "An SVM with a large γ scores 100% there, and is useless.",
            "b": "The winner was chosen for that very score, so some of it is luck.",
            "c": "Those rows had no say in the fit or in the choice.",
        },
    ),
    "balanced weights": Function(
        _balanced,
        lambda: [
            (np.repeat(range(len(counts)), counts),) for counts in [(6, 2), (1, 4), (5, 3, 2)]
        ],
        "Each class now has the same total weight.",
        {
            "Brackets are missing: it is n / (k × size).": (
                lambda y: (len(y) / len(set(y))) ** 2 / _balanced(y)
            ),
            "There may be more than two classes. Count them.": lambda y: (
                _balanced(y) * len(set(y)) / 2
            ),
            "That gives the common class more weight. It should get less.": lambda y: (
                1 / _balanced(y)
            ),
            "The ratios are right. Divide by the number of classes, so that the rows average 1.": (
                lambda y: _balanced(y) * len(set(y))
            ),
        },
    ),
    "count outliers": Value(
        10,
        "And at least ten points are support vectors.",
        {
            "That is ν itself, the share. Give the number of points.": 0.02,
            "That is the least number inside.": 490,
        },
        "Each outlier has α = 1, and the α add up to νn.",
    ),
}
