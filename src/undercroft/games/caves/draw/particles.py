"""Rubble, dust, splashes and glints. They are thrown up by a game's events and have no effect on it."""

from collections.abc import Iterable, Iterator

from undercroft.games.caves.draw.art import CaveArt
from undercroft.games.caves.draw.pieces import scatter
from undercroft.games.caves.play.events import Event
from undercroft.render.blit import Blit, centred


class Particles:
    def __init__(self, art: CaveArt) -> None:
        self._art, self._sprays = art, art.showing.sprays
        self._bursts: list[tuple[int, Event]] = []
        self._step = -1

    def note(self, step: int, events: Iterable[Event]) -> None:
        """Take in a step's events, once. Going back in time clears the air."""
        if step != self._step:
            self._step = step
            live = [
                (born, event)
                for born, event in self._bursts
                if 0 < step - born < self._sprays[event.name].life
            ]
            self._bursts = live + [(step, event) for event in events if event.name in self._sprays]

    def blits(self) -> Iterator[Blit]:
        """Placed in the level's pixels."""
        for born, event in self._bursts:
            spray, age = self._sprays[event.name], self._step - born
            names = self._art.frame_names(spray.sprite)
            image = self._art[names[age * len(names) // spray.life]]
            for number in range(spray.pieces):
                luck = scatter(event.x, event.y, number)
                across = luck % (2 * spray.spread + 1) - spray.spread
                up = spray.rise // 3 + (luck >> 8) % spray.rise
                fallen = spray.gravity * age * age // 2 - up * age
                yield centred(image, event.x + across * age // 10, event.y + spray.drop + fallen // 10)
