"""The three kinds of exercise: a number, a function and a choice."""

import copy
import html
import inspect
import linecache
import traceback
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import numpy as np

from svmviz._types import Floats

_LOOKS = {
    "right": ("Right", "#009e73"),
    "wrong": ("Not yet", "#e08200"),
    "waiting": ("Your turn", "#8a94a3"),
}


@dataclass(frozen=True, repr=False)
class Feedback:
    """The result of a check. It is true when the answer is right."""

    status: Literal["right", "wrong", "waiting"]
    message: str

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return f"{_LOOKS[self.status][0]}. {self.message}"

    def _repr_html_(self) -> str:
        verdict, color = _LOOKS[self.status]
        style = f"border-left:4px solid {color};background:{color}1f;padding:6px 10px"
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="{style};white-space:pre-wrap">'
            f"<b>{verdict}.</b> {html.escape(self.message)}</div>"
        )


_WAITING = Feedback("waiting", "Replace the ... with your answer, and run this cell again.")


_TIPS = {
    "truth value of an array": (
        "Python's max, if and 0 < a < C take single numbers. For arrays use np.maximum, np.where "
        "and (a > 0) & (a < C)."
    ),
    "integer scalar arrays": "np.max finds an array's largest entry. To compare, use np.maximum.",
    "Cannot cast ufunc": "The labels are whole numbers. Start from y.astype(float).",
}


def _is_blank(answer: Any) -> bool:
    return answer is ... or (isinstance(answer, tuple | list) and any(map(_is_blank, answer)))


def _numbers(answer: Any) -> Floats | None:
    """Every number in an answer, in order; None if it holds anything else."""
    if answer is None or isinstance(answer, str):
        return None
    if isinstance(answer, tuple | list) and answer:
        parts = [numbers for part in answer if (numbers := _numbers(part)) is not None]
        return np.concatenate(parts) if len(parts) == len(answer) else None
    try:
        return np.asarray(answer, dtype=float).ravel()
    except (TypeError, ValueError, OverflowError):
        return None


def _same(answer: Any, expected: Any, tolerance: float) -> bool:
    given, wanted = _numbers(answer), _numbers(expected)
    if given is None or wanted is None or given.shape != wanted.shape:
        return False
    return bool(np.allclose(given, wanted, rtol=tolerance, atol=tolerance))


def _shown(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_shown, value))})"
    if isinstance(value, np.ndarray | np.generic | float) and _numbers(value) is not None:
        value = (np.round(np.asarray(value, dtype=float), 4) + 0.0).tolist()
    text = repr(value).replace(".0,", ",").replace(".0]", "]").removesuffix(".0")
    return text if len(text) <= 160 else f"{text[:160]}…"


@dataclass(frozen=True)
class Value:
    """A number or a list of them. `mistakes` maps a hint to the answer that earns it."""

    right: Any
    praise: str
    mistakes: Mapping[str, Any]
    nudge: str

    def mark(self, answer: Any) -> Feedback:
        if _is_blank(answer):
            return _WAITING
        given, count = _numbers(answer), np.size(self.right)
        if given is None or len(given) != count:
            wanted = "one number" if count == 1 else f"a list of {count} numbers"
            return Feedback("wrong", f"The answer is {wanted}, but yours is {_shown(answer)}.")
        if _same(answer, self.right, 1e-3):
            return Feedback("right", self.praise)
        if _same(answer, self.right, 1e-2):
            return Feedback("wrong", "That is very close. Give a fraction, or more digits.")
        hints = (hint for hint, wrong in self.mistakes.items() if _same(answer, wrong, 5e-3))
        off = ~np.isclose(given, self.right, rtol=1e-3, atol=1e-3)
        where = "" if off.all() else f"Number {off.argmax() + 1} in your list is wrong. "
        return Feedback("wrong", next(hints, where + self.nudge))


