"""Lesson 07: SMO, one step at a time."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from svmviz import datasets
from svmviz._types import Floats
from svmviz.datasets import Dataset
from svmviz.datasets._convert import Data
from svmviz.explore._controls import Control, Player, Slider
from svmviz.explore._explorer import Explorer
from svmviz.explore._given import UNSCALED, is_wide, scaling_controls, scaling_note, two_classes
from svmviz.explore._line import edge_marks, line_marks, outlines
from svmviz.explore._picture import Models, Values
from svmviz.explore._svm import Refitter, round_stops, signs
from svmviz.qp import Step, smo_steps
from svmviz.scene import Axis, Panel, Path, Plane, Points, Scene, Text
from svmviz.scene._fitted import Fitted
from svmviz.scene._marks import Mark
from svmviz.scene._points import class_marks, point_size
from svmviz.scene._words import fixed, number, sentences

_MOST_STEPS, _TOL = 1000, 1e-3


@dataclass(frozen=True)
class Run:
    """SMO's steps, and where it stood after each: row 0 of every array is the start, α = 0."""

    steps: list[Step]
    alpha: Floats
    w: Floats
    b: Floats
    primal: Floats
    dual: Floats


def smo_player(data: Data | None = None, **settings: Any) -> Explorer:
    """Play, step and rewind SMO on a linear SVM. Settings: C, step, standardise.

    The models are "svm", the exact solution, and "run", the steps.
    """
    refit = Refitter()

    def fit(data: Dataset, values: Values) -> Models:
        svm = refit(data, standardise=values["standardise"], kernel="linear", C=values["C"])
        X = Plane(data, standardise=values["standardise"]).to_fitted(data.X)
        return {"svm": svm, "run": _run(X, signs(data), values["C"])}

    player = Player("step", lambda models: len(models["run"].steps), 1, label="at")
    controls: list[Control] = [player, Slider("C", round_stops(-2, 3), 1)]
    if data is None:
        data = datasets.blobs(16, noise=0.8, seed=10)
    else:
        data = two_classes(data)
        controls += scaling_controls(data, adapt=is_wide(data))
    return Explorer(data, controls, fit, _draw, values=UNSCALED, settings=settings)


def _run(X: Floats, y: Floats, C: float) -> Run:
    K = (X[:, None] * X).sum(axis=2)  # X @ X.T rounds differently on different processors
    steps = list(islice(smo_steps(K, y, C, tol=_TOL), _MOST_STEPS))
    alpha = np.array([np.zeros(len(y)), *(step.alpha for step in steps)])
    weight = alpha * y
    w = weight @ X
    residual = y - w @ X.T
    highest = np.where(weight < np.maximum(0, C * y), residual, -np.inf).max(axis=1)
    lowest = np.where(weight > np.minimum(0, C * y), residual, np.inf).min(axis=1)
    b, half_norm = (highest + lowest) / 2, (w**2).sum(axis=1) / 2
    slack = np.maximum(0, y * (residual - b[:, None])).sum(axis=1)
    return Run(steps, alpha, w, b, half_norm + C * slack, alpha.sum(axis=1) - half_norm)


