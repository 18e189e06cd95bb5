"""The window's frames on dark flooded levels: events, a step, drawing, and scaling to 1280 x 960."""

import os
import tempfile
from collections.abc import Iterator
from itertools import chain
from statistics import median, quantiles
from unittest import mock

from msgspec import structs

import undercroft as uc
from benchmarks.soak_play import random_buttons
from benchmarks.yardstick import Result, cpu_seconds
from undercroft.app.window import Window
from undercroft.core.rng import Rng
from undercroft.games.caves.window.scene import CaveScene
from undercroft.games.caves.window.theme import THEME

SEEDS = 12
MOST_STEPS = 300
FOUR_TIMES = (1280, 960)


class Scripted(CaveScene):
    def __init__(self, window: Window, game: uc.CaveGame, buttons: Iterator[int]) -> None:
        super().__init__(window, game)
        self.buttons = buttons

    def step(self) -> None:
        self.advance(next(self.buttons))


def games(seed: int) -> Iterator[tuple[uc.CaveGame, Iterator[int]]]:
    """The proof's dash past new ground, peaceful and not; and a swim among the lake's fish."""
    level = uc.generate("caves", seed, 6, force=["dark", "flooded"])
    for peaceful in (True, False):
        yield uc.CaveGame(level, peaceful), chain(uc.prove(level).inputs, random_buttons(Rng(seed)))
    row, column = divmod(level.cells.rindex(level.tileset.id("water")), level.width)
    swim = structs.replace(level, entrance=(column, row), properties={**level.properties, "hearts": 99})
    yield uc.CaveGame(swim), random_buttons(Rng(seed))


def frame_times(window: Window) -> Iterator[float]:
    """Each level's first frame counts too, though it draws all its terrain."""
    window.display.open(FOUR_TIMES, full_screen=False)
    for seed in range(SEEDS):
        for game, buttons in games(seed):
            window.push(scene := Scripted(window, game, buttons))
            while game.phase == "playing" and game.steps < MOST_STEPS:
                yield 1000 * cpu_seconds(window.tick)
            scene.close()


def measure() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        unseen = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "UNDERCROFT_DATA": folder}
        with mock.patch.dict(os.environ, unseen), Window(THEME) as window:
            times = list(frame_times(window))
    name = "a frame on a dark flooded level"
    yield Result(f"{name}: median of {len(times):,}", median(times), "ms")
    yield Result(f"{name}: 99th percentile", quantiles(times, n=100)[-1], "ms", "under 8")
    yield Result(f"{name}: slowest", max(times), "ms")
