"""One column of a user's table, as numbers or as words."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from svmviz._types import Floats, Labels, Mask
from svmviz.datasets._cells import MISSING, NO_NUMBER, looks_like_labels, readings, unquoted
from svmviz.datasets._rows import Row

_PLAIN = re.compile(r"[-+.eE0-9]*")


@dataclass(frozen=True, eq=False)
class Column:
    """`values` are floats or strings, with NaN or None where a cell is missing.

    is_id: whether it only tells the rows apart.
    measured: whether its numbers are known not to be labels.
    fault: why a column that is meant to hold numbers had to be kept as words.
    """

    name: str
    values: Labels
    is_id: bool = False
    measured: bool = False
    fault: str = ""

    @property
    def numeric(self) -> bool:
        return self.values.dtype.kind == "f"

    @cached_property
    def missing(self) -> Mask:
        return np.asarray(pd.isna(self.values))

    @property
    def holds_classes(self) -> bool:
        if not self.numeric:
            return not self.fault
        return not self.measured and looks_like_labels(self.values[~self.missing])

    @property
    def drawback(self) -> str:
        """Why this is not a feature unless it is asked for."""
        if self.is_id:
            return "an ID"
        return "mostly empty" if self.missing.mean() > 0.5 else ""


def read_column(
    name: str, cells: Sequence[str], rows: Sequence[Row], mark: str
) -> tuple[Labels, str]:
    """A column's values and its fault. `mark` is the rest of the table's decimal mark, if known."""
    codes, distinct = pd.factorize(np.array(cells, dtype=object))
    given = np.array([cell not in NO_NUMBER for cell in distinct])
    numbers, doubtful = np.full(len(distinct), np.nan), np.zeros(len(distinct), dtype=bool)
    numbers[given], doubtful[given] = _numbers(distinct[given], mark)
    strays = (given & np.isnan(numbers))[codes]
    if not strays.any() and not doubtful.any():
        return numbers[codes], ""

    fault, count = "", given[codes].sum()
    if strays.sum() < count / 2 and strays.sum() <= max(2, count / 10):
        row = int(np.argmax(strays if strays.any() else doubtful[codes]))
        advice = (
            "which is not a number. Correct it, empty the cell, or remove the line."
            if strays.any()
            else "whose mark may set off thousands or decimals. Remove the thousands marks from "
            "the file, or give one such number a fourth decimal place."
        )
        fault = f"On line {rows[row].place}, {quote(name)} is {quote(cells[row])}, {advice}"
    words = [None if cell in MISSING else unquoted(cell) for cell in distinct]
    return np.array(words, dtype=object)[codes], fault


def _numbers(cells: Labels, mark: str) -> tuple[Floats, Mask]:
    """Each cell's number, or NaN, and which cells are like 1,234 with nothing to settle them."""
    settled = np.zeros(len(cells), dtype=bool)
    if mark == "." and _PLAIN.fullmatch("".join(cells)):
        with suppress(ValueError):  # the usual case, thirty times quicker
            numbers = cells.astype(np.float64)
            return np.where(np.isinf(numbers), np.nan, numbers), settled
    point, comma = readings(cells)
    mark = decimal_marks(point, comma) or mark
    first, second = (comma, point) if mark == "," else (point, comma)
    doubtful = settled if mark in (".", ",") else (point < comma) | (point > comma)
    return np.where(np.isnan(first), second, first), doubtful


def decimal_marks(point: Floats, comma: Floats) -> str:
    """The marks that some cell can only be read with: ".", ",", both or neither."""
    needs_point, needs_comma = np.isnan(comma) > np.isnan(point), np.isnan(point) > np.isnan(comma)
    return "." * bool(needs_point.any()) + "," * bool(needs_comma.any())


def quote(text: str) -> str:
    """A user's text as it goes into a message."""
    return f"“{shorten(text, 40)}”"


def shorten(text: str, most: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= most else f"{line[: most - 1]}…"
