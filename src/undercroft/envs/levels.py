"""Which level an episode is played on."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from itertools import islice
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from undercroft.model.errors import UndercroftError, quote, unknown
from undercroft.model.level import Level
from undercroft.model.options import CLASSES, one_or_several, whole_number
from undercroft.model.run import Run
from undercroft.model.seeds import SEED_COUNT, parse_seed
from undercroft.packs.recipe import Recipe

Depths: TypeAlias = int | Iterable[int] | None
#: Of the depths that were asked for, or of a run's with None, those that an environment plays.
Playable: TypeAlias = Callable[[Run, Sequence[int] | None], Sequence[int]]

MOST_DEPTHS: Final = 1000
#: The options of `generate` that an environment does not take. It passes on any other that its style reads.
WITHHELD: Final = ("branch", "history", *CLASSES)
#: What chooses levels, besides the options of `generate`.
CHOICES: Final = ("depth", "num_levels", "start_level", "seeds", "weights")


class Levels:
    """A level for each seed, and the odds of each seed. It never changes, so environments can share one.

    Seeds take the depths in turn, so that any run of them covers all alike. Depths that cannot have the
    forced features are left out, and so are any that `playable` drops.
    """

    def __init__(self, recipe: Recipe, playable: Playable, **choices: Any) -> None:
        self.recipe, self._playable = recipe, playable
        self._choices: dict[str, Any] = dict.fromkeys(CHOICES) | {"num_levels": 0, "start_level": 0}
        self._choose_depths(choices.pop("depth", None))
        self._choose_seeds(choices)

    def draw(self, random: np.random.Generator) -> int:
        seeds, totals = self._seeds, self._totals
        if totals is not None:
            return seeds[int(totals.searchsorted(random.random(), "right"))]
        if isinstance(seeds, range):
            return seeds[int(random.integers((seeds[-1] - seeds[0]) // seeds.step + 1))]
        return seeds[int(random.integers(len(seeds)))]

    def level(self, seed: int) -> Level:
        return self.recipe.run(seed).level(self.depths[seed % len(self.depths)])

    def setting(self, name: str) -> Any:
        return self._choices[name] if name in CHOICES else getattr(self.recipe.options, name)

    def changed(self, **changes: Any) -> "Levels":
        """The same but for some choices and options. New seeds drop the weights of the old."""
        options = {name: changes.pop(name) for name in list(changes) if name not in CHOICES}
        passed_on = [name for name in self.recipe.style.options if name not in WITHHELD]
        for name in options:
            if name not in passed_on:
                raise unknown("option", name, (*CHOICES, *passed_on))
        twin = copy(self)
        twin._choices = dict(self._choices)
        if options or "depth" in changes:
            twin.recipe = self.recipe.changed(**options)
            twin._choose_depths(changes.pop("depth", self._choices["depth"]))
        if changes:
            twin._choose_seeds(changes)
        return twin

    def played_by(self, playable: Playable) -> "Levels":
        """The same choices, for a game whose rules have changed."""
        twin = copy(self)
        twin._playable = playable
        return twin.changed(depth=self._choices["depth"])

    def _choose_depths(self, depth: Depths) -> None:
        run = self.recipe.run(0)
        self._choices["depth"] = asked = None if depth is None else _checked_depths(depth, run)
        self.depths = _with_forced_features(run, self._playable(run, asked))

    def _choose_seeds(self, changes: dict[str, Any]) -> None:
        chosen = self._choices
        if changes.keys() - {"weights"}:
            chosen.update(seeds=None, weights=None)
        if changes.get("seeds") is not None:
            chosen.update(num_levels=0, start_level=0)
        chosen.update(changes)
        self._seeds: Sequence[int] = seed_range(chosen["num_levels"], chosen["start_level"])
        if chosen["seeds"] is not None:
            if chosen["num_levels"] or chosen["start_level"]:
                raise UndercroftError("Give either seeds, or num_levels and start_level, but not both.")
            chosen["seeds"] = self._seeds = _checked_seeds(chosen["seeds"])
        self._totals = None
        if chosen["weights"] is not None:
            chosen["weights"] = weights = _checked_weights(chosen["weights"], self._seeds)
            totals = (weights / weights.max()).cumsum()
            self._totals = totals / totals[-1]


def seed_range(num_levels: int, start_level: int) -> range:
    """The seeds to draw from. With no number of levels, they are all from the start on."""
    count, start = whole_number("num_levels", num_levels), whole_number("start_level", start_level)
    if count < 0 or not 0 <= start < SEED_COUNT or start + count > SEED_COUNT:
        raise UndercroftError(
            f"There are no {quote(count)} levels from level {quote(start)}: they are numbered from 0 to "
            f"{SEED_COUNT - 1:,}. Give a num_levels and a start_level that fit, or num_levels=0 for all."
        )
    return range(start, start + count if count else SEED_COUNT)


def _checked_seeds(given: object) -> Sequence[int]:
    if isinstance(given, range) and given and 0 <= given[0] < SEED_COUNT and 0 <= given[-1] < SEED_COUNT:
        return given
    if seeds := tuple(map(parse_seed, one_or_several(given))):
        return seeds
    raise UndercroftError("There are no seeds to choose from. Give some, such as range(200).")


def _checked_weights(given: Any, seeds: Sequence[int]) -> NDArray[np.float64]:
    try:
        weights = np.array(given if isinstance(given, np.ndarray) else one_or_several(given))
    except ValueError:
        weights = np.array([])
    fits = weights.ndim == 1 and len(seeds[: len(weights) + 1]) == len(weights)
    if not (fits and weights.dtype.kind in "biuf" and np.isfinite(weights).all()):
        raise UndercroftError(
            f"The weights {quote(given)} are not a finite number for each seed. "
            "Give seeds or num_levels, and as many weights."
        )
    if weights.min() < 0 or not weights.any():
        raise UndercroftError("Weights cannot be negative, or all 0. Give at least one seed a chance.")
    weights = weights.astype(np.float64)
    weights.flags.writeable = False
    return weights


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
