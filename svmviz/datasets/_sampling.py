"""What the generated datasets share: checked arguments, seeding and a held-out draw."""

import math
from collections.abc import Callable
from dataclasses import replace
from numbers import Integral, Real

from numpy.random import RandomState

from svmviz.datasets._dataset import Dataset

# A process draws n points. It takes a RandomState because scikit-learn's generators do.
Process = Callable[[int, RandomState], Dataset]

SIGN_NAMES = ("class −1", "class +1")
HELD_OUT_SIZE = 500


def sample(process: Process, n: int, seed: int) -> Dataset:
    """Draw n points from the process, and hold out a second, independent draw."""
    if not is_whole(n) or n < 2:
        raise ValueError(f"n must be a whole number, 2 or more, not {n!r}.")
    check_seed(seed)
    # Seeding with a pair starts a stream of its own; seed + 1 would be another seed's training set.
    held_out = process(HELD_OUT_SIZE, RandomState([seed, 1]))
    return replace(process(int(n), RandomState(seed)), held_out=held_out)


def check_seed(seed: int) -> None:
    if not is_whole(seed) or not 0 <= seed < 2**32:
        raise ValueError(f"seed must be a whole number from 0 to 2**32 − 1, not {seed!r}.")


def check_noise(noise: float) -> None:
    if not is_finite(noise) or noise < 0:
        raise ValueError(f"noise must be a finite number, 0 or more, not {noise!r}.")


def is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def is_finite(value: object) -> bool:
    return isinstance(value, Real) and math.isfinite(value)
