"""Still pictures, on matplotlib axes."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import is_outlier_detector
from sklearn.svm import LinearSVC

from svmviz.datasets import Dataset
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
from svmviz.scene._style import DASHES, class_style


def plot(
    model: Any, data: Dataset | ArrayLike, y: ArrayLike | None = None, ax: Axes | None = None
) -> Axes:
    """Draw a fitted model on two features, or a regression on one, and return the axes.

    Call it as `plot(model, data)` or `plot(model, X, y)`. The model may be ours or
    scikit-learn's, bare or in a pipeline. Support vectors are outlined if these are the points
    that it was fitted on. With None for the model, it draws only the points.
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

    if model is None:
        return _show(Plane(data, standardise=True).panel(data_marks(data)), ax)
    fitted = Fitted(model)
    plane = Plane(data, standardise=bool(fitted.before))
    is_svm = hasattr(fitted.svm, "support_") or isinstance(fitted.svm, LinearSVC)
    marks = [
        *boundary_marks(fitted, data, plane, margins=is_svm),
        *data_marks(data),
        *support_marks(fitted, data),
    ]
    title = "w = 0: every point gets the same score" if fitted.flat else ""
    if fitted.regression and len(getattr(fitted.svm, "support_", [0])) == 0:
        title = "A flat tube holds every point: no support vectors"
    return _show(plane.panel(marks, title=title), ax)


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
    legend = legend_marks([panel])
    if ax is None:
        shown = "; ".join(filter(None, [panel.title, *(mark.label for mark in legend)]))
        description = f"A plot of {panel.y.label} against {panel.x.label}: {shown}"
        ax = _new_figure(7.4, 4.2, description).add_subplot()
        place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1.01, 1)}
    else:  # another plot may be next to this one
        place = {"loc": "upper center", "bbox_to_anchor": (0.5, -0.16), "ncols": 2}
    draw_panel(ax, panel)
    add_legend(ax, legend, **place)
    return ax
