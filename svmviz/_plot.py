"""Still pictures, on matplotlib axes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import is_outlier_detector
from sklearn.svm import LinearSVC

from svmviz._types import Floats
from svmviz.datasets import Dataset
from svmviz.datasets._column import Column, quote, shorten
from svmviz.datasets._sampling import is_finite
from svmviz.datasets._table import Key, Table, listed
from svmviz.explore._features import project
from svmviz.render.figure import add_legend, draw_panel
from svmviz.scene import (
    Axis,
    Image,
    Panel,
    Path,
    Plane,
    Points,
    boundary_marks,
    data_marks,
    support_marks,
)
from svmviz.scene._fitted import Fitted
from svmviz.scene._marks import Mark, legend_marks
from svmviz.scene._slice import Slice
from svmviz.scene._style import DASHES, class_style
from svmviz.scene._words import number

_NEEDS = {1: "one feature", 2: "two features"}


def plot(
    model: Any,
    data: Dataset | ArrayLike,
    y: ArrayLike | None = None,
    ax: Axes | None = None,
    *,
    features: Key | Sequence[Key] | None = None,
    at: Mapping[Key, float] | None = None,
) -> Axes:
    """Draw a fitted model on two features, or a regression on one, and return the axes.

    Call it as `plot(model, data)` or `plot(model, X, y)`. The model may be ours or
    scikit-learn's, bare or in a pipeline. Support vectors are outlined if these are the points
    that it was fitted on. With None for the model, it draws only the points.

    Parameters
    ----------
    features : for a model of more features, the names or positions of those to draw. The picture
        is then a slice: the others are held fixed, while the points are merely projected on it.
    at : where to hold the other features, by name or position. By default, at their medians.
    """
    if isinstance(data, Dataset) and isinstance(y, Axes):
        y, ax = None, y
    if (
        y is None
        and not isinstance(data, Dataset)
        and model is not None
        and is_outlier_detector(model)
    ):
        y = np.full(np.shape(data)[0], "point")
    if isinstance(data, Dataset) == (y is not None):
        raise TypeError("Call plot(model, data) with a Dataset, or plot(model, X, y) with arrays.")
    if not isinstance(data, Dataset):
        X: Any = data
        names = tuple(getattr(X, "columns", ()))
        data = Dataset(X.toarray() if sparse.issparse(X) else X, np.asarray(y), names)

    fitted, title = None if model is None else Fitted(model), ""
    count = 1 if (data._is_regression if fitted is None else fitted.regression) else 2
    _check_width(model, data)
    if features is not None:
        columns = _columns(data, features, count)
        through, title = _held_fixed(data, columns, at or {})
        fitted = fitted and Slice(model, data, columns, through)
        data = project(data, columns)
    elif at or data.X.shape[1] > count:
        raise ValueError(
            f"This picture takes {_NEEDS[count]}, but the data has {data.X.shape[1]}. For a slice "
            "with the others held fixed, name those to draw: plot(…, features=[…])."
        )

    if fitted is None:
        return _show(Plane(data, standardise=True).panel(data_marks(data)), ax)
    plane = Plane(data, standardise=bool(fitted.before))
    is_svm = hasattr(fitted.svm, "support_") or isinstance(fitted.svm, LinearSVC)
    marks = [
        *boundary_marks(fitted, data, plane, margins=is_svm),
        *data_marks(data),
        *support_marks(fitted, data),
    ]
    if fitted.flat:
        title = "w = 0: every point gets the same score"
    if fitted.regression and len(getattr(fitted.svm, "support_", [0])) == 0:
        title = "A flat tube holds every point: no support vectors"
    return _show(plane.panel(marks, title=title), ax)


def _check_width(model: Any, data: Dataset) -> None:
    if (fitted_on := getattr(model, "n_features_in_", None)) not in (None, data.X.shape[1]):
        raise ValueError(
            f"The model was fitted on {fitted_on} features, but the data has {data.X.shape[1]}. "
            "Give it them all, and choose those to draw with features=[…]."
        )


def _column(data: Dataset, key: Key) -> int:
    table = Table(data.name, [*map(Column, data.feature_names, data.X.T)])
    return table.columns.index(table.find(key))


def _columns(data: Dataset, features: Key | Sequence[Key], count: int) -> tuple[int, ...]:
    keys = [features] if isinstance(features, str | int) else list(features)
    columns = tuple(_column(data, key) for key in keys)
    if not len(columns) == len(set(columns)) == count:
        raise ValueError(f"This picture takes {_NEEDS[count]}, not {features!r}.")
    return columns


def _held_fixed(
    data: Dataset, columns: Sequence[int], at: Mapping[Key, float]
) -> tuple[Floats, str]:
    """A row that the slice passes through, and a title that says where it is."""
    through = np.quantile(data.X, 0.5, axis=0, method="lower")  # a 0/1 feature must not get 0.5
    chosen = {_column(data, key): value for key, value in at.items()}
    for column, value in chosen.items():
        name = quote(data.feature_names[column])
        if column in columns:
            raise ValueError(f"{name} is on an axis, so it cannot be held fixed too.")
        if not is_finite(value):
            raise ValueError(f"{name} must be held at a finite number, not {value!r}.")
        through[column] = value
    others = [k for k in dict.fromkeys([*chosen, *range(len(through))]) if k not in columns]
    places = [f"{shorten(data.feature_names[k], 20)} = {number(through[k])}" for k in others]
    return through, f"slice at {listed(places, 2)}" if places else ""


def chart(
    x: ArrayLike,
    series: Mapping[str, ArrayLike],
    *,
    x_label: str,
    y_label: str,
    log: Literal["", "x", "y", "xy"] = "",
    dots: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Draw each named series against x, as a line or as dots, in the course's style."""
    marks: list[Mark] = []
    for index, (label, y) in enumerate(series.items()):
        xy = np.column_stack([x, y])
        color, dash = ("accent", "class2", "ink")[index % 3], list(DASHES)[index % 3]
        if dots:
            marks.append(Points(xy, color=color, shape=class_style(index)[1], size=7, label=label))
        else:
            marks.append(Path([xy], color=color, width=2.6, dash=dash, label=label))
    across, up = _axis(x_label, x, "x" in log), _axis(y_label, list(series.values()), "y" in log)
    return _show(Panel(marks, across, up), ax)


