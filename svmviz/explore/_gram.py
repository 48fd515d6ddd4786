"""Lesson 09: one kernel, seen as a bump, as a matrix and as eigenvalues."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from sklearn.preprocessing import StandardScaler

from svmviz import datasets
from svmviz._types import Floats
from svmviz.datasets import Dataset
from svmviz.datasets._convert import Data
from svmviz.explore._controls import Control
from svmviz.explore._edits import sample_rows
from svmviz.explore._explorer import Explorer
from svmviz.explore._given import needs_scaling, with_classes
from svmviz.explore._picture import Models, Values
from svmviz.explore._svm import kernel_menu, kernel_settings, kernel_sliders
from svmviz.kernels import Kernel, grid_points
from svmviz.models._checks import check_setting, resolve_gamma
from svmviz.scene import Axis, Image, Panel, Path, Plane, Points, Scene, Text
from svmviz.scene._marks import Mark
from svmviz.scene._points import class_marks
from svmviz.scene._words import number

_COLORS = ("class2", "accent")
_POINTS = 24  # more would make the matrix's cells too small to read
_FIRST_SELECTED = 6


def gram_matrix(data: Data | None = None, **settings: Any) -> Explorer:
    """A kernel on 24 points: two moons, or rows of `data`, as many of each class as may be.

    Settings: kernel, gamma, degree, coef0, selected. The model is the `Kernel`, a function of two
    arrays. If the features' units do not suit the sliders, `view.data` holds them standardised.
    """
    data, notes = with_classes(datasets.moons(_POINTS, noise=0.08) if data is None else data), []
    X, n = data.X, len(data.y)
    if needs_scaling(data):
        X = StandardScaler().fit_transform(X)
        notes.append("The features are standardised.")
    if n > _POINTS:
        notes.append(f"These are {_POINTS} of the {n:,} rows, drawn evenly from the classes.")
    rows = sample_rows(data.y, data._classes, _POINTS, max(1, _POINTS // len(data._classes)))
    rows = rows[np.lexsort([X[rows, 0], data.y[rows]])]  # along one class and then the next
    names = tuple(name for label, name in data._classes.items() if label in data.y[rows])
    held_out = None if notes else data.held_out  # which would no longer be like these points
    data = replace(
        data, X=X[rows], y=data.y[rows], class_names=names, held_out=held_out, _original=None
    )

    controls: list[Control] = [kernel_menu("rbf"), *kernel_sliders(gamma=2)]
    values, draw = {"selected": min(_FIRST_SELECTED, n - 1)}, partial(_draw, notes=notes)
    return Explorer(data, controls, _fit, draw, values=values, edit="move", settings=settings)


def _fit(data: Dataset, values: Values) -> Models:
    settings = kernel_settings(values)
    for name, value in settings.items():
        check_setting(name, value)
    settings["gamma"] = resolve_gamma(settings.get("gamma", 1), data.original.X)
    return {"kernel": Kernel(settings.pop("kernel"), **settings)}


def _draw(models: Models, data: Dataset, values: Values, notes: list[str]) -> Scene:
    kernel, row, n = models["kernel"], values["selected"] or 0, len(data.y)
    plane, K = Plane(data, shape=1.25), kernel(data.X, data.X)
    largest = np.abs(K).max() or 1
    if np.abs(K - K.T).max() > 1e-8 * largest:
        raise ValueError("The kernel is not symmetric: K(x, z) must equal K(z, x).")
    xs, ys = plane._grid(160)
    bump = kernel._on_grid(xs[1::2], ys[1::2], data.X[[row]], np.ones(1))
    below = grid_points(xs[1::2][4::8], ys[1::2][4::8])[bump[4::8, 4::8].ravel() < 0]
    dash = np.outer([-1, 1], [xs[2] - xs[0], 0])
    left: list[Mark] = [
        Image(bump / (np.abs(K[row]).max() or 1), colors=_COLORS, opacity=0.45),
        Path([xy + dash for xy in below], color="muted", width=1),  # minus signs, as in the matrix
        *class_marks(data, data.X, {"K(x, z)": K[row]}, size=10),
        Text(data.X[row], "z", size=18, offset=(0, 17)),
        Path([], color=_COLORS[1], width=0, fill=0.5, label="K > 0"),
        Path([], color=_COLORS[0], width=0, fill=0.5, label="K < 0"),
    ]

    eigenvalues = np.linalg.eigvalsh(K)[::-1]
    size = np.abs(eigenvalues).max() or 1
    eigenvalues[np.abs(eigenvalues) < 1e-12 * size] = 0
    tips, negative = np.column_stack([np.arange(1, n + 1), eigenvalues]), eigenvalues < 0
    spectrum: list[Mark] = [
        Path([[(k, 0), (k, value)] for k, value in tips], color="muted", width=1.3),
        Points(tips[~negative], size=6),
        Points(tips[negative], color="alert", shape="wedge", size=10, label="negative eigenvalue"),
    ]
    heights = Axis(
        "eigenvalue", (min(eigenvalues[-1], 0) - 0.08 * size, max(eigenvalues[0], 0) + 0.08 * size)
    )
    panels = [
        plane.panel(left, title="K(x, z) for every x", width=1.4),
        _matrix(K, row),
        Panel(
            spectrum, Axis("largest first", (0, n + 1)), heights, title="its eigenvalues", width=0.9
        ),
    ]
    readout = {
        "K(x, z)": str(kernel),
        "entries run from": f"{number(round(K.min(), 4), 2)} to {number(K.max(), 2)}",
        "largest eigenvalue": number(eigenvalues[0]),
        "negative eigenvalues": str(negative.sum()),
    }
    note = "No eigenvalue is negative: this matrix is positive semi-definite."
    if negative.any():
        note = "This matrix is not positive semi-definite. No feature map has these dot products."
    if np.abs(K[row]).max() < largest / 2:
        note += " On the left, the colours are stretched to suit z's own row."
    return Scene(panels, readout, note=" ".join([note, *notes]), wide=True, height=320)


def _matrix(K: Floats, row: int) -> Panel:
    """K with one row outlined, under its colour scale. A negative entry bears a minus sign."""
    n, low, high = len(K), min(K.min(), 0), max(K.max(), 0)
    cells = np.vstack([K[::-1], np.zeros((3, n))])
    start, end = n // 3, n - n // 3  # of the colour scale
    cells[n + 1, start:end] = np.linspace(low, high, end - start)

    def box(left: float, right: float, bottom: float, top: float) -> list[Floats]:
        corners = [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]
        return [np.array(corners) - 0.5]

    minuses = [[(j - 0.25, i), (j + 0.25, i)] for i, j in np.argwhere(cells < 0)]
    marks: list[Mark] = [
        Path(box(0, n, 0, n + 3), color="page", width=0, fill=1),  # covers the axes' grid
        Image(cells / (max(high, -low) or 1), colors=_COLORS, smooth=False),
        Path(minuses, width=1),
        Path(box(0, n, 0, n) + box(start, end, n + 1, n + 2), color="muted", width=0.7),
        Path(box(0, n, n - row - 1, n - row), width=1.2),
        Text((start - 1, n + 1), number(low, 2), size=12, align="right"),
        Text((end, n + 1), number(high, 2), size=12, align="left"),
    ]
    marked = range(0, n, 6)
    columns = Axis("column j", (-0.5, n - 0.5), ticks={j: str(j) for j in marked})
    rows = Axis("row i", (-0.5, n + 2.5), ticks={n - 1 - i: str(i) for i in marked})
    return Panel(marks, columns, rows, title="the Gram matrix", shape=n / (n + 3))
