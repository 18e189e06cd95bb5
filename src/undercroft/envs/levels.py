"""Which level an episode is played on."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, Final, TypeAlias

from undercroft.model.errors import UndercroftError, quote
from undercroft.model.level import Level
from undercroft.model.options import whole_number
from undercroft.model.run import Run
from undercroft.model.seeds import SEED_COUNT
from undercroft.packs.recipe import Recipe

Depths: TypeAlias = int | Iterable[int] | None

MOST_DEPTHS: Final = 1000


class Levels:
    """A level for each seed. Seeds take the depths in turn, so that any run of them covers all alike.

    Depths that cannot have the forced features are left out, and so are any that `playable` drops.
    """

    def __init__(
        self, recipe: Recipe, depth: Depths, playable: Callable[[Run, Sequence[int]], Sequence[int]]
    ) -> None:
        self.recipe = recipe
        self._playable = playable
        run = recipe.run(0)
        self.asked = tuple(run.depths) if depth is None else _checked_depths(depth, run)
        self.depths = _with_forced_features(run, playable(run, self.asked))

    def level(self, seed: int) -> Level:
        return self.recipe.run(seed).level(self.depths[seed % len(self.depths)])

    def changed(self, depth: Depths = None, **features: Any) -> "Levels":
        """The same with other depths, or other features to `force` or `forbid`."""
        return Levels(self.recipe.changed(**features), self.asked if depth is None else depth, self._playable)


def seed_range(num_levels: int, start_level: int) -> range:
    """The seeds to draw from. With no number of levels, they are all from the start on."""
    count, start = whole_number("num_levels", num_levels), whole_number("start_level", start_level)
    if count < 0 or not 0 <= start < SEED_COUNT or start + count > SEED_COUNT:
        raise UndercroftError(
            f"There are no {quote(count)} levels from level {quote(start)}: they are numbered from 0 to "
            f"{SEED_COUNT - 1:,}. Give a num_levels and a start_level that fit, or num_levels=0 for all."
        )
    return range(start, start + count if count else SEED_COUNT)


def _checked_depths(depth: int | Iterable[int], run: Run) -> tuple[int, ...]:
    several = isinstance(depth, Iterable) and not isinstance(depth, str) and getattr(depth, "ndim", 1) > 0
    given: Any = depth if several else [depth]
    depths = tuple(whole_number("depth", each) for each in islice(given, MOST_DEPTHS))
    if not depths:
        raise UndercroftError("There are no depths to choose from. Give a depth such as 1, or range(1, 5).")
    for each in depths:
        run.require_depth(each)
    return depths


def _with_forced_features(run: Run, depths: Sequence[int]) -> tuple[int, ...]:
    run.require_forced(depths)
    kept, refusals = [], []
    for depth in depths:
        try:
            run.require_forced((depth,))
            kept.append(depth)
        except UndercroftError as refusal:
            refusals.append(refusal)
    if not kept:
        raise UndercroftError(f"No depth can have all the forced features at once. {refusals[0]}")
    return tuple(kept)
