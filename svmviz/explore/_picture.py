"""From data and values to a Scene, with no widgets: fit if need be, draw, and catch what fails."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np

from svmviz._threads import one_thread
from svmviz.datasets import Dataset
from svmviz.explore._warnings import caught_warnings
from svmviz.scene import Axis, Panel, Plane, Scene, Text, data_marks

Values: TypeAlias = Mapping[str, Any]
Models: TypeAlias = Mapping[str, Any]
Fit: TypeAlias = Callable[[Dataset, Values], Models]
Draw: TypeAlias = Callable[[Models, Dataset, Values], Scene]


class _Watched(Mapping[str, Any]):
    """Values that remember which of them were read. The others cannot have mattered."""

    def __init__(self, values: Values) -> None:
        self._values = values
        self.read: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        return self.read.setdefault(name, self._values[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


@dataclass(frozen=True)
class _Fitting:
    data: Dataset
    read: Values
    models: Models
    error: str | None
    warning: str
    ended: bool = True


@dataclass(frozen=True)
class Picture:
    """A Scene, the fit behind it, and the names of the values that had a say in either."""

    fitting: _Fitting
    scene: Scene
    error: str | None
    used: frozenset[str]


def make_picture(
    fit: Fit, draw: Draw, data: Dataset, values: Values, last: Picture | None
) -> Picture:
    with one_thread():
        if last and _still_holds(last.fitting, data, values):
            fitting = last.fitting
        else:
            fitting = _fit(fit, data, values)
        watched, error = _Watched(values), fitting.error
        try:
            scene = draw(fitting.models, data, watched)
            if not isinstance(scene, Scene):
                raise TypeError(f"draw must return a Scene, not {type(scene).__name__}.")
        except Exception as failure:
            error = error or sentence(failure)
            scene = points_only(data, last.scene if last else None)
    scene = replace(scene, alert=error or fitting.warning or scene.alert)
    return Picture(fitting, scene, error, frozenset({*fitting.read, *watched.read}))


def unfinished(data: Dataset, values: Values, last: Picture | None, error: str | None) -> Picture:
    """The bare points, for a fit that has not ended. Any of the values might have had a say."""
    like = last.scene if last and last.fitting.data.original is data.original else None
    scene = replace(points_only(data, like), alert=error or "")
    return Picture(_Fitting(data, {}, {}, error, "", ended=False), scene, error, frozenset(values))


def points_only(data: Dataset, like: Scene | None) -> Scene:
    """What to show when there is nothing else: the points, where they were if possible."""
    points = Plane(data).panel(data_marks(data))
    if like is None:
        return Scene([points])
    ours = [p for p in like.panels if p.editable and (p.x.label, p.y.label) == data._axis_names]
    panels = [
        # A blank title still takes up its line.
        replace(old, marks=points.marks, title=" " * bool(old.title))
        if old in ours
        else vacant(width=old.width, shape=old.shape)
        for old in like.panels
    ]
    return replace(like, panels=panels if ours else [points], readout={}, note="", alert="")


def vacant(words: str = "no model", *, width: float = 1, shape: float | None = None) -> Panel:
    """An empty panel. It holds its place, so that a point being dragged beside it stays put."""
    blank, text = Axis("", (0, 1), ticks={}), Text((0.5, 0.5), words, color="muted", size=16)
    return Panel([text], blank, blank, width=width, shape=shape)


def sentence(failure: Exception) -> str:
    """A ValueError explains itself. Anything else is a bug, and its type is a clue."""
    return (
        str(failure) if isinstance(failure, ValueError) else f"{type(failure).__name__}: {failure}"
    )


def _fit(fit: Fit, data: Dataset, values: Values) -> _Fitting:
    watched = _Watched(values)
    with caught_warnings() as messages:
        try:
            models = dict(fit(data, watched))
        except Exception as failure:
            return _Fitting(data, watched.read, {}, sentence(failure), "")
    return _Fitting(data, watched.read, models, None, " ".join(dict.fromkeys(messages)))


def _still_holds(fitting: _Fitting, data: Dataset, values: Values) -> bool:
    unchanged = (_equal(old, values[name]) for name, old in fitting.read.items())
    return fitting.ended and fitting.data is data and all(unchanged)


def _equal(old: Any, new: Any) -> bool:
    if isinstance(old, str) or isinstance(new, str):  # NumPy 2.0 cannot compare text with a number
        return type(old) is type(new) and old == new
    return old is new or np.array_equal(old, new)
