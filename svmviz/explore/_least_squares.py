"""Lesson 11: the least-squares SVM beside the ordinary one."""

from functools import partial
from typing import Any

import numpy as np

from svmviz import datasets
from svmviz.datasets import Dataset
from svmviz.datasets._convert import Data
from svmviz.explore._balance import BALANCE, class_errors, class_weight, lost_class_note
from svmviz.explore._controls import Control, Slider
from svmviz.explore._explorer import Explorer
from svmviz.explore._given import UNSCALED, scaling_controls, two_classes
from svmviz.explore._held_out import scored_rows, scoring_note
from svmviz.explore._picture import Models, Values
from svmviz.explore._svm import C_STOPS, Refitter, gamma_slider
from svmviz.models import LSSVC
from svmviz.scene import Axis, Panel, Path, Plane, Scene, boundary_marks, data_marks
from svmviz.scene._fitted import Fitted
from svmviz.scene._marks import Mark
from svmviz.scene._words import fixed, sentences, share

_NAMES = {"svm": "SVM", "least squares": "LS-SVM"}


def least_squares(data: Data | None = None, **settings: Any) -> Explorer:
    """Both Gaussian models with their α, on two classes of `data` or on the course's, unscaled.

    Settings: C, gamma, balanced, standardise and, without `data`, dataset. The models are "svm"
    and "least squares".
    """
    fitters = {"svm": Refitter(), "least squares": Refitter(LSSVC)}

    def fit(data: Dataset, values: Values) -> Models:
        options = {name: values[name] for name in ("standardise", "C", "gamma")}
        options["class_weight"] = class_weight(data, values)
        return {name: refit(data, **options) for name, refit in fitters.items()}

    menu = {"moons": datasets.moons(), "classic spiral": datasets.classic_spiral()}
    given = None if data is None else two_classes(data)
    controls: list[Control] = [Slider("C", C_STOPS[:-1], 10), gamma_slider(1), BALANCE]
    controls += scaling_controls(given)
    draw = partial(_draw, held_out=given is not None)
    return Explorer(given or menu, controls, fit, draw, values=UNSCALED, settings=settings)


def _draw(models: Models, data: Dataset, values: Values, held_out: bool) -> Scene:
    plane = Plane(data, standardise=values["standardise"], shape=1.1)
    n, panels, readout, alphas, note = len(data.y), [], {}, np.zeros(1), ""
    curves: list[Mark] = []
    for (key, name), color, dash in zip(
        _NAMES.items(), ("class2", "accent"), ("solid", "dotted"), strict=True
    ):
        fitted = Fitted(models[key])
        panels.append(
            plane.panel(boundary_marks(fitted, data, plane) + data_marks(data, fitted), title=name)
        )
        ranked = np.column_stack([np.arange(1, n + 1), np.sort(fitted.svm.alpha_)[::-1]])
        curves.append(Path([ranked], color=color, width=3, dash=dash, label=f"α, {name}"))
        readout[f"{name} errors"] = share(len(fitted.wrong(data)), n)
        readout |= class_errors(name, fitted, data)
        if held_out and (fresh := scored_rows(data)) is not None:
            readout[f"{name}, held out"] = share(len(fitted.wrong(fresh)), len(fresh.y))
        readout[f"{name} bias, b"] = fixed(fitted.svm.intercept_[0], 4)
        readout[f"{name} points used"] = f"{len(fitted.svm.support_)} of {n}"
        alphas = np.append(alphas, fitted.svm.alpha_)
        if not note and (lost := lost_class_note(fitted, data)):
            note = f"{name}: {lost}"
    spare = 0.06 * np.ptp(alphas)
    axes = (
        Axis("points, in order of α", (0, n + 1)),
        Axis("α", (alphas.min() - spare, alphas.max() + spare)),
    )
    panels.append(Panel(curves, *axes, title="the multipliers", width=0.9))
    note = note or "Hover over a point in either picture for its α there."
    return Scene(panels, readout, note=sentences(note, scoring_note(data)), wide=True, height=310)
