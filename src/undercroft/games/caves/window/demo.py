"""The computer playing, for a title screen that has been left alone."""

from itertools import cycle
from typing import Final

import pygame

from undercroft.app.background_prover import BackgroundProver
from undercroft.app.window import Window
from undercroft.games.caves.style import CAVES
from undercroft.games.caves.window.scene import CaveScene, ProofScene, caption
from undercroft.model.level import Level
from undercroft.model.seeds import pick_seed
from undercroft.packs.recipe import Recipe

#: One from each area.
SHOWN_DEPTHS: Final = (1, 5, 9, 13)
#: The steps with no input after which the search starts, and after which what it found is shown.
SEARCH_AFTER, SHOW_AFTER = 150, 360


def fresh_level(depth: int) -> Level:
    return Recipe(CAVES, forbid="dark").run(pick_seed()).level(depth)


class Demo(ProofScene):
    def music(self) -> str:
        return "title"

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.close()

    def step(self) -> None:
        # It passes over the tally, whose prompt would be for nobody.
        if self.game.phase == "playing":
            super().step()
        if self.game.phase != "playing":
            self.close()

    def draw(self, canvas: pygame.Surface) -> None:
        CaveScene.draw(self, canvas)
        caption(canvas, "THE COMPUTER IS PLAYING", "PRESS ANY KEY", self.done)


class DemoTimer:
    """Counts idle steps, has a level proved in the background, and starts a `Demo` once both are ready."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._prover = BackgroundProver(CAVES, monsters=True)
        self._depths = cycle(SHOWN_DEPTHS)
        self._level: Level | None = None
        self._idle = 0

    def reset(self) -> None:
        """It stops the search too, which would take time from a game."""
        self._prover.close(wait=False)
        self._level, self._idle = None, 0

    def step(self) -> None:
        self._idle += 1
        if self._idle == SEARCH_AFTER:
            self._level = fresh_level(next(self._depths))
            self._prover.ask(self._level)
        elif (
            self._idle >= SHOW_AFTER and (level := self._level) and (proof := self._prover.proof) is not None
        ):
            self.reset()
            if proof.status == "finishable":
                self._window.push(Demo(self._window, level, proof, monsters=True))
