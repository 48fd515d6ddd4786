"""Lesson 01: the reader's line, beside a tree and a curve."""

import math
from dataclasses import replace
from typing import Any

from sklearn.tree import DecisionTreeClassifier

from svmviz import datasets
from svmviz.datasets import Dataset
from svmviz.explore._controls import Switch
from svmviz.explore._explorer import Explorer
from svmviz.explore._line import (
    error_marks,
    handle_marks,
    in_fitted_units,
    line_marks,
    line_through,
)
from svmviz.explore._picture import Models, Values
from svmviz.explore._svm import Refitter
from svmviz.scene import Plane, Scene, boundary_marks, data_marks
from svmviz.scene._words import share

_FRESH_SHOWN = 150


def place_a_line(**settings: Any) -> Explorer:
    """Place a line on the mortgage table by its two handles.

    Settings: handles, fresh, rivals. The models are "your line", "tree" and "curve".
    """
    data = datasets.mortgage()
    plane = Plane(data, standardise=True, shape=1.05, padding=0.07)
    rivals = {
        "tree": DecisionTreeClassifier(max_depth=2, random_state=0).fit(data.X, data.y),
        "curve": Refitter()(data, standardise=True, C=math.inf, gamma=1),
    }
    backdrops = {name: boundary_marks(m, data, plane, margins=False) for name, m in rivals.items()}
    fresh = data.held_out
    assert fresh is not None
    some_fresh = replace(fresh, X=fresh.X[:_FRESH_SHOWN], y=fresh.y[:_FRESH_SHOWN])

    def fit(data: Dataset, values: Values) -> Models:
        return {"your line": line_through(values["handles"], data, plane), **rivals}

    def draw(models: Models, data: Dataset, values: Values) -> Scene:
        shown, panels, readout = some_fresh if values["fresh"] else data, [], {}
        handles = [handle_marks(values["handles"])]
        visible = {name: m for name, m in models.items() if values["rivals"] or name not in rivals}
        for name, model in visible.items():
            backdrop = backdrops.get(name) or line_marks(plane, *in_fitted_units(model, plane))
            marks = [*backdrop, *data_marks(shown), error_marks(model, shown)]
            panels.append(plane.panel(marks if name in rivals else marks + handles, title=name))
            readout[f"{name}, table"] = _errors(model, data)
        for name, model in visible.items():
            readout[f"{name}, fresh"] = _errors(model, fresh) if values["fresh"] else "?"
        note = "The numbers are errors. Drag the two square handles to place your line."
        if values["fresh"]:
            note = (
                f"Errors are counted on {len(fresh.y):,} fresh borrowers; {_FRESH_SHOWN} are drawn."
            )
        panels = panels or [plane.panel(data_marks(data) + handles)]
        return Scene(panels, readout, note=note, wide=True, height=370)

    controls = [
        Switch("rivals", True, label="show the tree and the curve"),
        Switch("fresh", False, label="test on fresh borrowers"),
    ]
    start = {"handles": ((25_000, 62), (112_000, 53.3))}
    return Explorer(data, controls, fit, draw, values=start, edit="none", settings=settings)


def _errors(model: Any, data: Dataset) -> str:
    return share((model.predict(data.X) != data.y).sum(), len(data.y))
