"""Whether a level's score foretells the failures of other imperfect players.

    python -m benchmarks.soak_difficulty PLAYER [LEVELS] [TRIES] [made]

To fail is to die or to run out of time. The levels are plain, or with `made`, made to difficulties from 0.1
to 0.9. The score was tuned on other seeds than these.
"""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import undercroft as uc
from benchmarks import cave_players
from benchmarks.floor_explorer import explorer

FIRST_SEED = 3_000_000
Numbers = Sequence[float] | NDArray[np.float64]


class Trial(NamedTuple):
    player: Callable[[], cave_players.Player]
    style: str = "caves"
    depths: Sequence[int] = range(1, 16)


FLOORS = [depth for depth in range(1, 25) if depth % 5]
TRIALS = {
    "learned": Trial(cave_players.learned, depths=range(1, 5)),
    "wary": Trial(cave_players.wary),
    "brawler": Trial(cave_players.brawler),
    "sticky": Trial(cave_players.sticky),
    "erratic": Trial(cave_players.erratic),
    "explorer": Trial(explorer, "dungeon", FLOORS),
    "unopposed": Trial(partial(explorer, fights=False), "dungeon", FLOORS),
}


def rank_correlation(first: Numbers, second: Numbers) -> float | None:
    """Spearman's, with ties sharing their ranks. There is none if either has a single value throughout."""
    if min(len(set(first)), len(set(second))) < 2:
        return None
    ranks = [
        np.searchsorted(sorted(row), row, "left") + np.searchsorted(sorted(row), row, "right")
        for row in (first, second)
    ]
    return float(np.corrcoef(ranks)[0, 1])


def report(scores: Sequence[float], ends: Sequence[Sequence[str]]) -> None:
    for what, bad in (("failures", ["dead", "playing"]), ("deaths", ["dead"])):
        failed = np.isin(ends, bad)
        print(f"{failed.mean():.0%} {what}: {_correlation(scores, failed.mean(1))}, {_reliability(failed)}")


def _correlation(scores: Sequence[float], shares: NDArray[np.float64]) -> str:
    if (correlation := rank_correlation(scores, shares)) is None:
        return "no correlation, as all levels score or fail alike"
    draws = np.random.default_rng(0).integers(len(scores), size=(300, len(scores)))
    again = [rank_correlation(np.take(scores, draw), shares[draw]) for draw in draws]
    known = [each for each in again if each is not None]
    if len(known) < len(again):
        return f"correlation {correlation:.2f} (too few levels for an interval)"
    low, high = np.percentile(known, (2.5, 97.5))
    return f"correlation {correlation:.2f} ({low:.2f}-{high:.2f})"


def _reliability(failed: NDArray[np.bool_]) -> str:
    """How well his even tries agree with his odd ones, by the Spearman-Brown formula."""
    even, odd = (failed[:, start::2].sum(1, np.float64) for start in (0, 1))
    halves = rank_correlation(even, odd)
    if halves is None or np.isclose(halves, -1):
        return "too few tries for a reliability"
    return f"reliability {2 * halves / (1 + halves):.2f}"


def main(name: str, count: int = 150, tries: int = 12, made: bool = False) -> None:
    player, style, depths = TRIALS[name]
    levels = [
        uc.generate(
            style,
            FIRST_SEED + number,
            depths[number % len(depths)],
            difficulty=0.1 + 0.8 * number / max(count - 1, 1) if made else None,
        )
        for number in range(count)
    ]
    play = player()
    report([uc.rate(level).score for level in levels], [play(level, tries) for level in levels])


if __name__ == "__main__":
    counts = [int(word) for word in sys.argv[2:] if word != "made"]
    main(sys.argv[1], *counts[:2], made="made" in sys.argv)  # type: ignore[misc]
