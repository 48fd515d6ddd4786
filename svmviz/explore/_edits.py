"""Changes to the reader's points. Each returns a new Dataset and leaves the old one for undo.

`columns` are the features on the picture's axes. If there is only one, the height is y.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmviz._types import Floats, Indices, Labels
from svmviz.datasets import Dataset
from svmviz.explore._features import Columns

MOST_POINTS = 2000


def sample_rows(y: Labels, classes: Iterable[Any], size: int, least: int = 1) -> Indices:
    """Up to `size` random rows, with each class's share of them and `least` of the rarest."""
    # Spread each class evenly over [0, 1) in random order, and take the start of the whole.
    random = np.random.default_rng(0)
    place = np.asarray(random.random(len(y)))
    for label in classes:
        rows = random.permutation(np.flatnonzero(y == label))
        place[rows] = np.arange(len(rows)) / len(rows)
        place[rows[:least]] = 0
    return np.sort(np.argsort(place, kind="stable")[:size])


def moved(data: Dataset, columns: Columns, row: int, xy: ArrayLike) -> Dataset:
    return _placed(data, data.X.copy(), data.y, columns, check_row(data, row), xy)


def added(data: Dataset, columns: Columns, xy: ArrayLike, label: Any) -> Dataset:
    """In the features that are not shown, the new point has the medians of its class."""
    regression, original = len(columns) == 1, data.original
    if not regression and label not in data._classes:
        raise ValueError(f"The label must be one of {list(data._classes)}, not {label!r}.")
    if len(data.y) >= MOST_POINTS:
        raise ValueError(f"An explorer holds up to {MOST_POINTS:,} points. Remove one first.")
    alike = original.X if regression else original.X[original.y == label]
    typical = np.quantile(alike, 0.5, axis=0, method="lower")  # a 0/1 feature must not get 0.5
    y = np.append(data.y, np.array(0 if regression else label, dtype=data.y.dtype))
    return _placed(data, np.vstack([data.X, typical]), y, columns, -1, xy)


def _placed(
    data: Dataset, X: Floats, y: Labels, columns: Columns, row: int, xy: ArrayLike
) -> Dataset:
    if len(columns) == 1:
        y = y.astype(float)
        X[row, columns[0]], y[row] = _position(xy)
    else:
        X[row, columns] = _position(xy)
    return data._edited(X, y)


def removed(data: Dataset, columns: Columns, row: int) -> Dataset:
    keep = np.arange(len(data.y)) != check_row(data, row)
    return data._edited(data.X[keep], data.y[keep])


def relabelled(data: Dataset, columns: Columns, row: int) -> Dataset:
    """The point moves to the next class."""
    if len(columns) == 1:
        raise ValueError("Regression data has no classes. Move the point to change its y.")
    labels, y = list(data._classes), data.y.copy()
    y[row] = labels[(labels.index(y[check_row(data, row)]) + 1) % len(labels)]
    return data._edited(data.X, y)


def check_row(data: Dataset, row: int) -> int:
    if not isinstance(row, int | np.integer) or not 0 <= row < len(data.y):
        raise ValueError(f"There is no row {row!r}: the data has {len(data.y)} points.")
    return row


def _position(xy: ArrayLike) -> Floats:
    position = np.asarray(xy, dtype=float)
    if position.shape != (2,) or not np.isfinite(position).all():
        raise ValueError(f"A position is two finite numbers, not {xy!r}.")
    return position
