"""Marks hold whatever they were given. Renderers want arrays."""

import numpy as np
from numpy.typing import ArrayLike

from svmviz._types import Floats
from svmviz.scene import Axis, Panel


def pairs(xy: ArrayLike) -> Floats:
    """One point, or any number of them, as an array of shape (n, 2)."""
    points = np.asarray(xy, dtype=float)
    if points.size and (points.ndim > 2 or points.shape[-1:] != (2,)):
        raise ValueError(f"A mark needs (x, y) pairs, but got an array of shape {points.shape}.")
    return points.reshape(-1, 2)


def fraction(axis: Axis, values: ArrayLike) -> Floats:
    """How far along the axis each value is, from 0 to 1."""
    values, (low, high) = np.asarray(values, dtype=float), axis.limits
    if axis.log:
        values, low, high = np.log(np.maximum(values, 1e-300)), np.log(low), np.log(high)
    return np.asarray((values - low) / (high - low))


def fractions(panel: Panel, xy: ArrayLike) -> Floats:
    """Positions as fractions of the panel, from its bottom left corner."""
    points = pairs(xy)
    placed = np.empty(points.shape)
    placed[:, 0], placed[:, 1] = fraction(panel.x, points[:, 0]), fraction(panel.y, points[:, 1])
    return placed
