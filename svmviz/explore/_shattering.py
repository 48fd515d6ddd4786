"""Lesson 04: every labelling of three points, with a strip of a given margin."""

import math
import warnings
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from svmviz.datasets import Dataset
from svmviz.datasets._sampling import SIGN_NAMES
from svmviz.explore._controls import Slider
from svmviz.explore._explorer import Explorer
from svmviz.explore._picture import Models, Values
from svmviz.explore._svm import Refitter
from svmviz.qp import NotSeparableError
from svmviz.scene import Axis, Panel, Path, Plane, Scene
from svmviz.scene._marks import Mark
from svmviz.scene._points import class_marks
from svmviz.scene._words import fixed

_HALF = [(1, -1, -1), (-1, 1, -1), (-1, -1, 1), (-1, -1, -1)]
_LABELLINGS = _HALF + [(-a, -b, -c) for a, b, c in _HALF]
_TURN = np.linspace(0, 2 * np.pi, 80)
_DISC = Path(
    [np.column_stack([np.cos(_TURN), np.sin(_TURN)])], color="muted", width=1, label="disc, R = 1"
)


def shattering(**settings: Any) -> Explorer:
    """Three points to drag in the unit disc, under all eight labellings. Setting: m.

    The models are named by their labels, such as "+−−". One is None if no line separates them.
    """
    X = [(-0.7, -0.35), (0.75, -0.3), (0.1, 0.5)]
    data = Dataset(np.array(X), np.array([-1, 1, 1]), class_names=SIGN_NAMES, name="three points")
    controls = [Slider("m", [step / 100 for step in range(101)], 0.1, label="margin, m")]
    fitters = {labels: Refitter() for labels in _LABELLINGS if len(set(labels)) == 2}

    def widest(data: Dataset, labels: tuple[int, int, int]) -> Any:
        relabelled = data._edited(data.X, labels)
        try:
            with warnings.catch_warnings(action="error", category=ConvergenceWarning):
                return fitters[labels](relabelled, standardise=False, kernel="linear", C=math.inf)
        except (NotSeparableError, ConvergenceWarning):  # in a row, or within rounding of it
            return None

    def fit(data: Dataset, values: Values) -> Models:
        return {_name(labels): widest(data, labels) for labels in fitters}

    return Explorer(data, controls, fit, _draw, edit="move", settings=settings)


def _name(labels: tuple[int, ...]) -> str:
    return "".join("+" if label > 0 else "−" for label in labels)


def _draw(models: Models, data: Dataset, values: Values) -> Scene:
    m, panels, margins = values["m"], [], []
    plane, axis = Plane(data, shape=1, padding=1), Axis("", (-1.2, 1.2), ticks={})
    for labels in _LABELLINGS:
        svm = models.get(_name(labels))
        # When all three labels agree, a line far enough away has any margin you like.
        margin = math.inf if len(set(labels)) == 1 else svm.margin_ if svm else 0
        fits = margin > 0 and margin >= m - 1e-9
        marks: list[Mark] = [_DISC]
        if svm:
            w, b = svm.coef_[0] * margin, svm.intercept_[0] * margin
            color, label = ("class2", "strip that fits") if fits else ("alert", "strip too wide")
            marks.append(
                Path([plane.band(w, b, -m, m)], color=color, width=0, fill=0.28, label=label)
            )
            marks.append(Path([plane.line(w, b)], dash="solid" if fits else "dotted"))
        marks += class_marks(data._edited(data.X, labels), data.X, {}, size=12)
        title = "✓ fits" if fits else f"✗ only {fixed(margin)}"
        panels.append(Panel(marks, axis, axis, title=title, shape=1, editable=True))
        margins.append((margin, fits))

    count = sum(fits for _, fits in margins)
    readout = {
        "labellings that fit": f"{count} of 8",
        "shattered up to m =": fixed(min(margins)[0]),
    }
    note = "All eight fit: the points are shattered." if count == 8 else ""
    if count == 8 and min(margins)[0] < 0.005:
        note = "All eight fit, but only just: the points are almost in a row."
    if (outside := np.hypot(*data.X.T).max() - 1) > 1e-9:
        note += f" A point {'has left' if outside > 0.02 else 'is a hair outside'} the disc."
    return Scene(panels, readout, note=note.strip(), columns=4, height=390)
