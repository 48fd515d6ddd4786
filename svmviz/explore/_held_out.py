"""The held-out rows that a readout scores. They are scored in every frame, so there is a limit."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from svmviz.datasets import Dataset
from svmviz.explore._edits import sample_rows

MOST_SCORED = 5000


def scored_rows(data: Dataset) -> Dataset | None:
    """The held-out rows if there are any, or a sample if there are too many."""
    rows = data.held_out
    return (
        rows if rows is None or len(rows.y) <= MOST_SCORED else _sample(rows, data._is_regression)
    )


def scoring_note(data: Dataset) -> str:
    """A sentence, if `scored_rows` is only a sample."""
    if data.held_out is None or len(data.held_out.y) <= MOST_SCORED:
        return ""
    return f"Testing on {MOST_SCORED:,} of the {len(data.held_out.y):,} held-out points."


@lru_cache(maxsize=4)
def _sample(data: Dataset, regression: bool) -> Dataset:
    rows = sample_rows(data.y, () if regression else np.unique(data.y), MOST_SCORED)
    return replace(data, X=data.X[rows], y=data.y[rows])
