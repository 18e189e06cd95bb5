"""The controls of a replay: a pause and a fast forward."""

from collections.abc import Callable
from typing import Final

from undercroft.app.inputs import BACK, CONFIRM, DIRECTIONS
from undercroft.app.window import Scene
from undercroft.formats.replay.replay import Replay

SPEEDS: Final = (1, 2, 4, 8)
#: How long the last moment stays up before the window closes.
CLOSING_STEPS: Final = 75


class Playback:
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
