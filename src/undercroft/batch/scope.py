"""Which levels a search or a data set covers, checked before any work starts."""

from collections.abc import Callable
from typing import TypeAlias

from undercroft.model.errors import UndercroftError, quote
from undercroft.model.options import whole_number
from undercroft.model.seeds import SEED_COUNT
from undercroft.packs.recipe import Recipe

#: Told now and then how many seeds are done.
Progress: TypeAlias = Callable[[int], object]


class Scope:
    """Some depths of the runs that a recipe gives for a range of seeds."""

    def __init__(self, recipe: Recipe, seeds: range, depth: int | range | None = None) -> None:
        if not (isinstance(seeds, range) and seeds.step == 1 and 0 <= seeds.start < seeds.stop <= SEED_COUNT):
            raise UndercroftError(
                f"The seeds {quote(seeds)} are not a rising range from 0 to {SEED_COUNT - 1} in steps of 1. "
                "Give one such as range(1000)."
            )
        self.recipe = recipe
        self.seeds = seeds
        # Which depths there are, and which of them a forced feature fits, is the same for every seed.
        run = recipe.run(seeds.start)
        self.depths = tuple(run.depths)
        if depth is not None:
            asked = depth if isinstance(depth, range) else [whole_number("depth", depth)]
            if not asked:
                raise UndercroftError(f"{quote(depth)} holds no depth. Give one such as range(1, 5).")
            for end in (asked[0], asked[-1]):
                run.require_depth(end)
            self.depths = tuple(each for each in self.depths if each in asked)
        if not self.depths:
            raise UndercroftError("With these options the pack has no levels. Leave the branch out.")
        run.require_forced(self.depths)


def checked_progress(progress: Progress | None) -> Progress:
    if progress is None:
        return lambda done: None
    if not callable(progress):
        raise UndercroftError(
            f"The progress {quote(progress)} is not a function. Give one that takes the number of seeds "
            "done, such as print."
        )
    return progress
