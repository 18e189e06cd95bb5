"""A Tiled map as it stands, as any version of Tiled saves it, before any meaning is given to it."""

import math
import posixpath
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from msgspec.structs import replace

from undercroft.formats.decoding import json_of, shaped, text_of
from undercroft.formats.faults import within
from undercroft.formats.files import read_beside
from undercroft.formats.tiled.layer_data import gids_of
from undercroft.formats.tiled.shapes import Map, MapLayer, MapObject, Tileset, TilesetTile
from undercroft.formats.tiled.xml_form import from_xml
from undercroft.model import limits
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.validation import check_size

#: The bits of a gid under those that flip and turn it.
GID_BITS: Final = 2**28 - 1
#: What a check adds to a copy of a map. It is no part of the level.
FINDINGS_LAYER: Final = "undercroft check"
#: A tileset that only a template uses is numbered past any gid of the map's, at a multiple of this.
_PAST_GIDS: Final = 2**34
#: How far across and down a tile object its anchor lies, by the words in its tileset's alignment.
_ACROSS: Final = {"left": 0.0, "right": 1.0, "unspecified": 0.0}
_DOWN: Final = {"top": 0.0, "bottom": 1.0, "unspecified": 1.0}


def parse(data: bytes) -> object:
    """A map, tileset or template in either spelling, whatever its file is called."""
    text = text_of(data)
    return from_xml(text) if text.lstrip().startswith("<") else json_of(text)


def map_of(data: bytes) -> Map:
    tree = parse(data)
    if not (isinstance(tree, dict) and "tilewidth" in tree and "width" in tree):
        raise UndercroftError("This is not a Tiled map. Is it the right file?")
    document = shaped(tree, Map)
    if document.orientation != "orthogonal":
        raise UndercroftError(
            f"The map is {quote(document.orientation)}, and only orthogonal maps can be read."
        )
    if not document.infinite:
        check_size(document.width, document.height)
    document.layers = [layer for layer in document.layers if layer.name != FINDINGS_LAYER]
    return document


class Tilesets:
    """A map's tilesets, with those in files of their own read in. `tiles` has those described, by gid."""

    def __init__(self, tilesets: list[Tileset], path: Path) -> None:
        self._path, self._allowance = path, limits.MAX_TILESET_BYTES
        self._tilesets: list[Tileset] = []
        self._firsts: list[int] = []
        self._by_source: dict[str, int] = {}
        self.tiles: dict[int, TilesetTile] = {}
        for tileset in sorted(tilesets, key=lambda each: each.firstgid):
            self._add(tileset)

    def tileset(self, gid: int) -> Tileset:
        index = bisect_right(self._firsts, gid) - 1
        return self._tilesets[index] if index >= 0 else Tileset()

    def size(self, gid: int) -> tuple[float, float]:
        """In pixels; 0 where the file does not say."""
        if tile := self.tiles.get(gid):
            size = tile.width or tile.imagewidth, tile.height or tile.imageheight
            if all(size):
                return size
        tileset = self.tileset(gid)
        return tileset.tilewidth, tileset.tileheight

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
        if len(self._tilesets) >= limits.MAX_TILESETS:
            raise UndercroftError(
                f"The map has over {limits.MAX_TILESETS} tilesets. Remove those it does not use."
            )
        if tileset.source:
            self._by_source[_normal(tileset.source)] = tileset.firstgid
            with within(f"the tileset {quote(tileset.source)}"):
                read = shaped(self.external(tileset.source), Tileset)
            tileset = replace(read, firstgid=tileset.firstgid, source=tileset.source)
        self._tilesets.append(tileset)
        self._firsts.append(tileset.firstgid)
        self.tiles |= {tileset.firstgid + tile.id: tile for tile in tileset.tiles}


def _normal(source: str) -> str:
    return posixpath.normpath(source.replace("\\", "/"))


def flattened(layers: list[MapLayer], depth: int = 0) -> Iterator[MapLayer]:
    """The layers out of their groups, each with its groups' offsets, parallax and visibility."""
    if depth > limits.MAX_NESTING:
        raise UndercroftError(f"Groups nest more than {limits.MAX_NESTING} deep. Flatten them.")
    for layer in layers:
        yield layer
        for child in layer.layers:
            child.offsetx += layer.offsetx
            child.offsety += layer.offsety
            child.parallaxx *= layer.parallaxx
            child.parallaxy *= layer.parallaxy
            child.visible &= layer.visible
            child.opacity *= layer.opacity
        yield from flattened(layer.layers, depth + 1)


def cells_of(document: Map, layer: MapLayer) -> Iterator[tuple[int, int, int]]:
    """The place in the layer, and the gid with its flips, of each cell that is not empty."""
    if not document.infinite and (layer.width, layer.height) != (document.width, document.height):
        raise UndercroftError(
            f"It is {layer.width} x {layer.height}, but the map is {document.width} x {document.height}. "
            "Resize the map in Tiled."
        )
    for chunk in layer.chunks if document.infinite and (layer.chunks or not _has_data(layer)) else [layer]:
        for index, gid in enumerate(gids_of(layer, chunk)):
            if gid & GID_BITS:
                yield chunk.x + index % chunk.width, chunk.y + index // chunk.width, gid


def _has_data(layer: MapLayer) -> bool:
    return bool(layer.data.strip() if isinstance(layer.data, str) else layer.data)


def anchor_of(alignment: str) -> tuple[float, float]:
    """How far across and down a tile object its position lies, as shares of its size."""
    across = next((share for word, share in _ACROSS.items() if word in alignment), 0.5)
    return across, next((share for word, share in _DOWN.items() if word in alignment), 0.5)


def box_of(thing: MapObject, alignment: str, layer: MapLayer, document: Map) -> tuple[int, int, int, int]:
    """The cell nearest the object's top left, and its size in cells. A point is in the cell it is in."""
    left = top = 0.0
    if thing.gid:
        across, down = anchor_of(alignment)
        left, top = -thing.width * across, -thing.height * down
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
