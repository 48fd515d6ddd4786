"""Lesson 05: slack in the plane, and the same points on the hinge."""

import math
from functools import partial
from typing import Any

import numpy as np

from svmviz import datasets
from svmviz._types import Floats
from svmviz.datasets import Dataset
from svmviz.datasets._convert import Data
from svmviz.explore._balance import BALANCE, class_errors, cost_readout, error_readout, row_costs
from svmviz.explore._controls import Control
from svmviz.explore._explorer import Explorer
from svmviz.explore._given import two_classes
from svmviz.explore._held_out import scored_rows, scoring_note
from svmviz.explore._picture import Models, Values, vacant
from svmviz.explore._svm import SLACK, c_slider, flat_note, linear_fit, signs, svm_marks
from svmviz.scene import Axis, Panel, Path, Plane, Scene, data_marks
from svmviz.scene._fitted import Fitted
from svmviz.scene._points import class_marks
from svmviz.scene._words import fixed, number, sentences


def soft_margin(data: Data | None = None, **settings: Any) -> Explorer:
    """The linear soft-margin SVM with its slack drawn, on `data` or on the mortgage table.

    Settings: C, balanced, standardise and, without `data`, dataset.
    """
    menu = {
        "mortgage": datasets.mortgage(),
        "separable mortgage": datasets.mortgage(separable=True),
    }
    source = menu if data is None else two_classes(data)
    controls: list[Control] = [c_slider(1), BALANCE]
    values, draw = {"standardise": True}, partial(_draw, in_full=data is not None)
    return Explorer(source, controls, linear_fit(), draw, values=values, settings=settings)


def score_axis(yf: Floats) -> Axis:
    """An axis for y f(x) that holds every point, and changes only in whole steps."""
    return Axis("y f(x)", (min(-2, math.floor(yf.min())) - 0.3, max(4, math.ceil(yf.max())) + 0.3))


def _draw(models: Models, data: Dataset, values: Values, in_full: bool) -> Scene:
    """`in_full` adds a rare class's own errors, and those of the held-out rows."""
    plane = Plane(data, standardise=values["standardise"])
    if not models:
        points = plane.panel(data_marks(data), title="no strip", width=1.2)
        return Scene([points, vacant()], wide=True, height=330)
    fitted = Fitted(models["svm"])
    svm, yf = fitted.svm, fitted.signed(data)
    w, slack = svm.coef_[0], svm.slack_

    # Moving a point by ξ y w/‖w‖² raises its y f(x) by ξ, which takes it to its edge of the strip.
    rows = np.flatnonzero((slack > 0) & (not fitted.flat))
    moves = np.outer((slack * signs(data))[rows], w) * svm.margin_**2
    ends = plane.to_raw(plane.to_fitted(data.X[rows]) + moves)
    segments = Path([*np.stack([data.X[rows], ends], 1)], color="accent", label=SLACK)

    axis = score_axis(yf)
    low, high = axis.limits
    on_hinge = np.column_stack([yf, slack])
    step = [(low, 1), (0, 1), (0, 0), (high, 0)]
    hinge = [
        Path([step], color="muted", dash="dotted", label="0–1 loss"),
        Path([[(low, 1 - low), (1, 0), (high, 0)]], width=1.6),
        Path([[(x, 0), (x, height)] for x, height in on_hinge[slack > 0]], color="accent"),
        *class_marks(data, on_hinge, {"y f(x)": yf}),
    ]
    panels = [
        plane.panel(svm_marks(fitted, data, plane, segments), title="the strip", width=1.2),
        Panel(hinge, axis, Axis("slack, ξ", (low / 10, 1 - low)), title="the hinge loss"),
    ]
    price = row_costs(fitted, data) @ slack if slack.any() and math.isfinite(svm.C) else 0
    readout = {
        "½‖w‖²": fixed(w @ w / 2),
        "ΣCᵢξᵢ" if svm.class_weight else "C Σξ": fixed(price),
        "objective, their sum": fixed(w @ w / 2 + price),
        "margin, 1/‖w‖": number(svm.margin_),
        "soft error, Σξ": fixed(slack.sum()),
        "errors": str(len(fitted.wrong(data))),
        **(class_errors("training", fitted, data) if in_full else {}),
        "support vectors": f"{len(svm.support_)} of {len(yf)}",
        **cost_readout(fitted, data),
    }
    if in_full:
        readout |= error_readout("held-out error", fitted, scored_rows(data))
    note = flat_note(fitted, data) or "Point at a marker in either panel to find it in the other."
    return Scene(panels, readout, note=sentences(note, scoring_note(data)), wide=True, height=330)