@dataclass(frozen=True)
class Pick:
    """A choice among letters, each with its reply."""

    right: str
    replies: Mapping[str, str]

    def mark(self, answer: Any) -> Feedback:
        if _is_blank(answer):
            return _WAITING
        letter = answer.strip(" ().").lower() if isinstance(answer, str) else ""
        if letter not in self.replies:
            letters = ", ".join(f'"{letter}"' for letter in self.replies)
            return Feedback("wrong", f"Answer with one of {letters}, in quotes.")
        return Feedback("right" if letter == self.right else "wrong", self.replies[letter])


@dataclass(frozen=True)
class Function:
    """A function, tried on all `cases()`. `mistakes` maps a hint to a function that earns it.

    `symptoms` maps a hint to a test of (the numbers returned, *case), for looser kinds of mistake.
    """

    right: Callable[..., Any]
    cases: Callable[[], Iterable[tuple[Any, ...]]]
    praise: str
    mistakes: Mapping[str, Callable[..., Any]]
    tolerance: float = 1e-6
    symptoms: Mapping[str, Callable[..., Any]] = field(default_factory=dict)

    def mark(self, answer: Any) -> Feedback:
        if _is_blank(answer):
            return _WAITING
        if not callable(answer):
            return Feedback("wrong", "Pass the function itself, with no brackets after its name.")
        cases, results = list(self.cases()), []
        for case in cases:
            try:
                results.append(answer(*copy.deepcopy(case)))
            except (Exception, SystemExit) as error:
                return Feedback("wrong", f"{_describe(error, answer)}\n{self._inputs(case)}")
            if _is_blank(results[-1]):
                return _WAITING
            if results[-1] is None:
                return Feedback("wrong", "Your function gave nothing back. Is a return missing?")

        def first_difference(function: Callable[..., Any]) -> int | None:
            pairs = enumerate(zip(results, cases, strict=True))
            wrong = (
                k for k, (got, case) in pairs if not _same(got, function(*case), self.tolerance)
            )
            return next(wrong, None)

        if (k := first_difference(self.right)) is None:
            return Feedback("right", f"It passes on {len(cases)} inputs. {self.praise}")
        for hint, mistake in self.mistakes.items():
            if first_difference(mistake) is None:
                return Feedback("wrong", hint)
        numbers = _numbers(results[k])
        for hint, shows in self.symptoms.items():
            if numbers is not None and shows(numbers, *cases[k]):
                return Feedback("wrong", hint)
        right = self.right(*cases[k])
        if numbers is None:
            return Feedback(
                "wrong", f"Return numbers or arrays, not a {type(results[k]).__name__}."
            )
        if not isinstance(right, tuple) and numbers.size != np.size(right):
            wanted = f"an array of shape {np.shape(right)}" if np.ndim(right) else "one number"
            size = f"It should return {wanted}, but gave {numbers.size:,}."
            return Feedback("wrong", f"{size} Check what you sum or index, and along which axis.")
        got, wanted = _shown(results[k]), _shown(right)
        return Feedback("wrong", f"It returned {got}, not {wanted}.\n{self._inputs(cases[k])}")

    def _inputs(self, case: tuple[Any, ...]) -> str:
        pairs = zip(inspect.signature(self.right).parameters, case, strict=True)
        return "The input was " + ", ".join(f"{name} = {_shown(value)}" for name, value in pairs)


def _describe(error: BaseException, function: Any) -> str:
    """The error and the student's own line that raised it, without the traceback."""
    file = getattr(getattr(function, "__code__", None), "co_filename", None)
    own = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    line = linecache.getline(own[-1].filename, own[-1].lineno or 0).strip() if own else ""
    place = f"\nIt happened in this line:  {line}" if line else ""
    tips = "".join(f"\n{tip}" for clue, tip in _TIPS.items() if clue in str(error))
    return f"Your function stopped with {type(error).__name__}: {error}{place}{tips}"


Exercise: TypeAlias = Value | Pick | Function