def _draw(models: Models, data: Dataset, values: Values) -> Scene:
    run, svm, y = models["run"], Fitted(models["svm"]).svm, signs(data)
    plane, size = (
        Plane(data, standardise=values["standardise"], shape=1.1),
        min(11, point_size(data)),
    )
    k = min(values["step"], len(run.steps))
    step, w, b = run.steps[k - 1] if k else None, run.w[k], run.b[k]

    marks = [*line_marks(plane, w, b), *edge_marks(plane, w, b)] if w @ w > 1e-20 else []
    if np.isfinite(svm.margin_):
        best = plane.line(svm.coef_[0], svm.intercept_[0])
        marks.append(Path([best], color="muted", dash="dotted", label="optimum"))
    marks += class_marks(data, data.X, {"α": run.alpha[k]}, size=size)
    marks.append(outlines(data, np.flatnonzero(run.alpha[k]), size=size + 7, label="α > 0"))
    if step:
        pair = data.X[[step.i, step.j]]
        marks.append(Points(pair, color="accent", shape="square", size=27, filled=False, width=2.5))
        apart = 23 if pair[0, 0] > pair[1, 0] else -23  # each name on its point's outer side
        marks += [
            Text(xy, name, color="accent", size=22, offset=(shift, 0))
            for xy, name, shift in zip(pair, "ij", (apart, -apart), strict=True)
        ]

    panels = [
        plane.panel(marks, title="the boundary so far", width=1.2),
        _box(step, run.alpha[max(k - 1, 0)], y, svm.C),
        _objectives(run, k),
    ]
    readout = {
        "step": f"{k:,} of {'over ' * (len(run.steps) == _MOST_STEPS)}{len(run.steps):,}",
        "pair i, j": f"rows {step.i}, {step.j}" if step else "none yet",
        "violation, rᵢ − rⱼ": fixed(step.violation, 3) if step else "none yet",
        "primal objective": fixed(run.primal[k], 3),
        "dual objective": fixed(run.dual[k], 3),
        "gap": fixed(run.primal[k] - run.dual[k], 3),
    }
    note = sentences(_explain(run, k), scaling_note(data, values))
    return Scene(panels, readout, note=note, wide=True, height=320)


def _box(step: Step | None, before: Floats, y: Floats, C: float) -> Panel:
    """The two multipliers' square, the segment that keeps Σαy, and the move along it."""
    marks: list[Mark] = [Path([[(0, 0), (C, 0), (C, C), (0, C), (0, 0)]], color="muted", fill=0.08)]
    if step:
        pair = [step.i, step.j]
        start, end, along = before[pair], step.alpha[pair], y[pair] * [1, -1]
        reach = np.sort([-start * along, (C - start) * along], axis=0)
        segment = [start + reach[0].max() * along, start + reach[1].min() * along]
        marks += [
            Path([segment], color="class2", width=12, opacity=0.5, label="allowed moves"),
            Points([start], filled=False, size=9),
            Path([[start, end]], color="accent", width=3, arrow=True, label="this step"),
            Points([end], color="accent", size=7),  # a short step has no room for an arrowhead
        ]
    x, up = (Axis(name, (-0.1 * C, 1.1 * C), ticks={0: "0", C: "C"}) for name in ("αᵢ", "αⱼ"))
    return Panel(marks, x, up, title="the pair's box", shape=1, width=1.15)


def _objectives(run: Run, k: int) -> Panel:
    count = np.arange(len(run.dual))
    primal, dual = np.column_stack([count, run.primal]), np.column_stack([count, run.dual])
    marks: list[Mark] = [
        Path([primal[: k + 1]] if k < 60 else [], color="alert", width=1.3, label="primal"),
        Points(primal[:k], color="alert", size=1.5, filled=False),  # a long zigzag would be a blot
        Path([dual[: k + 1]], width=3, label="dual"),
        Points([primal[k]], color="alert", size=8),
        Points([dual[k]], size=8),
    ]
    top, last = max(3 * run.dual[-1], 1.2 * run.primal[k]), max(count[-1], 4)
    axes = Axis("step", (-0.04 * last, 1.04 * last)), Axis("objective", (-0.04 * top, top))
    return Panel(marks, *axes, title="the objectives")


def _explain(run: Run, k: int) -> str:
    if k == 0:
        return "Every α is 0, so w = 0 and there is no boundary yet. Press Step."
    step, before = run.steps[k - 1], run.alpha[k - 1]
    moves = [
        f"{'rose' if step.alpha[row] > before[row] else 'fell'} to {number(step.alpha[row], 4)}"
        for row in (step.i, step.j)
    ]
    why = "A wall of the box stopped them." if step.clipped else "Now they agree."
    words = f"Of the pairs with room, rows {step.i} and {step.j} disagreed most about b. "
    words += f"Each moved by {number(step.t, 4)}: αᵢ {moves[0]} and αⱼ {moves[1]}. {why}"
    if k == _MOST_STEPS:
        return f"{words} The recording ends here, with SMO still going."
    end = f" No pair with room now differs by over {_TOL}: done."
    return words + end * (k == len(run.steps))
