"""Which cells an object covers."""

import math
from typing import Final

from undercroft.formats.tiled.shapes import Map, MapLayer, MapObject

#: How far across and down a tile object its anchor lies, by the words in its tileset's alignment.
_ACROSS: Final = {"left": 0.0, "right": 1.0, "unspecified": 0.0}
_DOWN: Final = {"top": 0.0, "bottom": 1.0, "unspecified": 1.0}


def box_of(thing: MapObject, alignment: str, layer: MapLayer, document: Map) -> tuple[int, int, int, int]:
    """The cell nearest the object's top left, and its size in cells. A point is in the cell it is in."""
    left = top = 0.0
    if thing.gid:
        left = -thing.width * next((share for word, share in _ACROSS.items() if word in alignment), 0.5)
        top = -thing.height * next((share for word, share in _DOWN.items() if word in alignment), 0.5)
    angle = math.radians(thing.rotation or 0)
    turn = complex(math.cos(angle), math.sin(angle))
    anchor = complex(thing.x + layer.offsetx, thing.y + layer.offsety)
    corners = [anchor + turn * complex(left + dx, top + dy) for dx, dy in thing.outline()]
    x, width = _span([corner.real / document.tilewidth for corner in corners])
    y, height = _span([corner.imag / document.tileheight for corner in corners])
    return x, y, width, height


def _span(edges: list[float]) -> tuple[int, int]:
    start, length = min(edges), max(edges) - min(edges)
    return math.floor(start + min(length, 1) / 2), max(round(length), 1)
