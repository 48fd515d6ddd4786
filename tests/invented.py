"""Seeded tables in the shape of real ones, and lessons that have been given such a table."""

import re

import numpy as np
import pandas as pd
from lessons import read


def cards(n=10_000):
    """Row numbers, a text target that is "Yes" in 3% of rows, a text column and two of dollars."""
    random = np.random.default_rng(0)
    default, student = random.permutation(n) < 0.03 * n, random.random(n) < 0.3
    balance = random.normal(np.where(default, 1700, 800), np.where(default, 340, 460)).clip(0)
    income = random.normal(np.where(student, 18_000, 40_000), np.where(student, 4500, 10_000))
    words = np.array(["No", "Yes"])
    return pd.DataFrame(
        {
            "rownames": np.arange(1, n + 1),
            "default": words[default.astype(int)],
            "student": words[student.astype(int)],
            "balance": balance,
            "income": income,
        }
    )


def cars(n=392):
    """Whole pounds in the thousands, and a target that falls along a curve."""
    random = np.random.default_rng(0)
    weight, year = random.integers(1600, 5200, n), random.integers(70, 83, n)
    mpg = (65_000 / weight + 0.3 * (year - 76) + random.normal(0, 3, n)).round(1)
    return pd.DataFrame({"year": year, "weight": weight, "mpg": mpg})


def birds(kinds=3, n=240):
    """Classes of unequal size with names for labels, and three features in different units."""
    random = np.random.default_rng(0)
    kind = random.choice(kinds, n, p=np.arange(2, kinds + 2) / np.arange(2, kinds + 2).sum())
    return pd.DataFrame(
        {
            "bill": random.normal(40 + 6 * kind, 3),
            "noise": random.normal(size=n),
            "mass": random.normal(3500 + 900 * (kind % 2), 400),
            "kind": [f"kind {k}" for k in kind],
        }
    )


def lesson_with(number, table):
    """The lesson's notebook, with its one line changed so that its table is this expression."""
    notebook, changes = read(number), 0
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source, count = re.subn(
                r"datasets\.card_holders\(\)", lambda _: table, cell.source
            )
            changes += count
    assert changes == 1
    return notebook
