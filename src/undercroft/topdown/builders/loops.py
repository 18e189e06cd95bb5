# cython: nonecheck=True
"""The built-in builders: one loop, or two that cross."""

from collections.abc import Callable

from undercroft.core.grid import Point
from undercroft.core.rng import Rng
from undercroft.topdown.builders.builder import Builder
from undercroft.topdown.rooms.room import Room

#: Places along a loop are measured in this many parts of a lap.
LAP = 1024
LONGEST_CLOSURE = 60


class Loop(Builder):
    """A main path that turns once through a full circle, with the exit halfway round."""

    def __init__(self, rooms: list[Room], rng: Rng, make_corridor: Callable[[Rng, bool], Room]) -> None:
        Builder.__init__(self, rooms, rng, make_corridor)
        #: In percent: 0 turns evenly and gives a circle; 100 turns only in two bends, like a racetrack.
        self.intensity = rng.between(0, 65)
        #: How far along that shape the first room lies.
        self.offset = rng.below(LAP // 2)
        #: For each placed loop: one past its last room's number, and its centre in half cells.
        self.centres: list[tuple[int, int, int]] = []

    def arrange(self) -> bool:
        self.centres = []
        self.start(self.entrance)
        return self._lay_loop([self.entrance, *self.path], self.exit, self.rng.below(360))

    def _lay_loop(self, rooms: list[Room], halfway: Room | None, heading: int) -> bool:
        """Lay a loop that starts from the first room, which is placed already, and comes back to it."""
        if halfway is not None:
            rooms.insert((len(rooms) + 1) // 2, halfway)
        chain = self.with_corridors(rooms)
        first = previous = chain[0]
        for index in range(1, len(chain)):
            room = chain[index]
            if not self.place(room, previous, heading + self._turned(index * LAP // len(chain))):
                return False
            previous = room
        while not self.link(previous, first):
            room = self.corridor()
            if len(chain) > LONGEST_CLOSURE + 3 * len(rooms) or not self.place_towards(room, previous, first):
                return False
            chain.append(room)
            previous = room
        x = y = 0
        for room in chain:
            x += room.left + room.right
            y += room.top + room.bottom
        self.centres.append((len(self.placed), x // len(chain), y // len(chain)))
        return True

    def _turned(self, along: int) -> int:
        """Degrees turned so far. A fifth power, flat in its middle, packs the turning into two bends."""
        along += self.offset
        quarter = LAP // 4
        bend = along % (2 * quarter) - quarter
        eased = bend * bend * bend * bend * bend // (quarter * quarter * quarter * quarter) + along - bend
        blended = (self.intensity * eased + (100 - self.intensity) * along) // 100
        return 360 * (blended - self.offset) // LAP

    def branch_aim(self, anchor: Room) -> Point:
        """Lean towards the centre of the anchor's loop, which keeps a floor compact."""
        end, x, y = self.centres[0]
        if anchor.number >= end:
            end, x, y = self.centres[-1]
        return x - anchor.left - anchor.right, y - anchor.top - anchor.bottom


class FigureEight(Loop):
    """Two loops that leave one big room in opposite directions: one to the entrance, one to the exit."""

    path_extra = 4

    def __init__(self, rooms: list[Room], rng: Rng, make_corridor: Callable[[Rng, bool], Room]) -> None:
        Loop.__init__(self, rooms, rng, make_corridor)
        self.intensity = rng.between(30, 80)
        self.offset = 0

    def crossing(self) -> Room:
        biggest = self.path[0]
        for room in self.path:
            if room.shortest > biggest.shortest:
                biggest = room
        return biggest

    def arrange(self) -> bool:
        self.centres = []
        crossing = self.crossing()
        others = [room for room in self.path if room is not crossing]
        half = (len(others) + self.rng.below(2)) // 2
        heading = self.rng.below(360)
        self.start(crossing)
        if not self._lay_loop([crossing, *others[:half]], self.entrance, heading):
            return False
        return self._lay_loop([crossing, *others[half:]], self.exit, heading + 180)
