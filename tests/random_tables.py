"""Seeded tables with the habits of real ones, which textbook data lacks."""

import numpy as np
from sklearn.preprocessing import scale

COLUMNS = {
    "normal": lambda z, random: z,
    "heavy tail": lambda z, random: np.exp(z * random.uniform(0.5, 1.5)),
    "0 or 1": lambda z, random: z > random.uniform(-0.5, 1.8),
    "small integer": lambda z, random: np.clip((z * random.uniform(0.7, 2)).round(), -2, 4),
}


def table(seed, rows=None):
    """Standardised X, classes y and the score that was cut to make them. 300 to 10,000 rows.

    The columns are correlated, and say little or much about the class. A table may have only
    discrete columns, repeated rows, a class as rare as 1 in 100, or up to 12 classes.
    """
    random = np.random.default_rng(seed)
    n = round(300 * (10_000 / 300) ** random.random())
    n, d = rows or n, random.choice([1, 2, 2, 3, 5, 8, 12, 20, 40])
    hidden = 0.9 * random.normal(size=(n, d)) + 0.45 * random.normal(size=(n, 1))
    kinds = list(COLUMNS)[2:] if random.random() < 0.3 else list(COLUMNS)
    X = scale(np.column_stack([COLUMNS[random.choice(kinds)](z, random) for z in hidden.T]) * 1.0)

    effect = scale(np.tanh(X) @ random.normal(size=d) + random.normal() * hidden[:, 0] ** 2 / 2)
    score = random.choice([0, 0.3, 0.3, 1, 1, 4]) * effect + random.normal(size=n)
    if random.random() < 0.25:
        shares = random.dirichlet(np.ones(random.integers(3, 13))).cumsum()[:-1]
    else:
        shares = [random.choice([0.5, 0.7, 0.85, 0.96, 0.96, 0.99])]
    y = np.digitize(score, np.quantile(score, shares))
    if random.random() < 0.25:  # a few rows stand for most of the table
        copies = (n * random.random(n // 2) ** 3 / 2).astype(int)
        X[n - n // 2 :], y[n - n // 2 :], score[n - n // 2 :] = X[copies], y[copies], score[copies]
        y[:2] = 0, 1
    return scale(X), y, score
