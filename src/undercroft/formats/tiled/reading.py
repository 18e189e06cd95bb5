"""A Tiled map, as any version of Tiled saves it, as a drawing."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from msgspec.structs import replace

from undercroft.formats.decoding import shaped
from undercroft.formats.faults import listed, warn, within
from undercroft.formats.legend import NamedTile
from undercroft.formats.maps.drawing import ART_PREFIX, TERRAIN, Drawing, Marker, art_checksum, group_of
from undercroft.formats.tiled.layer_data import gids_of
from undercroft.formats.tiled.palette import GID_BITS, Palette, parse
from undercroft.formats.tiled.shapes import Layer, Map, MapObject
from undercroft.model import limits
from undercroft.model.errors import UndercroftError, counted, quote
from undercroft.model.parts import Point
from undercroft.model.validation import check_size

#: How far across and down a tile object its anchor lies, by the words in its tileset's alignment.
_ACROSS: Final = {"left": 0.0, "right": 1.0, "unspecified": 0.0}
_DOWN: Final = {"top": 0.0, "bottom": 1.0, "unspecified": 1.0}


def drawing_of(data: bytes, path: Path) -> Drawing:
    tree = parse(data)
    if not (isinstance(tree, dict) and "tilewidth" in tree and "width" in tree):
        raise UndercroftError("This is not a Tiled map. Is it the right file?")
    document = shaped(tree, Map)
    if document.orientation != "orthogonal":
        raise UndercroftError(f"The map is {quote(document.orientation)}. Make its orientation orthogonal.")
    if not document.infinite:
        check_size(document.width, document.height)
    return _Reader(document, Palette(document.tilesets, path)).drawing()


class _Reader:
    def __init__(self, document: Map, palette: Palette) -> None:
        self.document, self.palette = document, palette
        self.painted: dict[Point, int] = {}
        self.markers: list[Marker] = []
        self.art = self.read_from_art = 0

    def drawing(self) -> Drawing:
        layers = list(_flattened(self.document.layers))
        self._paint_all([layer for layer in layers if layer.type == "tilelayer"])
        for layer in layers:
            with within(f"the layer {quote(layer.name)}"):
                self._place_all(layer)
        left, top, width, height = self._bounds()
        grid = [self.painted.get((left + x, top + y), 0) for y in range(height) for x in range(width)]
        meanings = {gid: self.palette[gid] for gid in sorted(set(grid)) if gid}
        return Drawing(
            width=width,
            height=height,
            grid=grid,
            tiles={gid: meaning.terrain or NamedTile(meaning.shows) for gid, meaning in meanings.items()},
            markers=[replace(marker, x=marker.x - left, y=marker.y - top) for marker in self.markers],
            fields=self.document.fields(),
            art=self.art,
            read_from_art=self.read_from_art,
        )

    def _bounds(self) -> tuple[int, int, int, int]:
        if not self.painted:
            raise UndercroftError(
                f"The map has no terrain. Paint a layer named {TERRAIN!r} with tiles that have a type."
            )
        if not self.document.infinite:
            return 0, 0, self.document.width, self.document.height
        xs, ys = {x for x, _ in self.painted}, {y for _, y in self.painted}
        width, height = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
        check_size(width, height)
        return min(xs), min(ys), width, height

    def _paint_all(self, layers: list[Layer]) -> None:
        """The terrain layer, and over it any terrain that is painted on another layer in sight."""
        sizes = (part.width * part.height for layer in layers for part in layer.chunks or [layer])
        if sum(sizes) > limits.MAX_FILE_CELLS:
            raise UndercroftError(f"The layers have over {limits.MAX_FILE_CELLS:,} cells. Remove some.")
        main = next((layer for layer in layers if layer.name.lower() == TERRAIN), None)
        for layer in sorted(layers, key=lambda layer: layer is not main):
            with within(f"the layer {quote(layer.name)}"):
                if layer is main or main is None or layer.visible or layer.name.startswith(ART_PREFIX):
                    self._paint(layer, layer is main)

    def _paint(self, layer: Layer, is_main: bool) -> None:
        decorations, is_art = 0, layer.name.startswith(ART_PREFIX)
        for x, y, gid in self._cells(layer):
            meaning = self.palette[gid]
            self.read_from_art += is_art and bool(meaning.kind or meaning.terrain)
            if meaning.kind:
                self.markers.append(Marker("entities", meaning.kind, x, y, dict(meaning.fields)))
                if is_main:
                    self.painted[x, y] = gid
            elif meaning.terrain or (is_main and meaning.shows):
                self.painted[x, y] = gid
            elif is_main:
                tileset = self.palette.tileset(gid)
                raise UndercroftError(
                    f"The tile at ({x}, {y}), number {gid - tileset.firstgid} of the tileset "
                    f"{quote(tileset.name)}, is not terrain. Paint it with a tile from the top rows of the "
                    "exported tileset, or give it a type and flags."
                )
            elif is_art:
                self.art += art_checksum(gid - self.palette.tileset(gid).firstgid)
            else:
                decorations += 1
            if len(self.markers) > limits.MAX_ENTITIES or len(self.painted) > limits.MAX_SIDE**2:
                raise UndercroftError("It holds more than the largest level can. Erase some of it.")
        if decorations:
            warn(f"Left out {counted(decorations, 'tile')} with no type on the layer {quote(layer.name)}.")

    def _cells(self, layer: Layer) -> Iterator[tuple[int, int, int]]:
        """The place and gid of each cell that is not empty."""
        document = self.document
        if not document.infinite and (layer.width, layer.height) != (document.width, document.height):
            raise UndercroftError(
                f"It is {layer.width} x {layer.height}, but the map is {document.width} x {document.height}. "
                "Resize the map in Tiled."
            )
        dx, dy = round(layer.offsetx / document.tilewidth), round(layer.offsety / document.tileheight)
        for chunk in layer.chunks if document.infinite else [layer]:
            for index, gid in enumerate(gids_of(layer, chunk)):
                if gid := gid & GID_BITS:
                    yield chunk.x + dx + index % chunk.width, chunk.y + dy + index // chunk.width, gid

    def _place_all(self, layer: Layer) -> None:
        nameless = []
        for thing in layer.objects:
            if thing.template:
                raise UndercroftError(
                    f"Object {quote(thing.id)} comes from the template {quote(thing.template)}. "
                    "In Tiled, right-click it and choose Detach."
                )
            if not self._place(thing, layer):
                nameless.append(quote(thing.id))
        if nameless:
            warn(f"Left out object {listed(nameless)} of the layer {quote(layer.name)}, for want of a type.")

    def _place(self, thing: MapObject, layer: Layer) -> bool:
        gid = thing.gid & GID_BITS
        meaning, is_room = self.palette[gid], layer.name.lower() == "rooms"
        own_kind = thing.type or thing.class_
        x, y, width, height = self._box(thing, layer)
        if meaning.terrain and not own_kind:
            self.painted[x, y] = gid
            return True
        kind = own_kind or meaning.kind or thing.name or ("custom" if is_room else "")
        fields = dict(meaning.fields) | thing.fields()
        group = group_of(layer.name, kind, fields)
        size = (width, height) if is_room else (1, 1)
        if kind:
            self.markers.append(Marker(group, kind, x, y, fields, *size))
        return bool(kind)

    def _box(self, thing: MapObject, layer: Layer) -> tuple[int, int, int, int]:
        """The cell nearest the object's top left, and its size in cells. A point is in the cell it is in."""
        left = top = 0.0
        if thing.gid:
            alignment = self.palette.tileset(thing.gid & GID_BITS).objectalignment
            left = -thing.width * next((share for word, share in _ACROSS.items() if word in alignment), 0.5)
            top = -thing.height * next((share for word, share in _DOWN.items() if word in alignment), 0.5)
        turn = complex(math.cos(math.radians(thing.rotation)), math.sin(math.radians(thing.rotation)))
        anchor = complex(thing.x + layer.offsetx, thing.y + layer.offsety)
        corners = [
            anchor + turn * complex(left + dx, top + dy)
            for dx in (0, thing.width)
            for dy in (0, thing.height)
        ]
        x, width = _span([corner.real / self.document.tilewidth for corner in corners])
        y, height = _span([corner.imag / self.document.tileheight for corner in corners])
        return x, y, width, height


def _span(edges: list[float]) -> tuple[int, int]:
    start, length = min(edges), max(edges) - min(edges)
    return math.floor(start + min(length, 1) / 2), max(round(length), 1)


def _flattened(layers: list[Layer], depth: int = 0) -> Iterator[Layer]:
    """The layers out of their groups, each with its groups' offsets and visibility."""
    if depth > limits.MAX_NESTING:
        raise UndercroftError(f"Groups nest more than {limits.MAX_NESTING} deep. Flatten them.")
    for layer in layers:
        yield layer
        for child in layer.layers:
            child.offsetx += layer.offsetx
            child.offsety += layer.offsety
            child.visible &= layer.visible
        yield from _flattened(layer.layers, depth + 1)
