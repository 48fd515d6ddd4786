"""Lesson 00: every control at once."""

from dataclasses import dataclass
from typing import Any

from svmviz import datasets
from svmviz.datasets import Dataset
from svmviz.datasets._convert import Data, as_dataset
from svmviz.explore._balance import BALANCE, class_weight, error_readout, layout
from svmviz.explore._controls import Button, Control, Switch
from svmviz.explore._explorer import Explorer
from svmviz.explore._given import in_target_units
from svmviz.explore._held_out import scored_rows, scoring_note
from svmviz.explore._picture import Models, Values
from svmviz.explore._svm import (
    Refitter,
    c_slider,
    epsilon_slider,
    flat_note,
    gap_text,
    kernel_menu,
    kernel_settings,
    kernel_sliders,
    svm_marks,
)
from svmviz.models import SVR
from svmviz.scene import Path, Plane, Scene
from svmviz.scene._fitted import Fitted
from svmviz.scene._points import support_kinds
from svmviz.scene._surface import BOUNDARY
from svmviz.scene._words import number, sentences


def playground(data: Data | None = None, **settings: Any) -> Explorer:
    """An SVM with all its controls, on `data` or on the course's datasets.

    Settings: dataset, kernel, C, gamma, degree, coef0, standardise, and balanced for classes or
    epsilon for regression.
    """
    menu = {
        "spiral": datasets.spiral(),
        "mortgage": datasets.mortgage(),
        "iris": datasets.iris(split=True),
        "iris, overlapping": datasets.iris(
            ("petal length", "petal width"), ("versicolor", "virginica"), split=True
        ),
        "blobs": datasets.blobs(),
        "circles": datasets.circles(),
        "moons": datasets.moons(),
        "xor": datasets.xor(),
        "classic spiral": datasets.classic_spiral(),
        "three irises": datasets.iris(species=("setosa", "versicolor", "virginica"), split=True),
        "wave": datasets.wave(),
        **{f"anscombe {number}": datasets.anscombe(number) for number in (1, 2, 3, 4)},
    }
    if data is not None:
        own = as_dataset(data)
        menu = {own.name: own, **{key: other for key, other in menu.items() if key != own.name}}
    first = next(iter(menu.values()))
    gamma, *others = kernel_sliders()
    controls: list[Control | list[Control]] = [
        kernel_menu("rbf"),
        Switch("standardise", True),
        BALANCE,
        Button("pin", _pin, label="Pin"),
        Button("unpin", lambda view: {"pinned": None}, label="Unpin"),
        [in_target_units(c_slider(10), first), gamma],
        [*others, in_target_units(epsilon_slider(0.2), first)],
    ]
    classify, regress = Refitter(), Refitter(SVR)

    def fit(data: Dataset, values: Values) -> Models:
        options = {
            "standardise": values["standardise"],
            "C": values["C"],
            **kernel_settings(values),
        }
        if data._is_curve:
            return {"svm": regress(data, epsilon=values["epsilon"], **options)}
        return {"svm": classify(data, class_weight=class_weight(data, values), **options)}

    return Explorer(
        menu,
        controls,
        fit,
        _draw,
        values={"pinned": None},
        settings=settings,
    )


@dataclass(frozen=True)
class _Pinned:
    source: Dataset
    boundary: Path


def _pin(view: Explorer) -> Values:
    if view.svm is None:
        return {}
    marks = (mark for mark in view.scene.panels[0].marks if isinstance(mark, Path))
    lines = next(mark.lines for mark in marks if mark.label in (BOUNDARY, "boundary", "f(x)"))
    label = f"pinned: C = {number(view.svm.C)}, {view.svm._kernel}"
    boundary = Path(lines, color="accent", width=3, dash="dotted", label=label)
    return {"pinned": _Pinned(view.data.original, boundary)}


def _draw(models: Models, data: Dataset, values: Values) -> Scene:
    fitted, pinned = Fitted(models["svm"]) if models else None, values["pinned"]
    plane = Plane(data, standardise=values["standardise"], shape=1.4)
    kept = [pinned.boundary] if pinned and pinned.source is data.original else []
    panel = plane.panel(svm_marks(fitted, data, plane, *kept))
    if fitted is None:
        return Scene([panel], **layout(data))

    svm, n, note = fitted.svm, len(data.y), flat_note(fitted, data)
    readout = {"K(x, z)": str(svm._kernel)}
    if len(fitted.classes) == 2:
        readout["margin, 1/‖w‖"] = number(svm.margin_)
    readout["support vectors"] = f"{len(svm.support_)} of {n}"
    if len(fitted.classes) <= 2:
        readout |= {
            f"   {kind}": str(len(rows)) for kind, rows in support_kinds(fitted, data).items()
        }
    if fitted.regression:
        readout["training error"] = _mean_miss(fitted, data)
        if (fresh := scored_rows(data)) is not None:
            readout["held-out error"] = _mean_miss(fitted, fresh)
    else:
        readout |= error_readout("training error", fitted, data)
        readout |= error_readout("held-out error", fitted, scored_rows(data))
    if data.held_out is not None and data is not data.original:
        note += " Held-out points still come from the source, without your edits."
    readout["duality gap"] = gap_text(svm)
    note = sentences(note.strip(), scoring_note(data))
    return Scene([panel], readout, note=note, **layout(data))


def _mean_miss(fitted: Fitted, data: Dataset) -> str:
    return f"{number(abs(data.y - fitted.scores(data)).mean())} on average"
