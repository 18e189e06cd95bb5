"""The standard rooms of the city."""

from undercroft.core.grid import Rect
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.rooms.shapes import core_of, partition
from undercroft.topdown.rooms.room import NORTH, WEST, Room
from undercroft.topdown.rooms.view import RoomView
from undercroft.topdown.rooms.ways import meeting_point, open_ways


class Hallway(Room):
    """Carpets from each door to a statue or a flame."""

    kind = "hallway"

    def paint(self, floor: DungeonFloor) -> None:
        hub = meeting_point(floor, self, 2)
        open_ways(floor, self, "paving", hub)
        floor.fill(hub.inset(-1), "paving")
        self.centrepiece = hub.center
        floor.set(hub.center, "paved_statue" if floor.rng.one_in(2) else "second_prop")


class LibraryHall(Room):
    """Shelves that run the length of the room, with flames down the middle."""

    kind = "library_hall"

    def paint(self, floor: DungeonFloor) -> None:
        lengthways = self.height > self.width or (self.height == self.width and floor.rng.one_in(2))
        view = RoomView(self, NORTH if lengthways else WEST)
        last, far = view.last, view.far
        shelves = [(1, 1)] if last < 8 else [(2, 2)] if last < 10 else [(1, 1), (3, 2)]
        for across, gap in shelves:
            floor.fill(view.rect(across, gap, across, far - gap), "bookshelf")
            floor.fill(view.rect(last - across, gap, last - across, far - gap), "bookshelf")
        for deep in (far // 3, far - far // 3) if far >= 9 else (far // 2,):
            self.centrepiece = view.at(view.middle, deep)
            floor.set(self.centrepiece, floor.prop)
        for door in self.doors:
            floor.set(self.inside(door), "floor")


class LibraryRing(Room):
    """Shelves on the walls and a block of them in the middle, which in a giant room is quartered."""

    kind = "library_ring"

    def paint(self, floor: DungeonFloor) -> None:
        floor.outline(self.inset(1), "bookshelf")
        floor.fill(self.inset(4), "bookshelf")
        middle = core_of(self)
        if self.size == 3 or self.stairway:
            floor.fill(Rect(self.left + 4, middle.top, self.right - 4, middle.bottom), "floor")
            floor.fill(Rect(middle.left, self.top + 4, middle.right, self.bottom - 4), "floor")
            self.centrepiece = self.center
        for door in self.doors:
            floor.set(self.inside(door), "floor")


class Statues(Room):
    """A grid of carpets with a statue on each corner."""

    kind = "statues"

    def paint(self, floor: DungeonFloor) -> None:
        for left, right in _carpet_spans(self.left, self.width):
            for top, bottom in _carpet_spans(self.top, self.height):
                carpet = Rect(left, top, right, bottom)
                floor.fill(carpet, "paving")
                for corner in carpet.corners():
                    floor.set(corner, "paved_statue")
        if self.stairway:
            self.centrepiece = self.center
            floor.fill(core_of(self), "paving")


def _carpet_spans(start: int, length: int) -> list[tuple[int, int]]:
    count = (length + 1) // 6
    gap = 2 if (length - 4) % 2 == count % 2 and count > 1 else 1
    side = (length - 4 - gap * (count - 1)) // count
    firsts = [start + 2 + number * (side + gap) for number in range(count)]
    return [(first, first + side - 1) for first in firsts]


class Stacks(Room):
    """A warren of shelves."""

    kind = "stacks"

    def paint(self, floor: DungeonFloor) -> None:
        floor.fill(self.inset(1), "bookshelf")
        floor.fill(self.inset(2), "paving")
        for door in self.doors:
            floor.set(self.inside(door), "paving")
        partition(floor, self, self.inset(2), "bookshelf", 1, "paving")
