"""Seeded problems that are meant to be awkward, and a verdict on how a fit dealt with one."""

import math
import warnings
from itertools import combinations

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics.pairwise import pairwise_kernels

from svmviz import SVC, SVR, OneClassSVM
from tests.random_tables import table
from tests.reference import gram

EXTENDED_ROWS = 500  # up to which the gap is recomputed in extended precision


def points(random, n):
    """Scattered, on a lattice, on a line, or with many duplicates."""
    X = random.normal(size=(n, random.choice([1, 2, 2, 3, 8])))
    return [
        X,
        X,
        X.round(),
        X[:, :1] * random.normal(size=X.shape[1]),
        X[random.integers(0, 1 + n // 3, n)],
    ][random.integers(5)]


def problem(seed):
    """An estimator, X and y. Features run from 1e-6 to 1e6, and C from 1e-8 to infinity."""
    random = np.random.default_rng(seed)
    n, size = round(2 * 200 ** random.random()), 10 ** random.uniform(-6, 6)
    X = points(random, n)
    signal = np.sin(X @ random.normal(size=X.shape[1]) * random.choice([0.3, 2]))
    signal += random.choice([0, 0.1, 1]) * random.normal(size=n)
    X = size * (X + random.choice([0, 0, 3, 100]))

    options = {"kernel": random.choice(["linear", "poly", "rbf", "rbf"]).item()}
    options |= {"gamma": 10 ** random.uniform(-3, 2) / size**2, "coef0": random.choice([0.0, 1])}
    options["degree"] = int(random.integers(1, 5))
    C = 10 ** (random.uniform(-8, 12) if random.random() < 0.4 else random.uniform(-2, 5))
    if options["kernel"] == "linear" and random.random() < 0.7:
        C /= size**2
    match random.choice(["soft"] * 6 + ["hard", "regression", "regression", "one class"]):
        case "regression":
            return SVR(C=C, epsilon=random.choice([0, 0.01, 0.3]), **options), X, signal
        case "one class":
            return OneClassSVM(nu=random.choice([0.01, 0.2, 0.5, 1]), **options), X, None
        case kind:
            y = (signal > np.quantile(signal, random.uniform(0.1, 0.9))).astype(int)
            y[:2] = 0, 1
            return SVC(C=math.inf if kind == "hard" else C, **options), X, y


def table_problem(seed, rows=None):
    """An estimator with everyday settings, and X and y from a table like a real one."""
    X, y, score = table(seed, rows)
    random = np.random.default_rng([seed, 1])
    options = {"kernel": random.choice(["linear", "poly", "rbf"]).item(), "degree": 2, "coef0": 1}
    options["gamma"], C = 1 / X.shape[1], 10 ** random.uniform(-2, 2)
    match random.choice(["classes"] * 4 + ["regression", "one class"]):
        case "regression":
            target = score if random.random() < 0.5 else y * 1.0  # counts are full of ties
            return SVR(C=C, epsilon=random.choice([0, 0.1, 0.5]), **options), X, target
        case "one class":
            return OneClassSVM(nu=random.choice([0.01, 0.2, 0.5]), **options), X, None
        case _:
            return SVC(C=C, **options), X, y


def kernel_sums(model, X, weight):
    """Kβ, with none of the package's code."""
    if model.kernel == "linear" and not isinstance(model, OneClassSVM):
        X = X.astype(np.longdouble) - X.mean(axis=0)  # or even this precision would not do
        return X @ (weight @ X)
    if len(X) <= EXTENDED_ROWS:
        return gram(model, X) @ weight
    gamma = 1 / (X.shape[1] * X.var()) if model.gamma == "scale" else model.gamma
    options = {"gamma": gamma, "degree": model.degree, "coef0": model.coef0, "filter_params": True}
    bands = np.array_split(X, len(X) // EXTENDED_ROWS)
    return np.concatenate(
        [pairwise_kernels(band, X, model.kernel, **options) @ weight for band in bands]
    )


def gap(model, X, y):
    """The duality gap of the model's weights at their best bias: the largest, if it has pairs."""
    weights = np.zeros((len(model.dual_coef_), len(X)), np.longdouble)
    weights[:, model.support_] = model.dual_coef_
    if len(weights) == 1:
        return gap_of(weights[0], model, X, y)
    gaps, y = [], model.classes_.searchsorted(y)
    for a, b in combinations(range(len(model.classes_)), 2):  # LIBSVM's layout and signs
        weight, rows = -np.where(y == a, weights[b - 1], weights[a]), (y == a) | (y == b)
        gaps.append(gap_of(weight[rows], model, X[rows], 1 * (y[rows] == b)))
    return max(gaps)


def gap_of(weight, model, X, y):
    pull = kernel_sums(model, X, weight)
    half_norm, total = weight @ pull / 2, getattr(model, "nu", 0) * len(X)
    assert abs(weight.sum() - total) <= 1e-10 * np.abs(weight).sum()
    assert np.abs(weight).max() <= getattr(model, "C", 1)

    # The loss is piecewise linear in the bias, and its slope rises by one at each corner.
    if isinstance(model, OneClassSVM):
        offset = np.sort(pull)[math.ceil(total) - 1]
        primal, dual = half_norm + np.maximum(0, offset - pull).sum() - total * offset, -half_norm
    elif isinstance(model, SVR):
        bias = np.median([y - pull - model.epsilon, y - pull + model.epsilon])
        loss = np.maximum(0, np.abs(y - pull - bias) - model.epsilon).sum()
        primal = half_norm + model.C * loss
        dual = weight @ y - model.epsilon * np.abs(weight).sum() - half_norm
        if not weight.any():
            return float(loss > 1e-12)
    else:
        sign, dual = 2 * y - 1, np.abs(weight).sum() - half_norm
        assert (weight * sign).min() >= 0
        if math.isinf(model.C):
            least = (pull[y == 1].min() - pull[y == 0].max()) / 2
            primal = half_norm / least**2 if least > 0 else math.inf
        else:
            bias = np.sort(sign - pull)[y.sum() - 1]
            primal = half_norm + model.C * np.maximum(0, sign * ((sign - pull) - bias)).sum()
    return float(abs(primal - dual) / (max(abs(primal), abs(dual)) or 1))


def verdict(model, X, y):
    """One of certified, warned, refused and wrong. A crash is an exception."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("error")
        warnings.simplefilter("always", ConvergenceWarning)
        warnings.filterwarnings("always", "w = 0")
        try:
            model.fit(X, y)
        except ValueError as error:
            if not any(cause in str(error) for cause in ("hard margin", "separates", "overflow")):
                raise
            return "refused"
    if caught:
        return "warned"
    return "certified" if model.duality_gap_ <= 1e-6 and gap(model, X, y) <= 1.1e-6 else "wrong"