def gallery(images: ArrayLike, titles: Iterable[Any], *, columns: int = 12) -> Figure:
    """Draw grey images, shape (n, height, width), in rows with a title over each."""
    images, titles = np.asarray(images, dtype=float), list(titles)
    if images.ndim != 3 or len(images) != len(titles) or not titles:
        raise ValueError(
            f"{len(titles)} titles need images of shape (n, h, w), not {images.shape}."
        )
    rows, bare = -(-len(images) // columns), Axis("", (0, 1), ticks={})
    figure = _new_figure(0.7 * columns, 0.9 * rows, f"{len(images)} small grey images, with titles")
    for index, (image, title) in enumerate(zip(images / (images.max() or 1), titles, strict=True)):
        mark = Image(image[::-1], colors=("ink", "ink"), smooth=False)
        panel = Panel([mark], bare, bare, title=str(title), shape=image.shape[1] / len(image))
        draw_panel(figure.add_subplot(rows, columns, index + 1), panel)
    return figure


def _axis(label: str, values: Any, log: bool) -> Axis:
    """An axis that holds the values with a little to spare."""
    low, high = (np.log if log else np.asarray)([np.min(values), np.max(values)])
    spare = 0.05 * (high - low) or 1
    low, high = (np.exp if log else np.asarray)([low - spare, high + spare])
    return Axis(label, (low, high), log=log)


class _Described(Figure):
    """A notebook saves a picture's repr beside it, for readers who cannot see the picture."""

    def __repr__(self) -> str:
        return str(self.get_label())


def _new_figure(width: float, height: float, description: str) -> Figure:
    from matplotlib import pyplot as plt  # only here, so that explorers never start pyplot

    figure = plt.figure(
        FigureClass=_Described, figsize=(width, height), dpi=96, layout="constrained"
    )
    figure.set_label(description)
    return figure


def _show(panel: Panel, ax: Axes | None) -> Axes:
    if ax is None:
        labels = [mark.label for mark in legend_marks([panel])]
        shown = "; ".join(filter(None, [panel.title, *labels]))
        description = f"A plot of {panel.y.label} against {panel.x.label}: {shown}"
        ax = _new_figure(7.4, 4.2, description).add_subplot()
        place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1.01, 1)}
    else:  # another plot may be next to this one
        place = {"loc": "upper center", "bbox_to_anchor": (0.5, -0.16), "ncols": 2}
    add_legend(ax, legend_marks([draw_panel(ax, panel)]), **place)
    return ax
