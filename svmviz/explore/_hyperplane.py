"""Lesson 02: a line, its weight vector, and the distance to a point."""

from typing import Any

import numpy as np

from svmviz import datasets
from svmviz.datasets import Dataset
from svmviz.explore._controls import Button, Control, Slider
from svmviz.explore._explorer import Explorer
from svmviz.explore._line import Line, edge_marks, error_marks, line_marks
from svmviz.explore._picture import Models, Values
from svmviz.explore._svm import round_stops
from svmviz.scene import Path, Plane, Scene, Text, data_marks
from svmviz.scene._marks import Mark
from svmviz.scene._words import fixed, vector

_PIVOT = np.array([0.5, 0.5])
_SHRINK = 50  # w is drawn this many times shorter than it is


def hyperplane(**settings: Any) -> Explorer:
    """Turn, shift and rescale a line among `four_points()`.

    Settings: angle (of w, in degrees), shift (from the picture's centre), scale (‖w‖), selected.
    """
    controls: list[Control] = [
        Slider("angle", range(0, 360, 2), 150, label="turn"),
        Slider("shift", [step / 100 for step in range(-30, 31)], 0),
        Slider("scale", round_stops(0, 2)[:15], 12),
        Button("canonical", _make_canonical, label="Make ρ = 1"),
    ]
    data, values = datasets.four_points(), {"selected": 1}
    return Explorer(data, controls, _fit, _draw, values=values, edit="move", settings=settings)


def _fit(data: Dataset, values: Values) -> Models:
    angle, shift, scale = np.radians(values["angle"]), values["shift"], values["scale"]
    if not 0 < scale < np.inf:
        raise ValueError(f"The scale is ‖w‖, so it must be above 0 and finite, not {scale!r}.")
    unit = np.array([np.cos(angle), np.sin(angle)])
    return {"line": Line(scale * unit, -scale * (unit @ _PIVOT + shift), np.array([-1, 1]))}


def _rho(line: Line, data: Dataset) -> float:
    return float(np.min(data.y * line.decision_function(data.X)))


def _make_canonical(view: Explorer) -> Values:
    if view.model is None or (rho := _rho(view.model, view.data)) < 1e-9:
        raise ValueError("Only a line that separates the classes can be rescaled to ρ = 1.")
    return {"scale": view.values["scale"] / rho}


def _draw(models: Models, data: Dataset, values: Values) -> Scene:
    line, plane = models["line"], Plane(data, shape=1.3, padding=0.4)
    w, b, length, rho = line.w, line.b, np.hypot(*line.w), _rho(line, data)
    unit = w / length
    base = _PIVOT + values["shift"] * unit
    marks = [
        *line_marks(plane, w, b, label="f = 0"),
        *edge_marks(plane, w, b),
        Path([[base, base + w / _SHRINK]], width=3, arrow=True, label=f"w, at 1/{_SHRINK} length"),
        # A long arrow's tip leaves the picture, so its name goes halfway along.
        Text(base + w / _SHRINK / 2, "w", size=18, offset=(-14 * unit[1], 14 * unit[0])),
    ]
    readout = {"w": vector(w), "b": fixed(b), "‖w‖": fixed(length)}
    if (row := values["selected"]) is not None:
        f = line.decision_function(data.X[row])
        marks += _projection(data.X[row], unit, f / length)
        readout[f"f(x) of row {row}"] = fixed(f)
        readout["its distance, |f(x)|/‖w‖"] = fixed(abs(f) / length, 3)
    readout |= {"ρ = min y f(x)": fixed(rho), "geometric margin, ρ/‖w‖": fixed(rho / length, 3)}
    note = "Canonical: the nearest point has y f(x) = 1." if abs(rho - 1) < 1e-9 else ""
    note = "This line does not separate the classes." if rho <= 0 else note
    marks += [*data_marks(data, line), error_marks(line, data)]
    return Scene([plane.panel(marks)], readout, note=note)


def _projection(x: Any, unit: Any, distance: float) -> list[Mark]:
    """The perpendicular from x to the line, with the sign for a right angle at its foot."""
    foot, up, along = x - distance * unit, 0.025 * np.sign(distance) * unit, 0.025 * unit[::-1]
    along[0] *= -1
    return [
        Path([[foot + up, foot + up + along, foot + along]], color="accent", width=1.5),
        Path([[x, foot]], color="accent", width=3, label="distance to the line"),
    ]
