"""A level as a plan of rooms, before it has tiles."""

from msgspec import Struct

from undercroft.platformer.generate.rows import Layout, LegendEntry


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
