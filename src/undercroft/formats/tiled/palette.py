"""What each gid of a map means."""

import posixpath
from bisect import bisect_right
from pathlib import Path
from typing import Any, Final, NamedTuple

from msgspec.structs import replace

from undercroft.formats.decoding import shaped
from undercroft.formats.faults import within
from undercroft.formats.files import read_beside
from undercroft.formats.flags import is_flag_word, tile_of_properties
from undercroft.formats.legend import NamedTile, Shape
from undercroft.formats.maps.fields import from_fields
from undercroft.formats.tiled.parsing import parse
from undercroft.formats.tiled.shapes import MapObject, Tileset, TilesetTile
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.limits import MAX_TILESET_BYTES, MAX_TILESETS

#: A tileset that only a template uses is numbered past any gid of the map's, at a multiple of this.
_PAST_GIDS: Final = 2**34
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


class Palette:
    def __init__(self, tilesets: list[Tileset], path: Path) -> None:
        self._path, self._allowance = path, MAX_TILESET_BYTES
        self._tilesets: list[Tileset] = []
        self._firsts: list[int] = []
        self._by_source: dict[str, int] = {}
        self._sizes: dict[int, tuple[float, float]] = {}
        self.meanings: dict[int, Meaning] = {}
        for tileset in sorted(tilesets, key=lambda each: each.firstgid):
            self._add(tileset)

    def tileset(self, gid: int) -> Tileset:
        index = bisect_right(self._firsts, gid) - 1
        return self._tilesets[index] if index >= 0 else Tileset()

    def size(self, gid: int) -> tuple[float, float]:
        """In pixels; 0 where the file does not say."""
        tileset = self.tileset(gid)
        return self._sizes.get(gid, (tileset.tilewidth, tileset.tileheight))

    def __getitem__(self, gid: int) -> Meaning:
        return self.meanings.get(gid) or Meaning()

    def first_gid(self, source: str) -> int:
        """Of an external tileset, which is added if the map does not list it."""
        if _normal(source) not in self._by_source:
            self._add(Tileset(firstgid=_PAST_GIDS * (len(self._tilesets) + 1), source=source))
        return self._by_source[_normal(source)]

    def external(self, reference: str) -> object:
        """A tileset or a template in a file of its own. All of a map's share one limit."""
        data = read_beside(self._path, reference, self._allowance)
        self._allowance -= len(data)
        return parse(data)

    def _add(self, tileset: Tileset) -> None:
        if len(self._tilesets) >= MAX_TILESETS:
            raise UndercroftError(f"The map has over {MAX_TILESETS} tilesets. Remove those it does not use.")
        if tileset.source:
            self._by_source[_normal(tileset.source)] = tileset.firstgid
            with within(f"the tileset {quote(tileset.source)}"):
                tileset = replace(shaped(self.external(tileset.source), Tileset), firstgid=tileset.firstgid)
        self._tilesets.append(tileset)
        self._firsts.append(tileset.firstgid)
        for tile in tileset.tiles:
            gid = tileset.firstgid + tile.id
            size = tile.width or tile.imagewidth, tile.height or tile.imageheight
            if all(size):
                self._sizes[gid] = size
            self.meanings[gid] = _meaning(tile, _shape(tile, *self.size(gid)))


def _normal(source: str) -> str:
    return posixpath.normpath(source.replace("\\", "/"))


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
