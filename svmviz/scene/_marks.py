"""A Scene is panels, and a panel is marks on two axes. Nothing here knows about SVMs.

Positions are in the axes' units. Sizes and widths are in CSS pixels. A colour is one of "ink",
"muted", "grid", "page", "accent", "alert" and "class0" to "class4", and follows the page's theme.
A mark with a `label` appears in the legend.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache
from typing import Literal, TypeAlias

from numpy.typing import ArrayLike

from svmviz.scene._style import COLORS, DASHES, SHAPES
from svmviz.scene._words import number


def _check(kind: str, value: str, allowed: Collection[str]) -> None:
    if value not in allowed:
        raise ValueError(f"A {kind} is one of {', '.join(allowed)}, not {value!r}.")


@dataclass(frozen=True, eq=False)
class Points:
    """Markers at `xy`, shape (n, 2).

    rows: the row of the data that each marker stands for. The reader can select such a marker,
        and drag it if its panel is editable.
    handle: the name of a value that holds these positions. Dragging a marker writes that value.
    details: numbers to show on hover, by name; one for each marker.
    """

    xy: ArrayLike
    _: KW_ONLY
    color: str = "ink"
    shape: str = "circle"
    size: float = 11
    filled: bool = True
    width: float = 1.5
    dash: str = "solid"
    opacity: float = 1
    label: str = ""
    rows: ArrayLike | None = None
    handle: str = ""
    details: Mapping[str, ArrayLike] = field(default_factory=dict)

    def __post_init__(self) -> None:
        _check("colour", self.color, COLORS)
        _check("shape", self.shape, SHAPES)
        _check("dash", self.dash, DASHES)


@dataclass(frozen=True, eq=False)
class Path:
    """Polylines, each of shape (n, 2), in one style.

    fill: the opacity with which their inside is painted. A hole runs the other way round.
    arrow: whether each line ends in an arrowhead.
    """

    lines: Sequence[ArrayLike]
    _: KW_ONLY
    color: str = "ink"
    width: float = 2
    dash: str = "solid"
    opacity: float = 1
    fill: float = 0
    arrow: bool = False
    label: str = ""

    def __post_init__(self) -> None:
        _check("colour", self.color, COLORS)
        _check("dash", self.dash, DASHES)


@dataclass(frozen=True, eq=False)
class Image:
    """A grid of values from −1 to 1 that covers the panel, with the bottom row first.

    The sign picks one of the two `colors` and the size sets its opacity.
    """

    values: ArrayLike
    _: KW_ONLY
    colors: tuple[str, str] = ("class0", "class1")
    opacity: float = 1
    smooth: bool = True

    def __post_init__(self) -> None:
        for color in self.colors:
            _check("colour", color, COLORS)


@dataclass(frozen=True, eq=False)
class Text:
    """Plain text at `xy`, moved right and up by `offset` pixels."""

    xy: ArrayLike
    text: str
    _: KW_ONLY
    color: str = "ink"
    size: float = 14
    align: Literal["left", "center", "right"] = "center"
    offset: tuple[float, float] = (0, 0)
    label: str = ""

    def __post_init__(self) -> None:
        _check("colour", self.color, COLORS)


Mark: TypeAlias = Points | Path | Image | Text
Labelled: TypeAlias = Points | Path | Text


@dataclass(frozen=True)
class Axis:
    """A named range. `ticks` maps positions to their text; round numbers if it is not given."""

    label: str
    limits: tuple[float, float]
    _: KW_ONLY
    log: bool = False
    ticks: Mapping[float, str] | None = None

    def __post_init__(self) -> None:
        low, high = self.limits
        if not (0 if self.log else -math.inf) < low < high < math.inf:
            raise ValueError(f"The axis {self.label!r} cannot run from {low:g} to {high:g}.")

    def _marked(self) -> Mapping[float, str]:
        return _round_ticks(*self.limits, self.log) if self.ticks is None else self.ticks


@lru_cache(maxsize=256)
def _round_ticks(low: float, high: float, log: bool) -> Mapping[float, str]:
    if log:
        powers = range(math.ceil(math.log10(low)), math.floor(math.log10(high)) + 1)
        return {10.0**power: number(10.0**power) for power in powers[:: 1 + len(powers) // 7]}
    most = 7.5 if 0.01 < high - low < 1000 else 4.5  # long numbers need more room
    decade = 10.0 ** math.floor(math.log10((high - low) / most))
    step = next(m * decade for m in (1, 2, 5, 10, 20) if (high - low) / (m * decade) <= most)
    digits = math.ceil(math.log10(max(abs(low), abs(high)) / step)) + 2
    counts = range(math.ceil(low / step), math.floor(high / step) + 1)
    return {count * step: number(count * step, digits) for count in counts}


@dataclass(frozen=True, eq=False)
class Panel:
    """Marks on two axes, drawn in order.

    shape: width ÷ height of the box, or None to fill the space.
    width: this panel's share of its row.
    editable: whether the axes are the data's own, so that points can be dragged and added here.
    sliders: the names of two sliders that the pointer moves here, one along each axis. A press
        sets them to that position, or with `relative` a drag nudges them, as when turning a view.
    """

    marks: Sequence[Mark]
    x: Axis
    y: Axis
    _: KW_ONLY
    title: str = ""
    shape: float | None = None
    width: float = 1
    editable: bool = False
    sliders: tuple[str, str] | None = None
    relative: bool = False


@dataclass(frozen=True, eq=False)
class Scene:
    """Panels in rows of `columns` (all in one row if 0), with a legend and words beside them.

    readout: results as text, by name.
    note: a sentence on what the picture shows.
    alert: a warning or an error. `Explorer` fills it in.
    wide: put the words below the panels, which then have the whole width.
    height: of the panels, in pixels.
    """

    panels: Sequence[Panel]
    readout: Mapping[str, str] = field(default_factory=dict)
    _: KW_ONLY
    note: str = ""
    alert: str = ""
    columns: int = 0
    wide: bool = False
    height: int = 430


def legend_marks(panels: Sequence[Panel]) -> list[Labelled]:
    """The first mark to bear each label, with points before text, and text before lines."""
    marks = [mark for panel in panels for mark in panel.marks if not isinstance(mark, Image)]
    first: dict[str, Labelled] = {}
    for mark in sorted(marks, key=lambda mark: (isinstance(mark, Path), isinstance(mark, Text))):
        first.setdefault(mark.label, mark)
    return [mark for label, mark in first.items() if label]
