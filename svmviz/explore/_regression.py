"""Lesson 12: the ε-tube, on a wave and on Anscombe's quartet."""

from dataclasses import replace
from typing import Any

import numpy as np

from svmviz import datasets
from svmviz.datasets import Dataset
from svmviz.datasets._column import quote
from svmviz.datasets._convert import Data, as_dataset
from svmviz.explore._controls import Control, Slider
from svmviz.explore._explorer import Explorer
from svmviz.explore._given import UNSCALED, in_target_units, is_wide, scaling_controls, scaling_note
from svmviz.explore._held_out import scored_rows, scoring_note
from svmviz.explore._picture import Models, Values
from svmviz.explore._svm import (
    C_STOPS,
    SLACK,
    Refitter,
    epsilon_slider,
    flat_note,
    kernel_menu,
    kernel_settings,
    kernel_sliders,
    svm_marks,
)
from svmviz.models import SVR
from svmviz.scene import Axis, Panel, Path, Plane, Points, Scene
from svmviz.scene._fitted import Fitted
from svmviz.scene._marks import Mark
from svmviz.scene._points import class_marks
from svmviz.scene._words import fixed, number, sentences

_SETS = ("I", "II", "III", "IV")


def _controls(
    kernel: str, epsilon: float, gamma: float, given: Dataset | None = None
) -> list[Control | list[Control]]:
    sliders = [epsilon_slider(epsilon), Slider("C", C_STOPS[:-1], 10)]
    second: list[Control] = [*kernel_sliders(gamma=gamma, degree=2)]
    if given is not None:
        sliders = [in_target_units(slider, given) for slider in sliders]
        second += scaling_controls(given, adapt=is_wide(given))
    return [kernel_menu(kernel), *sliders, second]


def _fit_one(refit: Refitter, data: Dataset, values: Values, standardise: bool = False) -> Any:
    options = {"C": values["C"], "epsilon": values["epsilon"], **kernel_settings(values)}
    return refit(data, standardise=standardise, **options)


def tube(data: Data | None = None, **settings: Any) -> Explorer:
    """SVR on one feature, with its loss, on `data` or on a wave, unscaled.

    Settings: kernel, epsilon, C, gamma, degree, coef0 and standardise.
    """
    given, refit = None if data is None else as_dataset(data), Refitter(SVR)
    if given is not None and not given._is_regression:
        raise ValueError(
            f"This explorer needs a numeric target, but {quote(given.target_name)} holds classes. "
            "Name a measurement with read_table(file, target=…, task='regression')."
        )

    def fit(data: Dataset, values: Values) -> Models:
        return {"svr": _fit_one(refit, data, values, values["standardise"])}

    data, controls = given or datasets.wave(), _controls("rbf", 0.2, 0.3, given)
    return Explorer(data, controls, fit, _draw_tube, values=UNSCALED, settings=settings)


def _draw_tube(models: Models, data: Dataset, values: Values) -> Scene:
    fitted, plane = Fitted(models["svr"]), Plane(data, shape=2, padding=0.06)
    svr, f = fitted.svm, fitted.scores(data)
    miss, epsilon = data.y - f, svr.epsilon
    slack = np.maximum(0, np.abs(miss) - epsilon)
    edge = np.column_stack([data.X, data.y - np.sign(miss) * slack])
    outside = slack > 2e-6 * np.ptp(data.y)  # on the tube's edge, rounding leaves a trace
    segments = Path([*np.stack([data._xy, edge], axis=1)[outside]], color="accent", label=SLACK)

    reach = 1.2 * max(np.ptp(data.original.y) / 4, np.abs(miss).max(), epsilon) or 1
    valley = [(-reach, reach - epsilon), (-epsilon, 0), (epsilon, 0), (reach, reach - epsilon)]
    loss = [
        Path([valley], width=1.6),
        *class_marks(data, np.column_stack([miss, slack]), {}, size=8),
    ]
    far = float(f"{0.6 * reach:.1g}")  # the usual ticks get thinned here, and may lose the 0
    ticks = {tick: number(tick) for tick in (-far, 0, far)}
    axes = Axis("y − f(x)", (-reach, reach), ticks=ticks), Axis("loss", (-0.08 * reach, reach))
    panels = [
        plane.panel(svm_marks(fitted, data, plane, segments), title="the tube", width=2),
        Panel(loss, *axes, title="the ε-insensitive loss"),
    ]
    readout = {
        "K(x, z)": str(svr._kernel),
        "support vectors": f"{len(svr.support_)} of {len(f)}",
        "mean miss, training": fixed(np.abs(miss).mean(), 3),
    }
    if (fresh := scored_rows(data)) is not None:
        readout["mean miss, held out"] = fixed(np.abs(fresh.y - fitted.scores(fresh)).mean(), 3)
    note = sentences(flat_note(fitted, data), scaling_note(data, values), scoring_note(data))
    return Scene(panels, readout, note=note, wide=True, height=350)


def quartet(**settings: Any) -> Explorer:
    """Anscombe's four sets, with SVR against least squares. Settings: `tube`'s, but standardise.

    `data` holds the sets one after another, 11 rows each. The models are "I", "II", "III" and "IV".
    """
    sets = [datasets.anscombe(number) for number in (1, 2, 3, 4)]
    X, y = np.vstack([part.X for part in sets]), np.concatenate([part.y for part in sets])
    data = replace(sets[0], X=X, y=y, name="Anscombe's quartet")
    fitters = [Refitter(SVR) for _ in sets]

    def fit(data: Dataset, values: Values) -> Models:
        return {name: _fit_one(fitters[k], _part(data, k), values) for k, name in enumerate(_SETS)}

    return Explorer(
        data, _controls("linear", 0.1, 0.1), fit, _draw_quartet, edit="move", settings=settings
    )


def _part(data: Dataset, k: int) -> Dataset:
    return data._edited(data.X[11 * k : 11 * k + 11], data.y[11 * k : 11 * k + 11])


def _draw_quartet(models: Models, data: Dataset, values: Values) -> Scene:
    plane, panels, readout = Plane(data, shape=1.7), [], {}
    ends = np.array([plane._low[0], plane._high[0]])
    for k, name in enumerate(_SETS):
        part, svr = _part(data, k), models.get(name)
        design = np.column_stack([part.X, np.ones(11)])
        slope, height = np.linalg.lstsq(design, part.y)[0]
        line = Path(
            [np.column_stack([ends, slope * ends + height])],
            color="accent",
            dash="dashed",
            label="least squares",
        )
        marks: list[Mark] = [
            replace(mark, rows=np.add(mark.rows, 11 * k), size=0.75 * mark.size)
            if isinstance(mark, Points) and mark.rows is not None
            else mark
            for mark in svm_marks(svr, part, plane, line)
        ]
        panels.append(plane.panel(marks, title=f"set {name}"))
        if svr is not None and svr.kernel == "linear":
            readout[f"{name}: SVR's slope"] = fixed(svr.coef_[0, 0], 3)
        readout[f"{name}: least squares"] = fixed(slope, 3)
    return Scene(panels, readout, columns=2, height=450)
