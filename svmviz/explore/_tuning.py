"""Lesson 09: cross-validated error over C and γ, beside the boundary for the chosen pair."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from sklearn.model_selection import StratifiedKFold
from sklearn.preprocessing import StandardScaler
from sklearn.utils.class_weight import compute_sample_weight

from svmviz import datasets
from svmviz._types import Floats
from svmviz.datasets import Dataset
from svmviz.datasets._convert import Data
from svmviz.explore._balance import (
    BALANCE,
    class_names,
    class_weight,
    error_readout,
    lost_class_note,
    tuning_rows,
)
from svmviz.explore._controls import Control, Slider
from svmviz.explore._explorer import Explorer
from svmviz.explore._given import with_classes
from svmviz.explore._held_out import scored_rows, scoring_note
from svmviz.explore._picture import Fit, Models, Picture, Values
from svmviz.explore._svm import Refitter
from svmviz.explore._table import Table
from svmviz.models import SVC
from svmviz.scene import Axis, Image, Panel, Path, Plane, Scene, Text, boundary_marks, data_marks
from svmviz.scene._fitted import Fitted
from svmviz.scene._marks import Mark
from svmviz.scene._words import number, sentences

Subject: TypeAlias = tuple[Dataset, str | None]  # what a map is of: the data, and its weights

_CS = (0.01, 0.1, 1, 10, 100, 1000, 10_000, 100_000)
_GAMMAS = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100)
_FOLDS = 5
_MOST_ROWS = 250  # for the map, which takes 360 fits
_NO_MAP = np.empty((0, len(_CS)))
# The corners of one cell of the map, as multiples of its C and γ.
_CELL = 10 ** (np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) * [0.5, 0.25])


def tuning_map(data: Data | None = None, **settings: Any) -> Explorer:
    """Click a map of five-fold cross-validated error, on `data` or on a noisy spiral.

    Settings: C, gamma, balanced. `values["errors"]` is the map, with a row for each γ and a column
    for each C. With `balanced` it holds the balanced error: the mean of the classes' own errors.
    """
    given, refit = data is not None, Refitter()
    data = with_classes(datasets.spiral(noise=0.09) if data is None else data)
    _check_folds(Table(data).data)  # of a long table, that is the sample which the explorer takes

    def fit(data: Dataset, values: Values) -> Models:
        options = {"C": values["C"], "gamma": values["gamma"]}
        return {"svm": refit(data, standardise=True, class_weight=_weight(data, values), **options)}

    controls: list[Control] = [Slider("C", _CS, 1), Slider("gamma", _GAMMAS, 0.3, label="γ")]
    if given:
        controls.append(BALANCE)
    return _Map(data, controls, fit, settings)


def _check_folds(data: Dataset) -> None:
    for label, size in data._class_sizes.items():
        if size < _FOLDS:
            raise ValueError(
                f"{_FOLDS}-fold cross-validation needs {_FOLDS} rows of each class, but "
                f"{class_names(data)[label]} has {size} of the {len(data.y):,} in the explorer. "
                "Use explore.own_data, or keep other classes with read_table(file, classes=[…])."
            )


def _weight(data: Dataset, values: Values) -> str | None:
    return class_weight(data, values, any_c=True)


class _Map(Explorer):
    """An explorer whose slow work starts again when the axes or the weights change."""

    def __init__(self, data: Dataset, controls: list[Control], fit: Fit, settings: Values) -> None:
        self._maps: dict[Subject, Floats] = {}  # kept, so that going back costs nothing
        self._last_subject: Subject | None = None
        values, slow = {"errors": _NO_MAP, "subject": None, "balanced": False}, self._rows()
        super().__init__(
            data, controls, fit, _draw, values=values, edit="none", settings=settings, slow=slow
        )

    def _subject(self) -> Subject:
        with self._lock:
            return self.data, _weight(self.data, self._values)

    def _rows(self) -> Iterator[Values]:
        """The map of the present subject, one more row each time."""
        while True:
            subject = self._last_subject = self._subject()
            errors = self._maps.get(subject, _NO_MAP)
            if len(errors) < len(_GAMMAS):
                row = _cross_validate(*subject, _GAMMAS[len(errors)])
                errors = self._maps[subject] = np.vstack([errors, row])
            elif errors is self._values["errors"]:
                return
            yield {"errors": errors, "subject": subject}

    def _show(self, picture: Picture, at: list[int]) -> None:
        if self._last_subject not in (None, subject := self._subject()) and not self._slow_job:
            self._last_subject, self._slow, self._slow_error = subject, self._rows(), ""
            self._long_job()
        super()._show(picture, at)


def _cross_validate(data: Dataset, weight: str | None, gamma: float) -> Floats:
    """One row of the map. Each fold has its own scaler, and sweeps C warm."""
    rows = tuning_rows(data.y, data._classes, _MOST_ROWS, balanced=bool(weight))
    X, y = data.X[rows], data.y[rows]
    wrong = np.zeros((len(_CS), len(y)))
    for train, test in StratifiedKFold(_FOLDS, shuffle=True, random_state=0).split(X, y):
        scaled = StandardScaler().fit(X[train]).transform(X)
        svm = SVC(gamma=gamma, class_weight=weight, warm_start=True)
        for column, C in enumerate(_CS):
            svm.set_params(C=C).fit(scaled[train], y[train])
            wrong[column, test] = svm.predict(scaled[test]) != y[test]
    return np.asarray(np.average(wrong, axis=1, weights=compute_sample_weight(weight, y)))


def _draw(models: Models, data: Dataset, values: Values) -> Scene:
    weight, fitted = _weight(data, values), Fitted(models["svm"])
    errors = values["errors"] if values["subject"] == (data, weight) else _NO_MAP
    plane = Plane(data, standardise=True, shape=1.1)
    C, gamma, done = fitted.svm.C, fitted.svm.gamma, len(errors)
    panels = [
        _map(errors, C, gamma, f"cross-validated {'balanced error' if weight else 'error'} (%)"),
        plane.panel(
            boundary_marks(fitted, data, plane, margins=False) + data_marks(data, fitted),
            title=f"C = {number(C)}, γ = {number(gamma)}",
        ),
    ]
    known = C in _CS and gamma in _GAMMAS[:done]
    readout = {
        **error_readout("training error", fitted, data),
        "cross-validated": f"{errors[_GAMMAS.index(gamma), _CS.index(C)]:.1%}" if known else "?",
        **error_readout("held-out error", fitted, scored_rows(data)),
        "support vectors": f"{len(fitted.svm.support_)} of {len(data.y)}",
    }
    fits = _FOLDS * len(_CS)
    notes = ["Click a cell to see its boundary. A stronger green is a lower error."]
    if done < len(_GAMMAS):
        notes = [f"Cross-validating: {done * fits} of {len(_GAMMAS) * fits} fits done."]
    if len(data.y) > _MOST_ROWS:
        notes.append(f"The map uses {_MOST_ROWS} rows.")
    note = sentences(*notes, lost_class_note(fitted, data), scoring_note(data))
    return Scene(panels, readout, note=note, wide=True, height=390)


def _map(errors: Floats, C: float, gamma: float, title: str) -> Panel:
    """A cell for each pair of settings, with the chosen one outlined."""
    heights = np.geomspace(_GAMMAS[0], _GAMMAS[-1], len(_GAMMAS))  # the cells' exact centres
    shade = np.zeros((len(_GAMMAS), len(_CS)))
    floored = errors.clip(min=0.5 / _MOST_ROWS)  # half a mistake, since a cell may have none
    shade[: len(errors)] = (floored.min(initial=1) / floored) ** 2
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
    return Panel(marks, across, up, title=title, width=1.15, sliders=("C", "gamma"))
