"""The things in a level besides its tiles. Positions are in tiles from the top left, border included."""

from collections.abc import Mapping
from typing import Final, TypeAlias

from msgspec import Struct

from undercroft.model.frozen import EMPTY

#: The side of a tile, in pixels.
TILE: Final = 16

CATEGORIES: Final = ("monster", "npc", "item", "treasure", "container", "trap", "light", "prop")

Point: TypeAlias = tuple[int, int]
#: Left, top, right and bottom. The last two are just outside it.
PixelBox: TypeAlias = tuple[int, int, int, int]
Scalar: TypeAlias = bool | int | float | str
Properties: TypeAlias = Mapping[str, Scalar]

#: A row of a shape that is filled, and a shape that fills its cell.
WHOLE_ROW: Final = 2**TILE - 1
WHOLE_SHAPE: Final = (WHOLE_ROW,) * TILE

#: The properties of a pickup that is got only by touching a box, in pixels from the corner of its cell.
TOUCH_EDGES: Final = ("touch_left", "touch_top", "touch_right", "touch_bottom")
#: In cells, how far that box may reach beyond its own.
TOUCH_CELLS: Final = 8


def touch_box(properties: Properties) -> PixelBox | None:
    if TOUCH_EDGES[0] not in properties:
        return None
    left, top, right, bottom = (int(properties[name]) for name in TOUCH_EDGES)
    return left, top, right, bottom


class Entity(Struct, frozen=True, gc=False):
    """A monster, item, trap or the like. One that covers several cells is placed by its top left one."""

    kind: str
    category: str
    x: int
    y: int
    properties: Properties = EMPTY


class RoomBox(Struct, frozen=True, gc=False, omit_defaults=True):
    """Where a room lies. In a dungeon the rectangle includes the walls."""

    kind: str
    role: str
    x: int
    y: int
    width: int
    height: int
    #: What a graph calls it.
    name: str = ""

    def contains(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height


class Message(Struct, frozen=True):
    """Lines that the game shows at a given step of a level."""

    step: int
    lines: tuple[str, ...]


class Definition(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a level must know of a pack's tile or entity kind to be drawn and played without the pack."""

    #: The built-in kind or tile that it acts as, and looks like if it has no sprite.
    behaviour: str = ""
    #: A PNG file's bytes.
    sprite: bytes = b""
