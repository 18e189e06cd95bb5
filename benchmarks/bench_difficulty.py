"""Ratings, and levels made to a difficulty."""

from collections.abc import Iterator
from functools import partial

import undercroft as uc
from benchmarks.yardstick import Result, cpu_seconds, loop_seconds

TARGETS = (0.1, 0.3, 0.5, 0.7, 0.9)
DEPTHS = {"caves": range(1, 16), "dungeon": [depth for depth in range(1, 25) if depth % 5]}


def measure() -> Iterator[Result]:
    for style, depths in DEPTHS.items():
        uc.generate(style, 0, difficulty=0.5)
        levels: dict[float, list[uc.Level]] = {target: [] for target in TARGETS}
        seconds = {
            target: cpu_seconds(partial(_make, made, style, target)) for target, made in levels.items()
        }
        count, least = len(TARGETS) * len(depths), "10" if style == "caves" else ""
        speed = count * loop_seconds() / sum(seconds.values())
        yield Result(f"{style} made to a difficulty", speed, "levels per loop", least)
        yield Result("  to 0.9", len(depths) * loop_seconds() / seconds[0.9], "levels per loop")
        misses: list[float] = []
        rating = cpu_seconds(partial(_rate, levels, misses))
        yield Result("  within 0.1 of it", 100 * sum(miss <= 0.1 for miss in misses) / count, "%", "90")
        yield Result("  rated", count * loop_seconds() / rating, "levels per loop")


def _make(made: list[uc.Level], style: str, target: float) -> None:
    made += [uc.generate(style, f"{target} {depth}", depth, difficulty=target) for depth in DEPTHS[style]]


def _rate(levels: dict[float, list[uc.Level]], misses: list[float]) -> None:
    misses += [abs(uc.rate(level).score - target) for target, made in levels.items() for level in made]
