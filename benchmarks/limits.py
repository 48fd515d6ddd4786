"""Each stated limit, at it and just past it, under a cap on memory and time. Linux only.

python -m benchmarks.limits
"""

import resource
import tempfile
import time
import warnings
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.datasets import make_classification

from svmviz import LSSVC, SVC, SVR, OneClassSVM, datasets, explore, read_table

MEMORY, SECONDS = 3 * 10**9, 600  # of address space, and of processor time


def fitting(kind, n, folder):
    return partial(kind().fit, *make_classification(n, 20, random_state=0))


def exploring(n, folder):
    data = datasets.spiral(n, noise=0.1)
    return lambda: explore.playground(data, gamma=100, C=1000).model.score(data.X, data.y)


def reading(lines, folder):
    """Lines of 200 bytes."""
    with open(folder / "table.csv", "w") as file:
        np.savetxt(file, np.random.default_rng(0).uniform(1, 9, (lines, 20)), "%.7f", ",")
    return partial(read_table, folder / "table.csv")


CASES = {
    "`SVC`, 50,000 × 20": (partial(fitting, SVC), 50_000),
    "`SVR`, 50,000 × 20": (partial(fitting, SVR), 50_000),
    "`OneClassSVM`, 50,000 × 20": (partial(fitting, OneClassSVM), 50_000),
    "`LSSVC`, 10,000 × 20": (partial(fitting, LSSVC), 10_000),
    "the playground, 2,000 points, γ = 100": (exploring, 2000),
    "`read_table`, 100 MB": (reading, 500_000),
}


def attempt(prepare, size):
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    warnings.simplefilter("error")
    warnings.filterwarnings("ignore", "table: ")  # the reader's notes
    with tempfile.TemporaryDirectory() as folder:
        work, outcome = prepare(size, Path(folder)), ""
        start = time.perf_counter()
        try:
            work()
        except ValueError:
            outcome = "refused in "
        seconds = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3
    return f"{outcome}{seconds:.{2 if seconds < 10 else 0}f} s", f"{peak:,.0f} MB"


def in_a_fresh_process(prepare, size):
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        try:
            return fresh.submit(attempt, prepare, size).result()
        except BrokenExecutor:
            return "**stopped by the cap on time**", ""


def main():
    print("| limit | at it | peak memory | one row past it |\n|---|---|---|---|")
    for name, (prepare, size) in CASES.items():
        at, past = (in_a_fresh_process(prepare, n) for n in (size, size + 1))
        print(f"| {name} | {' | '.join([*at, past[0]])} |", flush=True)


if __name__ == "__main__":
    main()
