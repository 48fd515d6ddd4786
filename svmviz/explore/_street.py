"""Lesson 03: the widest strip, by hand and by machine."""

import math
from typing import Any

import numpy as np
from scipy.spatial import ConvexHull

from svmviz import datasets
from svmviz._types import Floats
from svmviz.datasets import Dataset
from svmviz.datasets._convert import Data
from svmviz.explore._controls import Switch
from svmviz.explore._explorer import Explorer
from svmviz.explore._given import two_classes
from svmviz.explore._line import (
    error_marks,
    handle_marks,
    in_fitted_units,
    line_marks,
    line_through,
)
from svmviz.explore._picture import Models, Values
from svmviz.explore._svm import Refitter, linear_fit, signs, svm_marks
from svmviz.scene import Path, Plane, Scene, data_marks
from svmviz.scene._fitted import Fitted
from svmviz.scene._marks import Mark
from svmviz.scene._words import fixed, vector

_OVERLAP = "Undo any move that did it. For classes that overlap, use explore.soft_margin."


def beat_the_machine(**settings: Any) -> Explorer:
    """Place a line for the widest strip, against the optimum. Settings: handles, reveal.

    The models are "your line" and "svm".
    """
    data = datasets.mortgage(separable=True)
    plane = Plane(data, standardise=True)
    best = Refitter()(data, standardise=True, kernel="linear", C=math.inf)
    svm = best[-1]

    def fit(data: Dataset, values: Values) -> Models:
        return {"your line": line_through(values["handles"], data, plane), "svm": best}

    def draw(models: Models, data: Dataset, values: Values) -> Scene:
        points = [*data_marks(data), handle_marks(values["handles"])]
        if not models:
            return Scene([plane.panel(points)])
        line = models["your line"]
        w, b = in_fitted_units(line, plane)
        margin = max(0, np.min(data.y * line.decision_function(data.X)))
        street = Path([plane.band(w, b, -margin, margin)], width=0, fill=0.16, label="your street")
        marks = [street, *line_marks(plane, w, b, label="your line")]
        if values["reveal"]:
            w, b = svm.coef_[0], svm.intercept_[0]
            lines = [plane.line(w, b + level) for level in (-1, 0, 1)]
            marks.append(Path(lines, color="accent", dash="dashed", label="the widest street"))
        readout = {
            "your margin": fixed(margin, 3) if margin else "none",
            "the machine's margin": fixed(svm.margin_, 3),
            "your score": f"{math.floor(100 * margin / svm.margin_ + 1e-6)}%",
        }
        note = "Margins are in standard deviations." if margin else "First separate the classes."
        return Scene([plane.panel([*marks, *points, error_marks(line, data)])], readout, note=note)

    controls = [Switch("reveal", False, label="show the machine's street")]
    start = {"handles": ((20_000, 55), (120_000, 32))}
    return Explorer(data, controls, fit, draw, values=start, edit="none", settings=settings)


def widest_street(data: Data | None = None, **settings: Any) -> Explorer:
    """The hard-margin SVM, with points to drag. Settings: hulls, standardise."""
    remedy = "Drag the point back, or undo." if data is None else _OVERLAP
    data = two_classes(datasets.mortgage(separable=True) if data is None else data)
    controls = [Switch("hulls", False, label="show the convex hulls")]
    values = {"C": math.inf, "standardise": True, "balanced": False}
    return Explorer(data, controls, linear_fit(remedy), _draw, values=values, settings=settings)


def _draw(models: Models, data: Dataset, values: Values) -> Scene:
    plane, y = Plane(data, standardise=values["standardise"]), signs(data)
    hulls: list[Mark] = []
    if values["hulls"]:
        for color, side in (("class0", y < 0), ("class1", y > 0)):
            hulls.append(Path(_hull(data.X[side], plane), color=color, width=1.3, fill=0.18))
    if not models:
        return Scene([plane.panel(svm_marks(None, data, plane, *hulls))])

    fitted = Fitted(models["svm"])
    svm = fitted.svm
    if hulls:  # each class's α-weighted mean is its hull's nearest point to the other hull
        ends = [np.average(data.X[side], 0, svm.alpha_[side]) for side in (y < 0, y > 0)]
        hulls.append(Path([ends], color="accent", width=3.5, label="gap between the hulls"))
    readout = {
        "w": vector(svm.coef_[0]),
        "b": fixed(svm.intercept_[0]),
        "margin, 1/‖w‖": fixed(svm.margin_, 3),
        "width, 2/‖w‖": fixed(2 * svm.margin_, 3),
        "support vectors": f"{len(svm.support_)} of {len(y)}",
    }
    note = "w, b and the margin are in standardised units." if values["standardise"] else ""
    return Scene([plane.panel(svm_marks(fitted, data, plane, *hulls))], readout, note=note)


def _hull(X: Floats, plane: Plane) -> list[Floats]:
    if len(X) > 3:  # QJ lets Qhull cope with points that lie in a line
        X = X[ConvexHull(plane.to_fitted(X), qhull_options="QJ").vertices]
    return [np.vstack([X, X[:1]])] if len(X) else []
