"""Ratings, and levels made to a difficulty."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial

import undercroft as uc
from benchmarks.yardstick import TENTH, Result, cpu_seconds

TARGETS = (0.1, 0.3, 0.5, 0.7, 0.9)
DEPTHS = {"caves": range(1, 16), "dungeon": [depth for depth in range(1, 25) if depth % 5]}
SEEDS = 2


def measure() -> Iterator[Result]:
    for style, depths in DEPTHS.items():
        uc.generate(style, 0, difficulty=0.5)
        levels: dict[float, list[uc.Level]] = {target: [] for target in TARGETS}
        with warnings.catch_warnings(record=True) as warned:
            warnings.simplefilter("always")
            loops = {
                target: sum(_loops(partial(_make, made, style, target, seed)) for seed in range(SEEDS))
                for target, made in levels.items()
            }
        each, least = SEEDS * len(depths), "10" if style == "caves" else ""
        count = each * len(TARGETS)
        yield Result(f"{style} made to a difficulty", count / sum(loops.values()), "levels per loop", least)
        yield Result("  to 0.9", each / loops[0.9], "levels per loop", least)
        misses: list[float] = []
        yield Result("  rated", count / _loops(partial(_rate, levels, misses)), "levels per loop")
        missed = sum(miss > 0.1 for miss in misses)
        yield Result("  within 0.1 of it", 100 - 100 * missed / count, "%", "90")
        yield Result("  farther, with no warning", missed - len(warned), "levels", "0")
        if style == "caves":
            proofs = [uc.prove(level, monsters=True) for made in levels.values() for level in made]
            proved = sum(proof.status == "finishable" for proof in proofs)
            yield Result("  proved live", 100 * proved / count, "%", "100")


def _loops(work: Callable[[], object]) -> float:
    """It is too slow for several turns, so a tenth of the loop goes before it and another after."""
    before, seconds, after = map(cpu_seconds, (lambda: exec(TENTH, {}), work, lambda: exec(TENTH, {})))
    return seconds / (5 * (before + after))


def _make(made: list[uc.Level], style: str, target: float, seed: int) -> None:
    made += [
        uc.generate(style, f"{seed} {target} {depth}", depth, difficulty=target) for depth in DEPTHS[style]
    ]


def _rate(levels: dict[float, list[uc.Level]], misses: list[float]) -> None:
    misses += [abs(uc.rate(level).score - target) for target, made in levels.items() for level in made]
