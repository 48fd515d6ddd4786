"""Lesson 10: the SVM against logistic regression, and on three classes."""

import math
from dataclasses import replace
from functools import lru_cache
from itertools import chain, combinations
from typing import Any

import numpy as np
from contourpy import contour_generator
from sklearn import config_context
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline

from svmviz import datasets
from svmviz.datasets import Dataset
from svmviz.datasets._convert import Data
from svmviz.explore._balance import (
    BALANCE,
    class_errors,
    class_weight,
    error_readout,
    layout,
    lost_class_note,
)
from svmviz.explore._controls import Choice, Control, Slider, Switch
from svmviz.explore._explorer import Explorer
from svmviz.explore._given import UNSCALED, scaling_controls, two_classes, with_classes
from svmviz.explore._held_out import scored_rows, scoring_note
from svmviz.explore._picture import Models, Values
from svmviz.explore._svm import (
    C_STOPS,
    Refitter,
    c_slider,
    gamma_slider,
    kernel_settings,
    prepare,
    stacked,
)
from svmviz.models import SVC
from svmviz.qp import NotSeparableError
from svmviz.scene import Path, Plane, Scene, Text, boundary_marks, data_marks, support_marks
from svmviz.scene._fitted import Fitted
from svmviz.scene._marks import Mark
from svmviz.scene._surface import CELLS
from svmviz.scene._words import sentences


def outlier(data: Data | None = None, **settings: Any) -> Explorer:
    """A linear SVM and logistic regression, on two classes of `data` or on two irises, unscaled.

    Settings: C, logistic_C, balanced, standardise and, without `data`, dataset, which adds an
    outlier. The models are "svm" and "logistic". Where there is no hard margin, "svm" is None and
    the picture, which still has the other line, says why.
    """
    given = None if data is None else two_classes(data)
    clean, refit = datasets.iris(), Refitter()

    def plus(xy: tuple[float, float], label: int) -> Dataset:
        return replace(clean, X=np.vstack([clean.X, xy]), y=np.append(clean.y, label))

    menu = {"clean": clean, "odd setosa": plus((3, 1), -1), "odd versicolor": plus((4, 0.7), 1)}

    def fit(data: Dataset, values: Values) -> Models:
        # Logistic regression takes the weights even when the SVM's C is ∞.
        weight, standardise = class_weight(data, values, any_c=True), values["standardise"]
        options = {"kernel": "linear", "C": values["C"], "class_weight": weight}
        try:
            svm = refit(data, standardise=standardise, **options)
        except NotSeparableError:  # logistic regression still has a line to show
            svm = None
        return {"svm": svm, "logistic": _logistic(data, values["logistic_C"], weight, standardise)}

    def draw(models: Models, data: Dataset, values: Values) -> Scene:
        standardise = values["standardise"]
        # The irises keep one window, so that only the lines move when the outlier changes.
        plane = Plane(data if given or standardise else clean, standardise=standardise, shape=1.4)
        marks, readout = _lines(models, data, plane)
        if given is None and len(data.y) == len(data.original.y) > len(clean.y):
            name_tag = Text(data.X[-1], "newcomer", align="left", offset=(15, -12))
            if data.X[-1, 0] > 4:  # there it would run off the right of the picture
                name_tag = replace(name_tag, align="right", offset=(-15, -12))
            marks.append(name_tag)
        if models["svm"] is None:
            alert = "No line separates the classes, so the SVM has no hard margin. Lower its C."
            return Scene(
                [plane.panel(marks + data_marks(data))], readout, alert=alert, **layout(data)
            )
        svm = Fitted(models["svm"])
        marks = stacked(marks, data_marks(data, svm) + support_marks(svm, data), data)
        return Scene([plane.panel(marks)], readout, note=lost_class_note(svm, data), **layout(data))

    controls: list[Control] = [
        Slider("C", C_STOPS, 1, label="SVM's C"),
        Slider("logistic_C", [10.0**power for power in range(-2, 11)], 1e10, label="logistic C"),
        BALANCE,
        *scaling_controls(given),
    ]
    return Explorer(given or menu, controls, fit, draw, values=UNSCALED, settings=settings)


