"""Steps of the full cave game, with the player among each area's monsters and traps."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

import undercroft as uc
from benchmarks.soak_play import random_buttons, visit_something
from benchmarks.yardstick import Result, per_loop
from undercroft.core.rng import Rng

STEPS = 200
VENUES = {
    "mines": (3, ()),
    "jungle": (6, ()),
    "dark flooded jungle": (7, ("dark", "flooded")),
    "black market": (7, ("black_market",)),
    "ice": (10, ()),
    "temple": (14, ()),
    "lair": (16, ()),
}


def bouts(depth: int, force: tuple[str, ...]) -> Iterator[tuple[uc.CaveGame, list[int]]]:
    """Games to start from, each with random inputs that end no later than its level does."""
    for seed in range(40):
        game, rng = uc.CaveGame(uc.generate("caves", seed, depth=depth, force=force)), Rng(seed)
        visit_something(game, rng)
        trial, inputs = game.copy(), []
        for buttons in islice(random_buttons(rng), STEPS):
            if trial.phase == "playing":
                trial.step(buttons)
                inputs.append(buttons)
        yield game, inputs


def play(prepared: list[tuple[uc.CaveGame, list[int]]]) -> None:
    for start, inputs in prepared:
        game = start.copy()
        for buttons in inputs:
            game.step(buttons)


def measure() -> Iterator[Result]:
    for name, venue in VENUES.items():
        prepared = list(bouts(*venue))
        steps = sum(len(inputs) for _, inputs in prepared)
        yield Result(f"cave steps, {name}", per_loop(steps, partial(play, prepared)), "per loop", "100,000")
    levels = [uc.generate("caves", seed, depth=6) for seed in range(100)]
    games = [uc.CaveGame(level) for level in levels]
    yield Result(
        "new cave games", per_loop(100, lambda: [uc.CaveGame(level) for level in levels]), "per loop"
    )
    yield Result("copies of a cave game", per_loop(100, lambda: [game.copy() for game in games]), "per loop")
