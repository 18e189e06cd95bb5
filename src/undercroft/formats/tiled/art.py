"""A Tiled map as Tiled shows it: its tile layers, tile objects and images, from the bottom up."""

import cmath
import math
import posixpath
from pathlib import Path
from typing import Final

from undercroft.formats.tiled.parsing import GID_BITS, Tilesets, anchor_of, cells_of, flattened, map_of
from undercroft.formats.tiled.shapes import Map, MapLayer, MapObject
from undercroft.formats.tiled.templates import Templates
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.limits import MAX_FILE_CELLS
from undercroft.model.parts import Point
from undercroft.render.collage import Collage, Piece

_MIRRORED, _UPENDED, _TRANSPOSED = 2**31, 2**30, 2**29
_FLIPS: Final = _MIRRORED | _UPENDED | _TRANSPOSED


def draw(data: bytes, path: Path, size: tuple[int, int], origin: Point) -> Collage:
    """So many cells of the map, from the cell `origin`."""
    document = map_of(data)
    layers = [layer for layer in flattened(document.layers) if layer.visible]
    if sum(part.width * part.height for layer in layers for part in layer.chunks or [layer]) > MAX_FILE_CELLS:
        raise UndercroftError(f"Its layers have over {MAX_FILE_CELLS:,} cells.")
    painter = _Painter(document, path, size, origin)
    for layer in layers:
        painter.paint(layer)
    return painter.collage


class _Painter:
    def __init__(self, document: Map, path: Path, size: tuple[int, int], origin: Point) -> None:
        self.document, self.tilesets = document, Tilesets(document.tilesets, path)
        self.templates = Templates(self.tilesets)
        self.cell = document.tilewidth, document.tileheight
        self.corner = complex(origin[0] * self.cell[0], origin[1] * self.cell[1])
        self.collage = Collage(path, size, self.cell, document.backgroundcolor or "")

    def paint(self, layer: MapLayer) -> None:
        shift = complex(layer.offsetx, layer.offsety) - self.corner
        if layer.type == "tilelayer":
            self._paint_tiles(layer, shift)
        elif layer.type == "imagelayer" and layer.image:
            piece = Piece(layer.image, opacity=layer.opacity, tint=layer.tintcolor)
            self.collage.put(piece, shift.real, shift.imag, *self.collage.source(layer.image).size)
        for thing in sorted(layer.objects, key=lambda thing: thing.y):
            self._paint_object(self.templates.filled_in(thing), thing.gid & _FLIPS, layer, shift)

    def _paint_tiles(self, layer: MapLayer, shift: complex) -> None:
        looks: dict[int, tuple[Piece, float, float, float, float]] = {}
        for column, row, flagged in cells_of(self.document, layer):
            if flagged not in looks:
                piece, width, height = self._piece(flagged & GID_BITS, flagged, layer)
                tileset = self.tilesets.tileset(flagged & GID_BITS)
                if tileset.tilerendersize == "grid":
                    width, height = self.cell
                # A tile of any size stands on the bottom left corner of its cell.
                dy = tileset.tileoffset.y + self.cell[1] - height
                looks[flagged] = piece, shift.real + tileset.tileoffset.x, shift.imag + dy, width, height
            piece, x, y, *size = looks[flagged]
            self.collage.put(piece, x + column * self.cell[0], y + row * self.cell[1], *size)

    def _paint_object(self, thing: MapObject, flips: int, layer: MapLayer, shift: complex) -> None:
        if not thing.gid or thing.visible is False:
            return
        tileset = self.tilesets.tileset(thing.gid)
        piece, *natural = self._piece(thing.gid, flips, layer)
        width, height = thing.width or natural[0], thing.height or natural[1]
        across, down = anchor_of(tileset.objectalignment)
        arm = complex(
            (0.5 - across) * width + tileset.tileoffset.x, (0.5 - down) * height + tileset.tileoffset.y
        )
        turn = thing.rotation or 0
        centre = complex(thing.x, thing.y) + shift + arm * cmath.rect(1, math.radians(turn))
        self.collage.put(piece, centre.real - width / 2, centre.imag - height / 2, width, height, turn)

    def _piece(self, gid: int, flips: int, layer: MapLayer) -> tuple[Piece, int, int]:
        """The tile, and its size as it is shown."""
        tileset, tile = self.tilesets.tileset(gid), self.tilesets.tiles.get(gid)
        image = tile.image if tile and tile.image else tileset.image
        if not image:
            raise UndercroftError(f"The tile {gid}, of the tileset {quote(tileset.name)}, has no image.")
        file = posixpath.join(posixpath.dirname(tileset.source.replace("\\", "/")), image)
        whole = self.collage.source(file, tileset.transparentcolor)
        if tile and tile.image:
            box = tile.x, tile.y, tile.width or whole.width, tile.height or whole.height
        else:
            across, down = tileset.tilewidth + tileset.spacing, tileset.tileheight + tileset.spacing
            columns = max(1, (whole.width - tileset.margin + tileset.spacing) // max(1, across))
            row, column = divmod(gid - tileset.firstgid, columns)
            left, top = tileset.margin + column * across, tileset.margin + row * down
            box = left, top, tileset.tilewidth, tileset.tileheight
        x, y, width, height = map(int, box)
        piece = Piece(
            file,
            (x, y, width, height),
            transposed=bool(flips & _TRANSPOSED),
            mirrored=bool(flips & _MIRRORED),
            upended=bool(flips & _UPENDED),
            opacity=layer.opacity,
            tint=layer.tintcolor,
            clear=tileset.transparentcolor,
        )
        return (piece, height, width) if piece.transposed else (piece, width, height)
