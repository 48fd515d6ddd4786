"""Invented holders of a credit card, few of whom default."""

import numpy as np
from numpy.random import RandomState

from svmviz.datasets._dataset import Dataset
from svmviz.datasets._mortgage import DEFAULTED, REPAID
from svmviz.datasets._sampling import sample

_ONE_IN = 20  # card holders defaults


def card_holders(n: int = 400, seed: int = 0) -> Dataset:
    """A rare class that overlaps the other: one card holder in twenty defaults.

    Those who do owe more, on average. Income says nothing about it.
    """
    return sample(_process, n, seed)


def _process(n: int, random: RandomState) -> Dataset:
    defaults = random.permutation(n) % _ONE_IN == 0
    debt = np.abs(random.normal(np.where(defaults, 1_600, 900), np.where(defaults, 300, 450)))
    income = 12_000 + random.gamma(6, 4_500, n)
    X = np.column_stack([debt.round(), income.round(-2)])
    features, y = ("debt ($)", "income ($)"), np.where(defaults, DEFAULTED, REPAID)
    return Dataset(X, y, features, "outcome", ("repaid", "defaulted"), name="card holders")
