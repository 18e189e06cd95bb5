"""Whole caves, run plans, and how the cost grows with a cave's area."""

import tracemalloc
from collections.abc import Iterator

import undercroft as uc
from benchmarks.yardstick import Result, per_loop
from undercroft.packs.recipe import Recipe
from undercroft.styles import style_named

SEEDS = 40
PLANS = 10_000
DEPTHS = range(1, 17)
USUAL, TENFOLD = (4, 4), (16, 10)
#: Olmec's Lair has one size only.
SIZED_DEPTHS = range(1, 16)


def generate(seeds: int, depths: range, size: tuple[int, int] | None = None) -> None:
    for seed in range(seeds):
        for depth in depths:
            uc.generate("caves", seed, depth, size=size)


def read_plans() -> None:
    recipe = Recipe(style_named("caves"))
    for seed in range(PLANS):
        run = recipe.run(seed)
        for depth in DEPTHS:
            run.features(depth)


def levels_per_loop(seeds: int, size: tuple[int, int]) -> float:
    return per_loop(seeds * len(SIZED_DEPTHS), lambda: generate(seeds, SIZED_DEPTHS, size))


def peak_bytes(size: tuple[int, int]) -> int:
    tracemalloc.start()
    generate(2, SIZED_DEPTHS, size)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def measure() -> Iterator[Result]:
    levels = per_loop(SEEDS * len(DEPTHS), lambda: generate(SEEDS, DEPTHS))
    yield Result("caves, guarantee included", levels, "levels per loop", "at least 1,500")
    yield Result(
        "cave run plans, 16 depths each", per_loop(PLANS, read_plans), "seeds per loop", "at least 60,000"
    )
    slower = levels_per_loop(SEEDS, USUAL) / levels_per_loop(SEEDS // 5, TENFOLD)
    yield Result("a cave of ten times the area: time", slower, "times", "about 10")
    yield Result(
        "a cave of ten times the area: memory", peak_bytes(TENFOLD) / peak_bytes(USUAL), "times", "about 10"
    )
