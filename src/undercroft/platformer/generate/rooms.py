"""A level as a plan of rooms, before it has tiles, and the path through them."""

from itertools import pairwise
from typing import Final

from msgspec import Struct

from undercroft.core.rng import Rng
from undercroft.platformer.generate.rows import Layout, LegendEntry

#: A path room's role and kind of layout, by whether the path crosses its top and its bottom.
_ON_THE_WAY: Final = {
    (False, False): ("corridor", "corridor"),
    (False, True): ("drop", "drop"),
    (True, False): ("landing", "landing"),
    (True, True): ("drop", "open_drop"),
}


class Room(Struct, eq=False):
    x: int
    y: int
    width: int
    height: int
    role: str = "side"
    #: The kind of layout that it takes.
    kind: str = "side"
    #: What the game itself furnishes it as, if anything. No roll is made in such a room.
    reserved_for: str = ""
    mirrored: bool = False
    #: The layout that it must take, if any.
    forced: Layout | None = None
    #: The layout that it was painted with, and then its chunks.
    drawn: list[Layout] = []
    #: The cells where its picture asks for more than a tile, each with its entry and the entity that came up.
    marks: list[tuple[int, LegendEntry, str | None]] = []

    def become(self, role: str, kind: str) -> None:
        self.role = role
        self.kind = kind

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height


class Floorplan(Struct):
    """Rows of rooms, and the path through them."""

    grid: list[list[Room]]
    path: list[Room]

    @property
    def rooms(self) -> list[Room]:
        """In reading order."""
        return [room for row in self.grid for room in row]

    def climbs_and_falls(self) -> tuple[bool, bool]:
        """Whether the path goes up anywhere, and down."""
        steps = [after.y - room.y for room, after in pairwise(self.path)]
        return any(step < 0 for step in steps), any(step > 0 for step in steps)

    def reverse(self) -> None:
        """Let the path run the other way through the same rooms."""
        self.path.reverse()
        self.path[0].role, self.path[-1].role = "start", "exit"


def room_row(columns: int, y: int, size: tuple[int, int], role: str = "side") -> list[Room]:
    """Rooms of a `size` in tiles, side by side within the level's border."""
    return [Room(1 + size[0] * column, y, *size, role, role) for column in range(columns)]


def room_grid(columns: int, rows: int, size: tuple[int, int]) -> list[list[Room]]:
    return [room_row(columns, 1 + size[1] * row, size) for row in range(rows)]


def walk(grid: list[list[Room]], column: int, rng: Rng) -> list[Room]:
    """Walk from a column of the top row through rooms that are still side rooms, and give each its role."""
    path: list[Room] = []
    last = len(grid[0]) - 1
    for row in grid:
        while True:
            row[column].role = "corridor"
            path.append(row[column])
            free = [
                side for side in (column - 1, column + 1) if 0 <= side <= last and row[side].role == "side"
            ]
            if not free or rng.one_in(3 if column in (0, last) else 5):
                break
            column = rng.pick(free)
    assign_roles(path)
    return path


def walk_right(grid: list[list[Room]], rng: Rng) -> list[Room]:
    """Walk from the first column to the last, now and then a row up or down, and give each room its role."""
    path: list[Room] = []
    row, last = rng.below(len(grid)), len(grid[0]) - 1
    for column in range(last + 1):
        path.append(grid[row][column])
        way = rng.pick([way for way in (-1, 1) if 0 <= row + way < len(grid)] or [0])
        while way and 0 <= row + way < len(grid) and rng.chance(2, 5):
            row += way
            path.append(grid[row][column])
    assign_roles(path)
    return path


def assign_roles(path: list[Room]) -> None:
    for before, room, after in zip(path, path[1:], path[2:], strict=False):
        room.become(*_ON_THE_WAY[min(before.y, after.y) < room.y, room.y < max(before.y, after.y)])
    path[0].become("start", _door_kind(path[0], path[1], "start"))
    path[-1].become("exit", _door_kind(path[-1], path[-2], "exit_from_side"))


def _door_kind(room: Room, neighbour: Room, level: str) -> str:
    """A layout's door serves as either door, so it is picked by where the room is open."""
    return level if neighbour.y == room.y else "exit_from_above" if neighbour.y < room.y else "start_drop"
