"""What to record first, for the lessons whose text asks for settings far from the opening ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Plan:
    """
    routes: settings that the text has the reader make, one after another. Each slider on the way
        is recorded finely, with the settings before it in place.
    hold: controls to leave as they open, which frees their share of the page for the others.
    frames: the most to record even if the page has room, which bounds the build's time.
    """

    routes: Sequence[Mapping[str, Any]] = ()
    hold: Sequence[str] = ()
    frames: int = 1000


_DATA = ("dataset", "standardise", "balanced")

# By the lesson's number and the expression that shows the explorer.
PLANS = {
    ("index", "view"): Plan(hold=(*_DATA, "kernel"), frames=400),
    ("00", "view"): Plan(
        [
            {"dataset": "blobs", "kernel": "linear"},
            {"dataset": "mortgage", "kernel": "linear", "C": 1000},
            {"dataset": "moons", "gamma": 100},
            {"dataset": "moons", "C": 1000},
        ],
        frames=2000,
    ),
    ("02", "view"): Plan(frames=2500),
    ("05", "own"): Plan(frames=150),
    ("08", "view"): Plan(
        [{"lift": 1, "tilt": tilt, "turn": 0} for tilt in (24, *range(-90, 91, 9))], frames=2000
    ),
    ("09", "bump"): Plan(
        [
            {"kernel": "poly", "gamma": 10},
            {"kernel": "poly", "coef0": -1},
            {"kernel": "sigmoid", "coef0": -1},
        ]
    ),
    ("09", "view"): Plan(
        [
            {"gamma": 100},
            {"gamma": 0.3, "C": 1000},
            {"kernel": "poly", "gamma": 1, "C": 1000, "degree": 5},
        ],
        hold=_DATA,
    ),
    ("09", "mine"): Plan(hold=(*_DATA, "kernel")),
    ("09", "own"): Plan([{"kernel": "rbf", "gamma": 100}], ("dataset", "standardise"), 150),
    ("09", "own_map"): Plan(frames=150),
    ("10", "three"): Plan(frames=500),
    ("14", "pair"): Plan(hold=["dataset"]),
}
