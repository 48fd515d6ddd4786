"""The marks for a model's function f."""

from typing import Any

import numpy as np
from contourpy import contour_generator
from scipy.ndimage import distance_transform_edt

from svmviz._types import Floats
from svmviz.datasets import Dataset
from svmviz.scene._fitted import Fitted
from svmviz.scene._marks import Image, Mark, Path
from svmviz.scene._plane import Plane
from svmviz.scene._points import support_kinds
from svmviz.scene._style import class_style

BOUNDARY, EDGES = "boundary, f = 0", "edges, f = ±1"
_ZERO = 1e-9  # the sign of a smaller f may be only rounding
CELLS = 132  # across the window; the shading takes every second grid line


def boundary_marks(model: Any, data: Dataset, plane: Plane, *, margins: bool = True) -> list[Mark]:
    """What the model has learnt: a boundary and its strip, regions, a frontier, or a tube."""
    fitted = Fitted.of(model)
    if fitted.regression != data._is_curve:
        raise ValueError("A regression is drawn on one feature, and other models on two.")
    if fitted.regression:
        return _tube(fitted, plane)
    colors = [class_style(_place(label, data, fitted))[0] for label in fitted.classes]
    if len(colors) > 2:
        return _regions(fitted, plane, colors)

    # Extra grid lines through the points on the strip's edges make the contours meet them exactly.
    kinds = support_kinds(fitted, data)
    on_edge = data.X[kinds.get("on the edge", kinds.get("on the frontier", []))[:250]]
    even = plane._grid(_cells_for(fitted, plane))
    xs, ys = (np.union1d(even[k], on_edge[:, k].clip(even[k][0], even[k][-1])) for k in (0, 1))
    f = _decided(fitted.on_grid(xs, ys)) if colors else fitted.on_grid(xs, ys)

    coarse = f[np.ix_(ys.searchsorted(even[1][1::2]), xs.searchsorted(even[0][1::2]))]
    side = np.where(coarse > 0, 1, -1)
    shade = side * (0.2 + 0.8 * np.tanh(0.6 * np.abs(coarse)))
    contours = contour_generator(xs, ys, f, corner_mask=False)

    def level(value: float) -> list[Any]:
        return [] if fitted.flat else list(contours.lines(value))

    if not colors:
        inside = np.maximum(coarse, 0) / (f.max() or 1)
        glow = Image((inside > 0) * (0.4 + 0.6 * inside), colors=("class0", "class0"), opacity=0.3)
        return [glow, Path(level(0), width=2.6, label="frontier, f = 0")]
    marks: list[Mark] = [Image(shade, colors=(colors[0], colors[1]), opacity=0.27)]
    if margins:
        for color, value in zip(colors, (-1 + 1e-9, 1 - 1e-9), strict=True):
            marks.append(Path(level(value), color=color, width=1.6, dash="dashed"))
    marks.append(Path(level(0), width=2.6, label=BOUNDARY))
    if margins:  # one entry in the legend for both edges
        marks.append(Path([], color="muted", width=1.6, dash="dashed", label=EDGES))
    return marks


def _decided(f: Floats) -> Floats:
    """Where f is all but zero, give it the sign of the nearest place where it is not.

    Symmetric data has b = 0, so far from its points a Gaussian model fades to rounding errors.
    """
    faint = np.abs(f) < _ZERO
    if faint.all() or not faint.any():
        return np.where(faint, -_ZERO, f)
    nearest = distance_transform_edt(faint, return_distances=False, return_indices=True)
    return np.where(faint, np.copysign(_ZERO, f[tuple(nearest)]), f)


def _cells_for(fitted: Fitted, plane: Plane) -> int:
    """Few cells for wide Gaussian bumps, which are quick to draw, and many for narrow ones."""
    kernel = getattr(fitted.svm, "_kernel", None)
    if not fitted._direct or kernel is None or kernel.kind != "rbf":
        return CELLS
    width = np.ptp(fitted._scaled(np.array([plane._low, plane._high]))[:, 0])
    return 2 * int(np.clip(6 * width * kernel.gamma**0.5, 42, 90))


def _tube(fitted: Fitted, plane: Plane) -> list[Mark]:
    xs, _ = plane._grid(4 * CELLS)
    curve = np.column_stack([xs, fitted.f(xs[:, None])])
    marks: list[Mark] = [Path([curve], width=2.6, label="f(x)")]
    if epsilon := getattr(fitted.svm, "epsilon", 0):
        top, bottom = curve + np.array([0, epsilon]), curve - np.array([0, epsilon])
        band = Path(
            [np.vstack([top, bottom[::-1]])],
            color="class1",
            width=0,
            fill=0.22,
            label="tube, f ± ε",
        )
        marks = [band, Path([top, bottom], color="class1", width=1.4, dash="dashed"), *marks]
    return marks


def _place(label: Any, data: Dataset, fitted: Fitted) -> int:
    if label not in data._classes:
        return len(data._classes) + int(fitted.classes.index(label))
    return list(data._classes).index(label)


def _regions(fitted: Fitted, plane: Plane, colors: list[str]) -> list[Mark]:
    xs, ys = plane._grid(3 * CELLS // 2)
    votes, fills, edges = fitted.on_grid(xs, ys), [], []
    for index, color in enumerate(colors):
        contours: Any = contour_generator(xs, ys, votes[index], fill_type="OuterOffset")
        rings = [
            ring
            for points, starts in zip(*contours.filled(0, np.inf), strict=True)
            for ring in np.split(points, starts[1:-1])
        ]
        fills.append(Path(rings, color=color, width=0, fill=0.16))
        edges += contours.lines(0)
    return [*fills, Path(edges, label="boundary")]
