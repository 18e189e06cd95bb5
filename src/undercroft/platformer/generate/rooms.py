"""A level as a plan of rooms, before it has tiles, and the path from its top row to its bottom one."""

from typing import Final

from msgspec import Struct

from undercroft.core.rng import Rng
from undercroft.platformer.generate.rows import Layout, LegendEntry

#: A path room's role and kind of layout, by whether it is entered from above and is left downwards.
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


def assign_roles(path: list[Room]) -> None:
    for before, room, after in zip(path, path[1:], path[2:], strict=False):
        room.become(*_ON_THE_WAY[before.y < room.y, room.y < after.y])
    path[0].become("start", "start_drop" if path[0].y < path[1].y else "start")
    path[-1].become("exit", "exit_from_above" if path[-2].y < path[-1].y else "exit_from_side")
