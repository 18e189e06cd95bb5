# cython: nonecheck=True
"""The base class of rooms, and the doorways between them."""

from typing import Any

from undercroft.core.grid import Point, Rect
from undercroft.core.rng import Rng
from undercroft.topdown.plans import RoomShape

#: The least and greatest side of a normal, a large and a giant room.
SIZE_SIDES = ((4, 10), (10, 14), (14, 18))
LINKS_PER_WALL = 4
_USUAL_DOORS = {"standard": "plain", "connection": "tunnel", "special": "plain", "secret": "hidden"}

NORTH, EAST, SOUTH, WEST = range(4)


class Room(Rect):
    """A rectangle, walls included, that paints its own inside. Subclass it and pass the class to `generate`.

    class Fountain(uc.Room):
        kind = "fountain"
        sides = (7, 11)

        def paint(self, floor):
            floor.ellipse(self.inset(2), "water")
            floor.set(self.center, "statue")
    """

    kind = ""
    #: Two corridors with this have no wall between them.
    over_chasm = False

    def __init__(self, spec: RoomShape, size: int = 1, stairway: str = "") -> None:
        Rect.__init__(self, 0, 0, -1, -1)
        self.spec = spec
        #: 1, 2 or 3, for normal, large or giant.
        self.size = size
        #: "entrance" or "exit", if it holds the stairs.
        self.stairway = stairway
        self.is_standard = spec.role == "standard"
        self.is_corridor = spec.role == "connection"
        self.is_secret = spec.role == "secret"
        self.shuns = "exit" if stairway == "entrance" else spec.shuns
        self.most_links = spec.links or (4 * LINKS_PER_WALL if self.is_standard or self.is_corridor else 1)
        self.shortest, self.longest = spec.sides
        if spec.sizes[1] or spec.sizes[2]:
            self.shortest = max(self.shortest, SIZE_SIDES[size - 1][0])
            self.longest = max(min(self.longest, SIZE_SIDES[size - 1][1]), self.shortest)
        if stairway:
            self.shortest = min(max(self.shortest, spec.stairs_side), self.longest)
        self.minds_doors = type(self).allows_door is not _ANY_DOOR
        self.linked: list[Room] = []
        self.doors: list[Doorway] = []
        #: A cell that `paint` may set, to say where stairs would go.
        self.centrepiece: Point | None = None
        #: Whether it allows doors on so few cells that a builder should line its neighbours up with them.
        self.fixed_doors = False
        #: Its place in the floor's list of rooms.
        self.number = -1

    def paint(self, floor: Any) -> None:
        """Draw the inside, on the game's kind of `Floor`. The walls, a plain floor and `doors` are there."""

    def allows_door(self, x: int, y: int) -> bool:
        """Whether a doorway may be on this cell of the wall. Corners are never offered."""
        return True

    def door_to(self, other: "Room") -> str:
        """The kind of doorway that this room asks for."""
        return self.spec.door or _USUAL_DOORS[self.spec.role]

    def resize(self, rng: Rng, widest: int, tallest: int) -> bool:
        """Take a random size that fits a space, or return False if none does."""
        if widest < self.shortest or tallest < self.shortest:
            return False
        width = min(rng.triangular(self.shortest, self.longest), widest)
        height = min(rng.triangular(self.shortest, self.longest), tallest)
        if self.spec.odd:
            width, height = width - 1 + width % 2, height - 1 + height % 2
        self.right, self.bottom = self.left + width - 1, self.top + height - 1
        return True

    def move(self, dx: int, dy: int) -> None:
        self.left += dx
        self.right += dx
        self.top += dy
        self.bottom += dy

    def wall_towards(self, other: "Room") -> int:
        """The wall that it shares with another room, or -1 if they share fewer than three cells."""
        across = min(self.right, other.right) - max(self.left, other.left)
        down = min(self.bottom, other.bottom) - max(self.top, other.top)
        if down == 0 and across >= 2:
            return NORTH if other.top < self.top else SOUTH
        if across == 0 and down >= 2:
            return WEST if other.left < self.left else EAST
        return -1

    def shared_wall(self, other: "Room") -> Rect:
        """The wall cells between it and a neighbour, without either's corners."""
        shared = self.overlap(other)
        if shared.top == shared.bottom:
            shared.left, shared.right = shared.left + 1, shared.right - 1
        else:
            shared.top, shared.bottom = shared.top + 1, shared.bottom - 1
        return shared

    def door_cell(self, other: "Room", rng: Rng) -> Point:
        """A random cell of the shared wall where both rooms allow a door."""
        shared = self.shared_wall(other)
        if self.minds_doors or other.minds_doors:
            return rng.pick(
                [(x, y) for x, y in shared.cells() if self.allows_door(x, y) and other.allows_door(x, y)]
            )
        step = rng.below(shared.right - shared.left + shared.bottom - shared.top + 1)
        level = shared.top == shared.bottom
        return (shared.left + step, shared.top) if level else (shared.left, shared.top + step)

    def can_link(self, other: "Room") -> bool:
        if not (self._welcomes(other) and other._welcomes(self)):
            return False
        if not (self.minds_doors or other.minds_doors):
            return True
        shared = self.shared_wall(other)
        for y in range(shared.top, shared.bottom + 1):
            for x in range(shared.left, shared.right + 1):
                if self.allows_door(x, y) and other.allows_door(x, y):
                    return True
        return False

    def _welcomes(self, other: "Room") -> bool:
        wall = self.wall_towards(other)
        if wall < 0 or len(self.linked) >= self.most_links or (self.shuns and self.shuns == other.stairway):
            return False
        on_that_wall = 0
        for room in self.linked:
            on_that_wall += self.wall_towards(room) == wall
        return on_that_wall < LINKS_PER_WALL

    def inside(self, door: "Doorway") -> Point:
        """The cell just inside one of its doors."""
        x = min(max(door.x, self.left + 1), self.right - 1)
        return x, min(max(door.y, self.top + 1), self.bottom - 1)

    def wall_of(self, door: "Doorway") -> int:
        if door.y == self.top:
            return NORTH
        return SOUTH if door.y == self.bottom else WEST if door.x == self.left else EAST


_ANY_DOOR = vars(Room)["allows_door"]


def neighbours(rooms: list[Room]) -> list[tuple[Room, Room]]:
    """Each pair of rooms that share a wall."""
    pairs = []
    for number, one in enumerate(rooms):
        for earlier in range(number):
            other = rooms[earlier]
            if other.left <= one.right and one.left <= other.right and one.wall_towards(other) >= 0:
                pairs.append((one, other))
    return pairs


class Doorway:
    """A doorway in the wall between two rooms, known by their numbers. One on to a corridor has one twice."""

    def __init__(self, x: int, y: int, kind: str, first: int, second: int) -> None:
        self.x = x
        self.y = y
        self.cell = (x, y)
        self.kind = kind
        self.first = first
        self.second = second
