"""Fit 20,000 small awkward problems and 300 tables like real ones, and count how each ended.

python -m benchmarks.random_problems
"""

import time
from collections import defaultdict

from tests.random_problems import problem, table_problem, verdict

KINDS = {  # how to make one, how many, and the seconds that count as a hang
    "awkward problems": (problem, 20_000, 10),
    "tables": (table_problem, 300, 60),
}
OUTCOMES = ("certified", "warned", "refused", "wrong", "crashed", "hung")


def run(make, count, hang):
    """The seeds with each outcome, and the longest time of a fit and its check."""
    seeds, slowest = defaultdict(list), 0
    for seed in range(count):
        start = time.perf_counter()
        try:
            outcome = verdict(*make(seed))
        except Exception:
            outcome = "crashed"
        seconds = time.perf_counter() - start
        seeds["hung" if seconds > hang else outcome].append(seed)
        slowest = max(slowest, seconds)
    return seeds, slowest


def main():
    runs = {kind: run(*settings) for kind, settings in KINDS.items()}
    print(f"| | {' | '.join(OUTCOMES)} | slowest |\n{'|---' * 8}|")
    for kind, (seeds, slowest) in runs.items():
        counts = " | ".join(f"{len(seeds[name]):,}" for name in OUTCOMES)
        print(f"| {kind} | {counts} | {slowest:.1f} s |")
    for kind, (seeds, _) in runs.items():
        for name in OUTCOMES[3:]:
            if seeds[name]:
                print(f"Seeds of {kind} that were {name}:", *seeds[name])


if __name__ == "__main__":
    main()
