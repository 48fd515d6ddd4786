"""Lesson 09: cross-validated error over C and γ, beside the boundary for the chosen pair."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.model_selection import StratifiedKFold
from sklearn.preprocessing import StandardScaler

from svmviz import datasets
from svmviz._types import Floats
from svmviz.datasets import Dataset
from svmviz.explore._controls import Slider
from svmviz.explore._explorer import Explorer
from svmviz.explore._picture import Models, Values
from svmviz.explore._svm import Refitter
from svmviz.models import SVC
from svmviz.scene import Axis, Image, Panel, Path, Plane, Scene, Text, boundary_marks, data_marks
from svmviz.scene._fitted import Fitted
from svmviz.scene._marks import Mark
from svmviz.scene._words import number, share

_CS = (0.01, 0.1, 1, 10, 100, 1000, 10_000, 100_000)
_GAMMAS = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100)
_FOLDS = 5
# The corners of one cell of the map, as multiples of its C and γ.
_CELL = 10 ** (np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) * [0.5, 0.25])


def tuning_map(**settings: Any) -> Explorer:
    """Click a map of five-fold cross-validated error on a noisy spiral. Settings: C, gamma.

    `values["errors"]` is the map, with a row for each γ and a column for each C.
    """
    data, refit = datasets.spiral(noise=0.09), Refitter()

    def fit(data: Dataset, values: Values) -> Models:
        return {"svm": refit(data, standardise=True, C=values["C"], gamma=values["gamma"])}

    controls = [Slider("C", _CS, 1), Slider("gamma", _GAMMAS, 0.3, label="γ")]
    values, work = {"errors": np.empty((0, len(_CS)))}, _cross_validate(data)
    return Explorer(
        data, controls, fit, _draw, values=values, edit="none", settings=settings, slow=work
    )


def _cross_validate(data: Dataset) -> Iterator[Values]:
    """The map, one more row each time. Each fold has its own scaler, and sweeps C warm."""
    mistakes = np.zeros((len(_GAMMAS), len(_CS)))
    folds = StratifiedKFold(_FOLDS, shuffle=True, random_state=0)
    for row, gamma in enumerate(_GAMMAS):
        for train, test in folds.split(data.X, data.y):
            X = StandardScaler().fit(data.X[train]).transform(data.X)
            svm = SVC(gamma=gamma, warm_start=True)
            for column, C in enumerate(_CS):
                svm.set_params(C=C).fit(X[train], data.y[train])
                mistakes[row, column] += np.sum(svm.predict(X[test]) != data.y[test])
        yield {"errors": mistakes[: row + 1] / len(data.y)}


def _draw(models: Models, data: Dataset, values: Values) -> Scene:
    errors, fitted = values["errors"], Fitted(models["svm"])
    plane = Plane(data, standardise=True, shape=1.1)
    C, gamma, done = fitted.svm.C, fitted.svm.gamma, len(errors)
    panels = [
        _map(errors, C, gamma),
        plane.panel(
            boundary_marks(fitted, data, plane, margins=False) + data_marks(data, fitted),
            title=f"C = {number(C)}, γ = {number(gamma)}",
        ),
    ]
    assert data.held_out is not None
    known = C in _CS and gamma in _GAMMAS[:done]
    readout = {
        "training error": share(len(fitted.wrong(data)), len(data.y)),
        "cross-validated": f"{errors[_GAMMAS.index(gamma), _CS.index(C)]:.1%}" if known else "?",
        "held-out error": share(len(fitted.wrong(data.held_out)), len(data.held_out.y)),
        "support vectors": f"{len(fitted.svm.support_)} of {len(data.y)}",
    }
    fits = _FOLDS * len(_CS)
    note = "Click a cell to see its boundary. A stronger green is a lower error."
    if done < len(_GAMMAS):
        note = f"Cross-validating: {done * fits} of {len(_GAMMAS) * fits} fits done."
    return Scene(panels, readout, note=note, wide=True, height=390)


def _map(errors: Floats, C: float, gamma: float) -> Panel:
    """A cell for each pair of settings, with the chosen one outlined."""
    heights = np.geomspace(_GAMMAS[0], _GAMMAS[-1], len(_GAMMAS))  # the cells' exact centres
    shade = np.zeros((len(_GAMMAS), len(_CS)))
    shade[: len(errors)] = (errors.min(initial=0.1) / errors) ** 2
    marks: list[Mark] = [
        Path([_CELL**20], color="page", width=0, fill=1),  # covers the axes' grid
        Image(shade, colors=("class2", "class2"), opacity=0.6, smooth=False),
    ]
    for (row, column), error in np.ndenumerate(errors):
        marks.append(Text((_CS[column], float(heights[row])), f"{100 * error:.1f}", size=13))
    height = heights[_GAMMAS.index(gamma)] if gamma in _GAMMAS else gamma
    marks.append(Path([_CELL * [min(C, 1e9), height]], color="accent", width=3.5))

    low, high = _CELL[0] * [_CS[0], _GAMMAS[0]], _CELL[2] * [_CS[-1], _GAMMAS[-1]]
    columns = {C: number(C) for C in _CS} | {1e4: "10⁴", 1e5: "10⁵"}
    rows = dict(zip(heights.tolist(), map(number, _GAMMAS), strict=True))
    across = Axis("C", (low[0], high[0]), log=True, ticks=columns)
    up = Axis("γ", (low[1], high[1]), log=True, ticks=rows)
    title = "cross-validated error (%)"
    return Panel(marks, across, up, title=title, width=1.15, sliders=("C", "gamma"))
