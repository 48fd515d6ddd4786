"""What each of the solver's shortcuts saves on the problem that it is for, on one thread.

python -m benchmarks.shortcuts
"""

import warnings
from functools import partial
from unittest.mock import patch

from sklearn import svm
from sklearn.datasets import make_blobs, make_classification
from sklearn.preprocessing import scale
from threadpoolctl import threadpool_limits

from benchmarks.solver import DATA, SWEEP, seconds
from svmviz import SVC
from svmviz.models import _svc
from svmviz.qp import strategy

made = partial(make_classification, n_features=20, random_state=0)


def spirals(n):
    points = DATA["spirals"](n)
    return scale(points.X), points.y


SHORTCUTS = [  # the shortcut, the problem, its data, the C of each fit in turn, and other settings
    ("pivot", "a warm sweep of C: 200 points, γ = 30", spirals(200), SWEEP, {"gamma": 30}),
    ("gradient", "1,000 × 20, γ = 1", made(1000), [1], {"gamma": 1}),
    ("low_rank", "2,000 points, linear, C = 100", spirals(2000), [100], {"kernel": "linear"}),
    ("newton", "1,000 × 20", made(1000), [1], {}),
    ("working_set", "2,000 × 20", made(2000), [1], {}),
]


def without(*names):
    """A context in which these shortcuts propose nothing."""
    idle = {name: lambda *_, **__: None for name in names}
    if "working_set" in idle:  # no problem is large, up to the size that the sure route can store
        del idle["working_set"]
        idle["LARGE"] = idle["LARGE_INDEFINITE"] = strategy.MOST_STORED
    return patch.multiple(strategy, **idle)


def total_seconds(kind, data, costs, options):
    if len(costs) == 1:
        return min(seconds(kind(C=costs[0], **options), *data, repeats=5) for _ in range(3))
    model = kind(**options, **({"warm_start": True} if kind is SVC else {}))
    return min(sum(seconds(model.set_params(C=C), *data) for C in costs) for _ in range(3))


def print_row(name, context, problem, *case):
    usual, peer = total_seconds(SVC, *case), total_seconds(svm.SVC, *case)
    with context:
        slower = total_seconds(SVC, *case)
    print(f"| {name} | {problem} | {usual:.3f} s | {slower / usual:.1f}× | {peer / usual:.2f}× |")


def main():
    warnings.simplefilter("error")  # each of our fits must be certified
    print("| shortcut | problem | time | without it | LIBSVM's |\n|---|---|---|---|---|")
    with threadpool_limits(1):
        for name, *case in SHORTCUTS:
            print_row(f"`{name}`", without(name), *case)
        classes = make_blobs(500, 10, centers=50, cluster_std=3, random_state=0)
        alone = patch.object(_svc, "small_pairs", lambda *_: {})
        print_row("small pairs together", alone, "50 classes, 500 × 10", classes, [1], {})


if __name__ == "__main__":
    main()
