"""Rubble, dust, splashes and glints. They are thrown up by a game's events and have no effect on it."""

from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from undercroft.games.caves.draw.art import CaveArt
from undercroft.games.caves.draw.pieces import scatter
from undercroft.games.caves.play.events import Event
from undercroft.render.blit import Blit, centred


class Spray(NamedTuple):
    """Speeds are in tenths of a pixel a step. The sprite's frames are spread over the life."""

    sprite: str
    pieces: int
    life: int
    spread: int
    rise: int
    gravity: int = 0
    #: How far below the event it starts.
    drop: int = 0


SPRAYS: Final = {
    "dig": Spray("chip", 5, 18, 22, 40, gravity=5),
    "break": Spray("chip", 4, 12, 18, 30, gravity=5),
    "slam": Spray("puff", 10, 14, 40, 8),
    "land": Spray("puff", 2, 8, 12, 3, drop=6),
    "splash": Spray("droplet", 6, 14, 14, 36, gravity=5),
    "douse": Spray("puff", 3, 16, 4, 12),
    "open": Spray("puff", 4, 10, 12, 10),
    "kill": Spray("puff", 5, 12, 12, 10),
    "hit": Spray("twinkle", 2, 6, 20, 15),
    "hurt": Spray("twinkle", 3, 8, 25, 20),
    "collect": Spray("twinkle", 3, 12, 8, 16),
    "equip": Spray("twinkle", 6, 16, 12, 18),
    "teleport": Spray("twinkle", 8, 14, 20, 14),
    "revive": Spray("twinkle", 12, 30, 12, 14),
    "sacrifice": Spray("ember", 10, 24, 8, 20),
    "explosion": Spray("ember", 12, 20, 45, 55, gravity=4),
    "saved": Spray("kiss", 1, 30, 1, 8),
    "kiss": Spray("kiss", 1, 30, 1, 8),
}


class Particles:
    def __init__(self) -> None:
        self._bursts: list[tuple[int, Event]] = []
        self._step = -1

    def note(self, step: int, events: Iterable[Event]) -> None:
        """Take in a step's events, once. Going back in time clears the air."""
        if step != self._step:
            self._step = step
            live = [
                (born, event) for born, event in self._bursts if 0 < step - born < SPRAYS[event.name].life
            ]
            self._bursts = live + [(step, event) for event in events if event.name in SPRAYS]

    def blits(self, art: CaveArt) -> Iterator[Blit]:
        """Placed in the level's pixels."""
        for born, event in self._bursts:
            spray, age = SPRAYS[event.name], self._step - born
            names = art.frame_names(spray.sprite)
            image = art[names[age * len(names) // spray.life]]
            for number in range(spray.pieces):
                luck = scatter(event.x, event.y, number)
                across = luck % (2 * spray.spread + 1) - spray.spread
                up = spray.rise // 3 + (luck >> 8) % spray.rise
                fallen = spray.gravity * age * age // 2 - up * age
                yield centred(image, event.x + across * age // 10, event.y + spray.drop + fallen // 10)
