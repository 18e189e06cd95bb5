"""A level as a plan of rooms, before it has tiles."""

from typing import Final

from msgspec import Struct

from undercroft.games.caves.generate.kit import Ink
from undercroft.games.caves.pack.room_files import ROOM_HEIGHT, ROOM_WIDTH, Layout

#: The feature that a room's role gives its level.
FEATURE_OF_ROLE: Final = {
    "snake_pit": "snake_pit",
    "shop": "shop",
    "altar": "altar",
    "idol": "idol",
    "sacrifice_pit": "idol",
}


class Room(Struct, eq=False):
    x: int
    y: int
    role: str = "side"
    #: The kind of layout that it takes.
    kind: str = "side"
    #: The kind of shop, if it is one.
    shop: str = ""
    mirrored: bool = False
    #: The layout that it was painted with, and then its chunks.
    drawn: list[Layout] = []
    #: The cells where its picture asks for more than a tile, each with its ink and the entity that came up.
    marks: list[tuple[int, Ink, str | None]] = []

    def become(self, role: str, kind: str) -> None:
        self.role = role
        self.kind = kind

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + ROOM_WIDTH and self.y <= y < self.y + ROOM_HEIGHT


class Floorplan(Struct):
    """Rows of rooms, and the path through them."""

    grid: list[list[Room]]
    path: list[Room]

    @property
    def rooms(self) -> list[Room]:
        """In reading order."""
        return [room for row in self.grid for room in row]

    @property
    def features(self) -> set[str]:
        return {FEATURE_OF_ROLE[room.role] for room in self.rooms if room.role in FEATURE_OF_ROLE}


def room_row(columns: int, y: int, role: str = "side", kind: str = "side") -> list[Room]:
    return [Room(1 + ROOM_WIDTH * column, y, role, kind) for column in range(columns)]


def room_grid(columns: int, rows: int) -> list[list[Room]]:
    return [room_row(columns, 1 + ROOM_HEIGHT * row) for row in range(rows)]
