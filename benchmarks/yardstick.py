"""The unit of every benchmark, and the way to measure in it."""

import time
from collections.abc import Callable
from functools import cache
from statistics import median
from typing import NamedTuple

LOOP = "s = 0\nfor i in range(20_000_000): s += i * i & 7"
TENTH = LOOP.replace("20_000_000", "0, 20_000_000, 10")
TURNS = 7


class Result(NamedTuple):
    name: str
    value: float
    unit: str
    target: str = ""


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


@cache
def loop_seconds() -> float:
    """The CPU time of one loop, run at module level: the best of three."""
    return min(cpu_seconds(lambda: exec(LOOP, {})) for _ in range(3))


def per_loop(count: int, work: Callable[[], object]) -> float:
    """How many things `work` does in one loop's time, if it does `count` in a call.

    A shared machine's speed drifts, so the work takes turns with a tenth of the loop, and the median counts.
    """
    return count * median(10 * cpu_seconds(lambda: exec(TENTH, {})) / cpu_seconds(work) for _ in range(TURNS))
