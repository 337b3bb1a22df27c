"""The whole process on large graphs and boards, by the number of threads."""

import os
from functools import partial
from statistics import median

from .harness import answer, figure, header, instance, row, wall

INSTANCES = [
    "gnm-10000000-5-1",
    "gnm-10000000-5-2",
    "geometric-5000000-6-1",
    "geometric-5000000-6-2",
    "board-5000-0.1-1",
]
ROUNDS = 5


def main() -> None:
    counts = sorted({1, 2, os.cpu_count() or 1})
    header("Seconds by threads", *map(str, counts), *(f"1 ÷ {count}" for count in counts[1:]))
    for name in INSTANCES:
        solve = partial(answer, "matching", instance(name), "--summary", "--threads")
        # The counts take turns, so that a slow spell of the machine falls on all of them.
        rounds = [[wall(partial(solve, count)) for count in counts] for _ in range(ROUNDS)]
        one, *more = (median(times) for times in zip(*rounds, strict=True))
        row([name, *map(figure, [one, *more]), *(figure(one / seconds) for seconds in more)])