def _lines(models: Models, data: Dataset, plane: Plane) -> tuple[list[Mark], dict[str, str]]:
    """Each model's line, and its angle and errors."""
    marks: list[Mark] = []
    readout = {}
    for key, name, color, dash in [
        ("svm", "SVM", "ink", "solid"),
        ("logistic", "logistic", "accent", "dashed"),
    ]:
        if models[key] is None:
            continue
        fitted = Fitted(models[key])
        w, b = fitted.svm.coef_[0], fitted.svm.intercept_[0]
        flat = fitted.flat or not w.any()
        if key == "svm" and not flat:
            strip = [plane.band(w, b, -1, 1)]
            marks.append(Path(strip, width=0, fill=0.09, label="the SVM's strip"))
        lines = [] if flat else [plane.line(w, b)]
        marks.append(Path(lines, color=color, width=3, dash=dash, label=name))
        angle = math.degrees(math.atan2(w[1], w[0]))
        readout[f"{name}: angle of w"] = "none, w = 0" if flat else f"{angle:.0f}°"
        readout[f"{name}: errors"] = str(len(fitted.wrong(data)))
        readout |= class_errors(name, fitted, data)
    return marks, readout


@lru_cache(maxsize=1)  # it takes most of a frame, and the SVM's C has no say in it
def _logistic(data: Dataset, C: float, weight: str | None, standardise: bool) -> Any:
    scaler, X, _ = prepare(data, SVC, standardise, {})
    model = LogisticRegression(tol=1e-12, solver="newton-cholesky", class_weight=weight)
    price = {"alpha": 1 / C} if hasattr(model, "alpha") else {"C": C}  # from scikit-learn 1.10
    with config_context(assume_finite=True):
        model.set_params(**price).fit(X, data.y)
    return make_pipeline(scaler, model) if standardise else model


def three_classes(data: Data | None = None, **settings: Any) -> Explorer:
    """Three classes or more by two-class SVMs, on `data` or on the irises, standardised.

    Settings: scheme ("ovo", "ovr"), kernel, C, gamma, parts, balanced.
    """
    irises = datasets.iris(species=("setosa", "versicolor", "virginica"))
    data = with_classes(irises if data is None else data)
    if len(data._classes) < 3:
        raise ValueError(
            f"This explorer needs three classes or more, but the data has {len(data._classes)}. "
            "For two, use explore.playground."
        )
    refit = Refitter()

    def fit(data: Dataset, values: Values) -> Models:
        options = {"C": values["C"], **kernel_settings(values)}
        options["class_weight"] = class_weight(data, values)
        if values["scheme"] == "ovo":
            return {"svm": refit(data, standardise=True, **options)}
        scaler, X, options = prepare(data, SVC, True, options)
        return {"svm": make_pipeline(scaler, OneVsRestClassifier(SVC(**options)).fit(X, data.y))}

    controls: list[Control] = [
        Choice("scheme", {"one against one": "ovo", "one against the rest": "ovr"}, "ovo"),
        Choice("kernel", {"linear": "linear", "Gaussian": "rbf"}, "linear"),
        Switch("parts", False, label="show each machine"),
        BALANCE,
    ]
    return Explorer(
        data, [*controls, [c_slider(10), gamma_slider(1)]], fit, _draw_three, settings=settings
    )


def _draw_three(models: Models, data: Dataset, values: Values) -> Scene:
    fitted, plane = Fitted(models["svm"]), Plane(data, standardise=True, shape=1.4)
    marks = boundary_marks(fitted, data, plane)
    if values["parts"]:
        grid, names = plane._grid(CELLS), [data._classes[label] for label in fitted.classes]
        if values["scheme"] == "ovo":
            contests = [f"{a} or {b}" for a, b in combinations(names, 2)]
        else:
            contests = [f"{name} or not" for name in names]
        styles = [("accent", "solid"), ("alert", "dashed"), ("ink", "dotted")]
        lines: list[Any] = [
            contour_generator(*grid, f).lines(0) for f in fitted.machines_on_grid(*grid)
        ]
        if len(lines) > len(styles):  # too many for a legend
            marks.append(
                Path([*chain(*lines)], color="accent", dash="dashed", label="each machine")
            )
        else:
            for curves, label, (color, dash) in zip(lines, contests, styles, strict=False):
                marks.append(Path(curves, color=color, width=3, dash=dash, label=label))
    readout = error_readout("training error", fitted, data)
    readout |= error_readout("held-out error", fitted, scored_rows(data))
    note = sentences(lost_class_note(fitted, data), scoring_note(data))
    return Scene([plane.panel(marks + data_marks(data))], readout, note=note, **layout(data))
