"""Searches and data sets."""

import tempfile
import time
from collections import deque
from collections.abc import Iterator

from benchmarks.yardstick import Result, per_loop
from undercroft.batch import load_dataset, search, write_dataset

PLAN_ONLY = {"caves": "dark and flooded and graveyard", "dungeon": "large and prison"}
PLAN_SEEDS = 20_000
#: No run meets it, and no plan can tell, so every level of every seed is built.
WHOLE_RUNS = "monsters > 1000"
WHOLE_SEEDS = 20
#: Enough that the start of the workers, which is counted, is a small part.
PARALLEL_SEEDS = 1200
DATASET_SEEDS = 20


def sift(style: str, where: str, seeds: int, jobs: int = 1) -> None:
    deque(search(style, where, seeds=range(seeds), jobs=jobs), maxlen=0)


def wall_seconds(jobs: int) -> float:
    start = time.perf_counter()
    sift("dungeon", WHOLE_RUNS, PARALLEL_SEEDS, jobs)
    return time.perf_counter() - start


def searches(style: str) -> Iterator[Result]:
    planned = per_loop(PLAN_SEEDS, lambda: sift(style, PLAN_ONLY[style], PLAN_SEEDS))
    yield Result(f"{style} search that the plan answers", planned, "seeds per loop", "at least 30,000")
    built = per_loop(WHOLE_SEEDS, lambda: sift(style, WHOLE_RUNS, WHOLE_SEEDS))
    yield Result(f"{style} search that builds every level of a run", built, "seeds per loop")


def datasets(style: str) -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        rows = sum(write_dataset(style, range(DATASET_SEEDS), folder).values())
        written = per_loop(
            rows, lambda: write_dataset(style, range(DATASET_SEEDS), tempfile.mkdtemp(dir=folder))
        )
        yield Result(f"{style} data set: generated, proved and written", written, "rows per loop")
        read = per_loop(rows, lambda: deque(load_dataset(folder), maxlen=0))
        yield Result(f"{style} data set: read back to checked levels", read, "rows per loop")


def measure() -> Iterator[Result]:
    for style in PLAN_ONLY:
        yield from searches(style)
        yield from datasets(style)
    yield Result(
        "search: two jobs against one, by the clock",
        wall_seconds(1) / wall_seconds(2),
        "times",
        "at least 1.7",
    )
