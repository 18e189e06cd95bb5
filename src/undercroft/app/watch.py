"""Watching a replay, with a pause and a fast forward."""

from collections.abc import Callable
from typing import Final

import pygame

from undercroft.app.inputs import BACK, CONFIRM, DIRECTIONS
from undercroft.app.scene import Scene
from undercroft.app.window import Window
from undercroft.formats.replay.replay import Replay
from undercroft.games.caves.play.game import CaveGame
from undercroft.games.caves.window.scene import CaveScene, caption
from undercroft.games.dungeon.walk import DungeonWalk
from undercroft.games.dungeon.window.scene import WalkScene
from undercroft.topdown.moves import Move

SPEEDS: Final = (1, 2, 4, 8)
#: How long the last moment stays up before the window closes.
CLOSING_STEPS: Final = 75


def watch(replay: Replay) -> None:
    """Play a replay in a window, and return when it ends or is closed."""
    with Window("Undercroft: replay") as window:
        window.run(scene_for(window, replay))


def scene_for(window: Window, replay: Replay) -> Scene:
    game = replay.start()
    if isinstance(game, CaveGame):
        return CaveReplay(window, game, Transport(replay))
    assert isinstance(game, DungeonWalk)
    return WalkReplay(window, game, Transport(replay))


class Transport:
    """The controls that both styles share."""

    HINT: Final = "SPACE PAUSES   ARROWS: SPEED"

    def __init__(self, replay: Replay) -> None:
        self.inputs = replay.inputs
        self.played = 0
        self._speed = 0
        self._paused = False
        self._ended_for = 0

    @property
    def has_ended(self) -> bool:
        return self.played == len(self.inputs)

    @property
    def status(self) -> str:
        pace = "THE END" if self.has_ended else "PAUSED" if self._paused else f"X{SPEEDS[self._speed]}"
        return f"REPLAY: {pace}"

    def press(self, scene: Scene, name: str) -> None:
        across, down = DIRECTIONS.get(name, (0, 0))
        self._speed = min(max(self._speed + across - down, 0), len(SPEEDS) - 1)
        self._paused ^= name in CONFIRM
        if name in BACK:
            scene.close()

    def run(self, scene: Scene, one_step: Callable[[], None]) -> None:
        """Do as many of a scene's steps as the speed calls for, and close it a while after the end."""
        if self._paused:
            return
        for _ in range(SPEEDS[self._speed]):
            one_step()
        self._ended_for += self.has_ended
        if self._ended_for >= CLOSING_STEPS:
            scene.close()

    def take(self) -> int:
        self.played += 1
        return self.inputs[self.played - 1]


class CaveReplay(CaveScene):
    def __init__(self, window: Window, game: CaveGame, transport: Transport) -> None:
        super().__init__(window, game)
        self.transport = transport

    def press(self, name: str) -> None:
        self.transport.press(self, name)

    def step(self) -> None:
        self.transport.run(self, self._one_step)

    def draw(self, canvas: pygame.Surface) -> None:
        super().draw(canvas)
        transport = self.transport
        if not (self.game.message or self.game.phase == "tally"):
            caption(
                canvas, transport.status, transport.HINT, transport.played / max(1, len(transport.inputs))
            )

    def _one_step(self) -> None:
        if self.transport.has_ended:
            self.rest()
        else:
            self.advance(self.transport.take())


class WalkReplay(WalkScene):
    def __init__(self, window: Window, walk: DungeonWalk, transport: Transport) -> None:
        super().__init__(window, walk)
        self.transport = transport

    def press(self, name: str) -> None:
        if name == "m":
            self.toggle_map()
        self.transport.press(self, name)

    def step(self) -> None:
        self.transport.run(self, self._one_step)

    def footer(self) -> tuple[str, str]:
        return self.transport.status, f"M: MAP   {self.transport.HINT}"

    def _one_step(self) -> None:
        super().step()
        if not (self.striding or self.transport.has_ended):
            self.advance(Move(self.transport.take()))
