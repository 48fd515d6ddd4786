"""Rows at the same place hide each other, so each such stack is given its count.

It is left to the renderers because the room for a count depends on a panel's size in pixels.
"""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from svmviz._types import Floats
from svmviz.render.arrays import fractions, pairs
from svmviz.scene import Panel, Points, Text

MOST_COUNTS = 80  # more would hide the picture
_FONT, _DIGIT_WIDTH, _DIGIT_HEIGHT = 11, 7, 8  # pixels
_CORNERS = ((1, 1), (-1, 1), (1, -1), (-1, -1))  # of a marker, with the usual one first
_SLANT = 0.35  # a circle's corner is this share of its diameter along each axis


def with_counts(panel: Panel, width: float, height: float) -> Panel:
    """The panel with a count beside each stack of data, if it is drawn within this many pixels.

    Where only some of a stack's rows are outlined, as support vectors are, it reads like "1/3".
    A count that would cover a marker or another count is left out, and the legend says so.
    """
    tied = [mark for mark in panel.marks if isinstance(mark, Points) and mark.rows is not None]
    filled = [mark for mark in tied if mark.filled]
    if not (panel.editable and filled):
        return panel
    xy = np.concatenate([pairs(mark.xy) for mark in filled])
    places = np.ascontiguousarray(xy).view(complex).ravel()  # one number for each point
    if len(set(places.tolist())) == len(places):
        return panel

    _, first, place, total = np.unique(
        places, return_index=True, return_inverse=True, return_counts=True
    )
    rows = np.concatenate([np.ravel(np.asarray(mark.rows)) for mark in filled])
    diameter = np.full(len(first), float(max(mark.size for mark in filled)))
    if panel.shape:
        height = min(height, width / panel.shape)
        width = height * panel.shape
    at = fractions(panel, xy[first]) * [width, height]
    inside = ((at >= 0) & (at <= [width, height])).all(axis=1)
    taken = _covered(at[inside], diameter[0], width, height)

    is_outlined = np.zeros(len(rows), dtype=bool)
    for outline in (mark for mark in tied if not mark.filled):
        members = np.isin(rows, np.asarray(outline.rows))
        is_outlined |= members
        diameter[place[members]] = np.maximum(diameter[place[members]], outline.size)
    outlined = np.bincount(place[is_outlined], minlength=len(first))
    partly = (outlined > 0) & (outlined < total)

    # An outline round a whole stack would mislead most, so those come first, and then the largest.
    order = np.lexsort((-total, outlined == 0, ~partly))
    stacks = order[(inside & (total > 1))[order]]
    counts = []
    for k in stacks[:MOST_COUNTS]:
        text = f"{outlined[k]}/{total[k]}" if partly[k] else str(total[k])
        if offset := _claim_room(taken, at, k, diameter[k], len(text)):
            label = "outlined, of the rows there" if partly[k] else "rows at one place"
            counts.append(Text(xy[first[k]], text, size=_FONT, offset=offset, label=label))
    if len(counts) < len(stacks):
        counts.append(Text(xy[first[stacks[0]]], "", label="some stacks show no count"))
    return replace(panel, marks=[*panel.marks, *counts])


def _covered(at: Floats, diameter: float, width: float, height: float) -> NDArray[np.bool_]:
    """Which pixels, indexed by x and then y, lie in the square inside a marker."""
    covered = np.zeros((max(int(width), 1), max(int(height), 1)), dtype=bool)
    steps = np.arange(-(reach := int(_SLANT * diameter)), reach + 1)
    x, y = (np.clip(at[:, k, None].astype(int) + steps, 0, covered.shape[k] - 1) for k in (0, 1))
    covered[x[:, :, None], y[:, None, :]] = True
    return covered


def _claim_room(
    taken: NDArray[np.bool_], at: Floats, k: int, diameter: float, letters: int
) -> tuple[float, float] | None:
    """Take the first free corner of marker k, and return the offset of the text's centre."""
    width, height = letters * _DIGIT_WIDTH, _DIGIT_HEIGHT
    gap = round(_SLANT * diameter) + 1
    for right, up in _CORNERS:
        offset = right * (gap + width / 2), up * (gap + height / 2)
        centre = at[k] + offset
        x, y = int(centre[0] - width / 2), int(centre[1] - height / 2)
        box = taken[max(x, 0) : x + width, max(y, 0) : y + height]
        if box.shape != (width, height) or box.any():
            continue
        # In an unusual corner, it would be read as the count of any marker that is nearer.
        if (right, up) == _CORNERS[0] or ((at - centre) ** 2).sum(axis=1).argmin() == k:
            taken[max(x - 2, 0) : x + width + 2, max(y - 1, 0) : y + height + 1] = True
            return offset
    return None
