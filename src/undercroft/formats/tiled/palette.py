"""What each gid of a map means."""

from typing import Any, Final, NamedTuple

from msgspec.structs import replace

from undercroft.formats.flags import is_flag_word, tile_of_properties
from undercroft.formats.legend import NamedTile, Shape
from undercroft.formats.maps.fields import from_fields
from undercroft.formats.tiled.parsing import Tilesets
from undercroft.formats.tiled.shapes import MapObject, TilesetTile

#: The share of a tile's side by which a shape drawn by hand may miss its edge.
_SLACK: Final = 1 / 32


class Meaning(NamedTuple):
    """At most one of `terrain`, `kind` and `shows` is set."""

    terrain: NamedTile | None = None
    #: The kind of entity that it depicts, and the properties that one placed with it starts with.
    kind: str = ""
    #: For a display tile, the terrain that it shows.
    shows: str = ""
    fields: tuple[tuple[str, Any], ...] = ()
    #: Whether it is terrain only by its flags or its shape, and was named for those.
    is_nameless: bool = False


NO_MEANING: Final = Meaning()


def meanings_of(tilesets: Tilesets, but_for: str | None = None) -> dict[int, Meaning]:
    """By gid. Those of which their tilesets say nothing are left out, as is the tileset named `but_for`."""
    return {
        gid: _meaning(tile, _shape(tile, *tilesets.size(gid)))
        for gid, tile in tilesets.tiles.items()
        if tilesets.tileset(gid).name != but_for
    }


def _meaning(tile: TilesetTile, shape: Shape) -> Meaning:
    fields = tile.fields()
    name = tile.type or tile.class_ or str(fields.get("name", ""))
    if not name:
        return Meaning(shows=str(fields["shows"])) if fields.get("shows") else _nameless(fields, shape)
    # A tile of our own export has "name" beside its flags, one of which a pack could call "entity".
    if "name" not in fields and (fields.pop("entity", False) or "category" in fields):
        return Meaning(kind=name, fields=tuple(fields.items()))
    fields.pop("name", None)
    return Meaning(replace(tile_of_properties(name, from_fields(fields)), shape=shape))


def _nameless(fields: dict[str, Any], shape: Shape) -> Meaning:
    """Tiles that act alike get one name, since a tileset may hold more of them than a level has ids."""
    tile = tile_of_properties("", fields)
    words = sorted(filter(is_flag_word, tile.flags or ()))
    if not (words or shape):
        return Meaning()
    name = "_".join([*words, *([f"{shape}_shape"] if shape else []), "tile"])
    return Meaning(NamedTile(name, tuple(words), shape=shape), is_nameless=True)


def _shape(tile: TilesetTile, width: float, height: float) -> Shape:
    # A point marks a place, such as where a torch hangs, and collides with nothing.
    drawn = tile.objectgroup.objects if tile.objectgroup else []
    shapes = [each for each in drawn if each.width or each.height or each.polygon or each.polyline]
    if not shapes:
        return ""
    return "whole" if any(_fills(each, width, height) for each in shapes) else "part"


def _fills(shape: MapObject, width: float, height: float) -> bool:
    """Whether it is an upright rectangle, or a polygon that is one, over the whole tile."""
    if shape.rotation or shape.ellipse or shape.capsule or shape.polyline or not (width and height):
        return False
    corners = [((shape.x + x) / width, (shape.y + y) / height) for x, y in shape.outline()]
    edges = [tuple(0 if at <= _SLACK else 1 if at >= 1 - _SLACK else -1 for at in each) for each in corners]
    ring = [(0, 0), (1, 0), (1, 1), (0, 1)]
    return any(edges == way[start:] + way[:start] for way in (ring, ring[::-1]) for start in range(4))
