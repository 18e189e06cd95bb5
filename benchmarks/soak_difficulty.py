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


def rank_correlation(first: Numbers, second: Numbers) -> float:
    """Spearman's, with ties sharing their ranks."""
    ranks = [
        np.searchsorted(sorted(row), row, "left") + np.searchsorted(sorted(row), row, "right")
        for row in (first, second)
    ]
    return float(np.corrcoef(ranks)[0, 1])


def report(scores: Sequence[float], ends: Sequence[Sequence[str]]) -> None:
    """Reliability is how well his even tries agree with his odd ones, by the Spearman-Brown formula."""
    for what, bad in (("failures", ["dead", "playing"]), ("deaths", ["dead"])):
        failed = np.isin(ends, bad)
        correlation = rank_correlation(scores, failed.mean(1))
        halves = rank_correlation(failed[:, ::2].mean(1), failed[:, 1::2].mean(1))
        reliability = 2 * halves / (1 + halves)
        draws = np.random.default_rng(0).integers(len(scores), size=(300, len(scores)))
        again = [rank_correlation(np.take(scores, draw), failed.mean(1)[draw]) for draw in draws]
        low, high = np.percentile(again, (2.5, 97.5))
        print(f"{failed.mean():.0%} {what}: correlation {correlation:.2f} ({low:.2f}-{high:.2f})", end=", ")
        print(f"reliability {reliability:.2f}")


def main(name: str, count: int = 150, tries: int = 12, made: bool = False) -> None:
    player, style, depths = TRIALS[name]
    levels = [
        uc.generate(
            style,
            FIRST_SEED + number,
            depths[number % len(depths)],
            difficulty=0.1 + 0.8 * number / (count - 1) if made else None,
        )
        for number in range(count)
    ]
    play = player()
    report([uc.rate(level).score for level in levels], [play(level, tries) for level in levels])


if __name__ == "__main__":
    counts = [int(word) for word in sys.argv[2:] if word != "made"]
    main(sys.argv[1], *counts[:2], made="made" in sys.argv)  # type: ignore[misc]
