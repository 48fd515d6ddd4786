"""Wrong answers as students write them, and the hint that each one earns."""

import numpy as np
import pytest
from numpy.linalg import norm

from svmviz.exercises import _EXERCISES, check
from svmviz.exercises._marking import Function, Pick, Value


def worst(w, b, X, y):
    return min(label * (w @ x + b) for x, label in zip(X, y, strict=True))


def double_sum(alpha, X, y):
    return (np.outer(alpha * y, alpha * y) * (X @ X.T)).sum()


def bias_from_every_support_vector(alpha, X, y, C):
    return np.mean((y - X @ X.T @ (alpha * y))[alpha > 0])


def smo_blind_to_walls(K, y, C):
    beta, lower, upper = np.zeros(len(y)), np.minimum(0, C * y), np.maximum(0, C * y)
    for _ in range(1000):
        r = y - K @ beta
        i, j = r.argmax(), r.argmin()
        lowest = (r[i] - r[j]) / max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-12)
        beta[[i, j]] += min(lowest, upper[i] - beta[i], beta[j] - lower[j]) * np.array([1, -1])
    return beta * y


def unclipped_smo(K, y, C):
    beta = np.zeros(len(y))
    lower, upper = np.where(y > 0, 0, -np.inf), np.where(y > 0, np.inf, 0)
    for _ in range(20_000):
        r = y - K @ beta
        i, j = (
            np.where(beta < upper, r, -np.inf).argmax(),
            np.where(beta > lower, r, np.inf).argmin(),
        )
        if r[i] - r[j] < 1e-7:
            break
        t = min(
            (r[i] - r[j]) / (K[i, i] + K[j, j] - 2 * K[i, j]),
            upper[i] - beta[i],
            beta[j] - lower[j],
        )
        beta[[i, j]] += t, -t
    return beta * y


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("tree errors", 17, "number who defaulted"),
        ("count errors", lambda w, b, X, y: sum(np.sign(X @ w + b) == y), "that are right"),
        ("count errors", lambda w, b, X, y: sum(np.sign(X @ w) != y), "bias b has gone"),
        ("distance by hand", 20, "Divide by ‖w‖"),
        ("distance by hand", -4, "never negative"),
        ("canonical", lambda w, b, X, y: (w / worst(w, b, X, y), b), "but not b"),
        ("canonical", lambda w, b, X, y: [list(w / norm(w)), b / norm(w)], "makes ‖w‖ = 1"),
        ("geometric margin", lambda w, b, X, y: 2 * worst(w, b, X, y) / norm(w), "width"),
        ("geometric margin", worst, "functional margin"),
        ("two-point margin", 5, "the width 2/‖w‖, not the margin"),
        ("shatter by hand", 2**-0.5, "lower points"),
        ("slack by hand", np.array([0, 0, 0, 1.5]), "also charges a correct point"),
        (
            "soft objective",
            lambda w, b, X, y, C: w @ w / 2 + C * np.clip(1 - y * (X @ w + b), 0, None).mean(),
            "summed, not averaged",
        ),
        ("dual by hand", 1 / 2, "yᵢyⱼ has been dropped"),
        ("dual objective", lambda a, X, y: a @ X @ X.T @ a / 2 - sum(a), "yᵢyⱼ has been dropped"),
        ("dual objective", lambda a, X, y: sum(a) - double_sum(a, X, y) / 2, "sign is wrong"),
        ("dual objective", lambda a, X, y: double_sum(a, X, y) - sum(a), "½"),
        ("bias", bias_from_every_support_vector, "every support vector"),
        ("bias", lambda a, X, y, C: (y - X @ X.T @ (a * y))[a.argmax()], "point with α = C"),
        ("bias", lambda a, X, y, C: y[0 < a < C], "(a > 0) & (a < C)"),
        ("soft objective", lambda w, b, X, y, C: np.max(0, 1 - y * (X @ w + b)), "np.maximum"),
        ("step by hand", 0.4, "above C"),
        ("smo", unclipped_smo, "above C"),
        ("smo", smo_blind_to_walls, "only among the weights that can rise"),
        ("lifted dot product", 19, "√2"),
        (
            "feature map",
            lambda X: np.array([X[:, 0] ** 2, 2**0.5 * X.prod(1), X[:, 1] ** 2]),
            "side",
        ),
        ("gamma from sigma", 0.25, "γ is not σ"),
        (
            "gaussian kernel",
            lambda A, B, g: np.exp(-g * norm(A[:, None] - B, axis=2)),
            "is squared",
        ),
        ("platt", lambda f, A, B: 1 / (1 + np.exp(-(A * f + B))), "sign is wrong"),
        ("count machines", 90, "each pair twice"),
        ("least squares by hand", 0.5, "1/C"),
        (
            "tube loss",
            lambda y, f, eps: sum(max(0, miss - eps) for miss in y - f),
            "absolute value",
        ),
        ("balanced weights", lambda y: len(y) / np.bincount(y), "number of classes"),
        ("least squares by hand", 0.33, "very close"),
        ("tube loss", lambda y, f, eps: np.maximum(0, abs(y - f) - eps), "one number, but gave 6"),
        ("scale new rows", lambda train, new: (new - new.mean(0)) / new.std(0), "own mean"),
        ("read a confusion matrix", (180 / 200, 9 / 20), "faulty parts' share alone"),
        ("r squared", lambda y, f: np.mean((y - f) ** 2) / y.var(), "Take it from 1"),
        ("slack by hand", [0, 0.6, 0, 0.5], "Number 4 in your list"),
        ("raising C", " (B) ", "budget"),
    ],
)
def test_a_typical_mistake_is_named(name, answer, hint):
    feedback = check(name, answer)
    assert feedback.status == "wrong"
    assert hint in feedback.message


@pytest.mark.parametrize("name", _EXERCISES)
def test_every_listed_mistake_can_be_told_from_the_answer_and_from_the_others(name):
    exercise = _EXERCISES[name]
    if isinstance(exercise, Pick):
        assert [letter for letter in exercise.replies if check(name, letter)] == [exercise.right]
        return
    assert isinstance(exercise, Value | Function)
    assert check(name, exercise.right)
    for hint, mistake in exercise.mistakes.items():
        assert check(name, mistake).message == hint


@pytest.mark.parametrize("name", _EXERCISES)
@pytest.mark.parametrize("answer", [None, "four", [], {}, [[1], "x"], np.nan, 10**400, print, len])
def test_no_answer_raises_or_passes(name, answer):
    assert check(name, answer).status == "wrong"


def test_a_function_that_is_right_only_on_the_first_input_fails():
    exercise = _EXERCISES["geometric margin"]
    first = exercise.right(*next(iter(exercise.cases())))
    assert "The input was w = " in check("geometric margin", lambda w, b, X, y: first).message


def test_an_exception_is_reported_with_the_students_line():
    def margin(w, b, X, y):
        return y * (w @ X + b)

    message = check("geometric margin", margin).message
    assert message.startswith("Your function stopped with ValueError")
    assert "return y * (w @ X + b)" in message


def test_a_function_may_change_its_arguments():
    def canonical(w, b, X, y):
        rho = worst(w, b, X, y)
        w /= rho
        return w, b / rho

    assert check("canonical", canonical)


def test_an_answer_stays_text_in_the_feedback():
    assert "&lt;script&gt;" in check("tree errors", "<script>")._repr_html_()
