"""A table of points, with the names that a picture needs."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_array

from svmviz._types import Floats, Labels

MOST_CLASSES = 30


def default_names(count: int) -> tuple[str, ...]:
    subscripts = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
    return tuple(f"x{column + 1}".translate(subscripts) for column in range(count))


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Points `X` of shape (n, d) and their labels or targets `y` of shape (n,).

    The arrays are read-only copies, so a dataset can be shared and kept for undo.

    feature_names: one for each column, with its unit; x₁, x₂, … if not given.
    class_names: one for each label, in the labels' sorted order; empty for regression data.
    held_out: more points from the same source, on which nothing is fitted.
    """

    X: Floats
    y: Labels
    feature_names: tuple[str, ...] = ()
    target_name: str = "class"
    class_names: tuple[str, ...] = ()
    name: str = field(default="data", kw_only=True)
    held_out: "Dataset | None" = field(default=None, kw_only=True)
    _original: "Dataset | None" = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        X = self.X  # an edit's points are checked already, and this runs in every frame of a drag
        if self._original is None:
            X = check_array(X, dtype=np.float64, ensure_min_samples=0, input_name="X")
        X = np.array(X, dtype=np.float64)
        y = np.array(self.y)
        if y.shape != (len(X),):
            raise ValueError(f"X has {len(X)} rows, so y needs shape ({len(X)},), not {y.shape}.")
        X.flags.writeable = y.flags.writeable = False
        names = tuple(map(str, self.feature_names)) or default_names(X.shape[1])
        if len(names) != X.shape[1]:
            raise ValueError(f"X has {X.shape[1]} columns, but feature_names is {names!r}.")
        checked = {
            "X": X,
            "y": y,
            "feature_names": names,
            "class_names": tuple(map(str, self.class_names)),
        }
        for attribute, value in checked.items():
            object.__setattr__(self, attribute, value)

    @property
    def original(self) -> "Dataset":
        """This data before any edit. It fixes the scaling, the axes and the classes' colours."""
        return self if self._original is None else self._original

    @property
    def _is_curve(self) -> bool:
        """Whether this is one feature and a numeric target, which is drawn with y as the height."""
        return self.X.shape[1] == 1 and not self.class_names and self.y.dtype.kind in "fiu"

    @property
    def _is_regression(self) -> bool:
        """Whether y is a measurement and not a class, with any number of features."""
        data = self.original
        if data.class_names or data.y.dtype.kind not in "fiu":
            return False
        values = np.unique(data.y)
        if data._is_curve or len(values) <= 2:
            return data._is_curve
        # `read_table` names a table's classes, so its floats without such names are measurements.
        from_table = (
            data.X.shape[1] > 2 and data.y.dtype.kind == "f" and data.target_name != "class"
        )
        return from_table or len(values) > MOST_CLASSES or bool((values != values.round()).any())

    @property
    def _xy(self) -> Floats:
        """Where each point is drawn."""
        return np.column_stack([self.X, self.y]) if self._is_curve else self.X

    @property
    def _axis_names(self) -> tuple[str, ...]:
        if not self._is_curve:
            return self.feature_names
        return (*self.feature_names, "y" if self.target_name == "class" else self.target_name)

    @cached_property
    def _classes(self) -> dict[Any, str]:
        """Each label's name, in sorted order. A class stays listed when its last point is gone."""
        if self._original is not None:
            return self._original._classes
        if self._is_curve:
            return {}
        labels = np.unique(self.y).tolist()
        if self.class_names and len(self.class_names) != len(labels):
            raise ValueError(
                f"y holds {len(labels)} classes, but the names are {self.class_names}."
            )
        return dict(zip(labels, self.class_names or map(str, labels), strict=True))

    @cached_property
    def _class_sizes(self) -> dict[Any, int]:
        """The number of rows with each label, for the labels that have any."""
        sizes = {label: int(np.count_nonzero(self.y == label)) for label in self._classes}
        return {label: size for label, size in sizes.items() if size}

    def _edited(self, X: ArrayLike, y: ArrayLike) -> "Dataset":
        points: dict[str, Any] = {"X": X, "y": y}
        return replace(self, **points, _original=self.original)

    def __repr__(self) -> str:
        classes = f"; classes {', '.join(self.class_names)}" if self.class_names else ""
        features = ", ".join(self.feature_names)
        return f"<Dataset {self.name}: {len(self.y)} points; features {features}{classes}>"
