"""The named shapes of a Tiled map."""

import cmath
import math
import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Final, NamedTuple

from msgspec.structs import replace

from undercroft.formats.faults import within
from undercroft.formats.mapped.source import (
    Name,
    Outline,
    Piece,
    Rank,
    SourceMap,
    named,
    property_names,
    rectangle,
    traits_of,
)
from undercroft.formats.tiled.parsing import GID_BITS, Tilesets, anchor_of, cells_of, flattened, map_of
from undercroft.formats.tiled.shapes import Described, Map, MapLayer, MapObject, TilesetTile
from undercroft.formats.tiled.templates import Templates
from undercroft.model import limits
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.parts import Point
from undercroft.model.validation import check_size

#: A gid's bits for a flip from left to right, from top to bottom, and about the diagonal, which comes first.
_MIRRORED, _UPENDED, _TRANSPOSED = 2**31, 2**30, 2**29
_ELLIPSE_SIDES: Final = 32
#: The name of any tile that has a collision shape.
SHAPED: Final = Name("tile", "shaped", False)

#: From a point in pixels, as a complex number, to another.
_Transform = Callable[[complex], complex]


class _Inherited(NamedTuple):
    """What a layer's contents take from it and from its groups."""

    ranks: tuple[Rank, ...] = ()
    traits: tuple[str, ...] = ()


def read(data: bytes, path: Path) -> list[SourceMap]:
    document = map_of(data)
    return [_Reader(document, Tilesets(document.tilesets, path)).source()]


class _Reader:
    def __init__(self, document: Map, tilesets: Tilesets) -> None:
        self.document, self.tilesets, self.templates = document, tilesets, Templates(tilesets)
        self.layers = list(flattened(document.layers))
        self.paths = {each.id for layer in self.layers for each in layer.objects if each.polyline}
        self.points = 0

    def source(self) -> SourceMap:
        parts = (part for layer in self.layers for part in layer.chunks or [layer])
        if sum(part.width * part.height for part in parts) > limits.MAX_FILE_CELLS:
            raise UndercroftError(f"The layers have over {limits.MAX_FILE_CELLS:,} cells. Remove some.")
        pieces: list[Piece] = []
        for piece in self._pieces(self.document.layers, _Inherited()):
            pieces.append(piece)
            self.points += sum(map(len, piece.ranks)) + sum(len(each.points) for each in piece.shapes)
            if len(pieces) > limits.MAX_ENTITIES or self.points > limits.MAX_NODES:
                raise UndercroftError("The map has too many objects, names and corners. Split it.")
        source = SourceMap(
            width=self.document.width,
            height=self.document.height,
            pieces=pieces,
            cell=(self.document.tilewidth, self.document.tileheight),
            layers=named("layer", *(layer.name for layer in self.layers)),
        )
        return _bounded(source) if self.document.infinite else source

    def _pieces(self, layers: list[MapLayer], outer: _Inherited) -> Iterator[Piece]:
        for layer in layers:
            with within(f"the layer {quote(layer.name)}"):
                fields = Described(properties=layer.properties).fields()
                handle = Name("layer", layer.name, bool(layer.name))
                own = ((handle,), (*property_names(fields), *named("class", layer.class_)))
                scrolls = ("parallax",) * ((layer.parallaxx, layer.parallaxy) != (1, 1))
                inherited = _Inherited((*own, *outer.ranks), (*traits_of(fields), *scrolls, *outer.traits))
                if layer.type == "tilelayer":
                    yield from self._tiles(layer, handle, inherited)
                yield from (self._object(each, layer, handle, inherited) for each in layer.objects)
            yield from self._pieces(layer.layers, inherited)

    def _tiles(self, layer: MapLayer, handle: Name, inherited: _Inherited) -> Iterator[Piece]:
        places = defaultdict[int, list[Point]](list)
        for x, y, flagged in cells_of(self.document, layer):
            places[flagged].append((x, y))
        for flagged, at in places.items():
            gid = flagged & GID_BITS
            tile, tileset = self._tile(gid), self.tilesets.tileset(gid)
            width, height = self._size(gid)
            if tileset.tilerendersize == "grid":
                width, height = self.document.tilewidth, self.document.tileheight
            # A tile of another size than the cell stands on the cell's bottom left corner.
            top = layer.offsety + self.document.tileheight - (width if flagged & _TRANSPOSED else height)
            corner = complex(layer.offsetx, top)
            frame, shapes = self._placed(gid, flagged, complex(width, height), corner.__add__)
            fields = tile.fields()
            yield Piece(
                ranks=(*self._ranks(gid, fields, tile.type or tile.class_), *inherited.ranks),
                handle=handle,
                at=at,
                frame=frame,
                shapes=shapes,
                traits=(*traits_of(fields), *inherited.traits),
            )

    def _object(self, given: MapObject, layer: MapLayer, handle: Name, inherited: _Inherited) -> Piece:
        thing = self.templates.filled_in(given)
        origin, turn = complex(thing.x + layer.offsetx, thing.y + layer.offsety), _turn(thing)
        tile = self._tile(thing.gid) if thing.gid else TilesetTile(id=0)
        if thing.gid:
            tileset, (width, height) = self.tilesets.tileset(thing.gid), self._size(thing.gid)
            size = complex(thing.width or width, thing.height or height)
            across, down = anchor_of(tileset.objectalignment)
            corner = -complex(size.real * across, size.imag * down)
            flagged = given.gid or self.templates.flips(given)
            frame, shapes = self._placed(thing.gid, flagged, size, lambda at: origin + turn * (corner + at))
        else:
            frame, shapes = self._outline(thing, lambda at: origin + turn * at), ()
        fields = tile.fields() | thing.fields()
        kind = thing.type or thing.class_ or tile.type or tile.class_
        template = posixpath.splitext(_file_name(thing.template))[0]
        follows = any(each.type == "object" and fields[each.name] in self.paths for each in thing.properties)
        return Piece(
            ranks=(
                (Name("object", str(thing.id), False), *named("name", thing.name)),
                *self._ranks(thing.gid, fields, kind, template),
                # Text is a remark on its layer, and not one of the things that the layer is for.
                *(inherited.ranks if thing.text is None else ()),
            ),
            handle=handle,
            at=[(0, 0)],
            frame=frame,
            shapes=shapes,
            is_object=True,
            is_optional=thing.text is not None,
            traits=(*traits_of(fields), *("path",) * follows, *inherited.traits),
        )

    def _ranks(self, gid: int, fields: dict[str, Any], kind: str, template: str = "") -> tuple[Rank, ...]:
        # Before Tiled had classes, people gave a property this name.
        described = (
            property_names(fields),
            (*named("class", kind, fields.get("type")), *named("template", template)),
        )
        if not gid:
            return described
        tile, tileset = self._tile(gid), self.tilesets.tileset(gid)
        number = str(gid - tileset.firstgid)
        exact = Name("id", f"{tileset.name}:{number}"), Name("gid", str(gid), False)
        return (
            (*exact, *named("image", _file_name(tile.image))),
            (Name("tile", number),),
            *described,
            (SHAPED,) * bool(_collision_shapes(tile)),
            (Name("tileset", tileset.name, False),),
        )

    def _tile(self, gid: int) -> TilesetTile:
        return self.tilesets.tiles.get(gid) or TilesetTile(id=0)

    def _size(self, gid: int) -> tuple[float, float]:
        size = self.tilesets.size(gid)
        return size if min(size) >= 1 else (self.document.tilewidth, self.document.tileheight)

    def _placed(
        self, gid: int, flips: int, room: complex, place: _Transform
    ) -> tuple[Outline, tuple[Outline, ...]]:
        """A tile's frame and collision shapes, when it is flipped, fitted to its room and put in place."""
        (width, height), tileset = self._size(gid), self.tilesets.tileset(gid)
        across, down = room.real / width, room.imag / height
        if tileset.fillmode == "preserve-aspect-fit":
            across = down = min(across, down)
        size = complex(width * across, height * down)
        if flips & _TRANSPOSED:
            size, room = complex(size.imag, size.real), complex(room.imag, room.real)
        corner = (room - size) / 2 + complex(tileset.tileoffset.x * across, tileset.tileoffset.y * down)

        def moved(at: complex) -> complex:
            x, y = at.real / width, at.imag / height
            if flips & _TRANSPOSED:
                x, y = y, x
            x, y = 1 - x if flips & _MIRRORED else x, 1 - y if flips & _UPENDED else y
            return place(corner + complex(x * size.real, y * size.imag))

        def shape(thing: MapObject) -> Outline:
            return self._outline(thing, lambda at: moved(complex(thing.x, thing.y) + _turn(thing) * at))

        frame = self._in_cells(rectangle(0, 0, size.real, size.imag), lambda at: place(corner + at))
        return frame, tuple(map(shape, _collision_shapes(self._tile(gid))))

    def _outline(self, thing: MapObject, transform: _Transform) -> Outline:
        points = _rounded(thing) if thing.ellipse or thing.capsule else thing.outline()
        is_line = bool(thing.polyline) and thing.polyline[0] != thing.polyline[-1]
        return self._in_cells(Outline(tuple(points), not is_line), transform)

    def _in_cells(self, outline: Outline, transform: _Transform) -> Outline:
        width, height = self.document.tilewidth, self.document.tileheight
        moved = (transform(complex(x, y)) for x, y in outline.points)
        points = tuple((round(at.real / width, 6), round(at.imag / height, 6)) for at in moved)
        return Outline(points, outline.is_filled)


def _file_name(path: str) -> str:
    return posixpath.basename(path.replace("\\", "/"))


def _turn(thing: MapObject) -> complex:
    return cmath.rect(1, math.radians(thing.rotation or 0))


def _collision_shapes(tile: TilesetTile) -> list[MapObject]:
    """A point marks a place, such as where a torch hangs, and collides with nothing."""
    drawn = tile.objectgroup.objects if tile.objectgroup else []
    return [each for each in drawn if each.width or each.height or each.polygon or each.polyline]


def _rounded(thing: MapObject) -> list[tuple[float, float]]:
    across, down = thing.width / 2, thing.height / 2
    wide, tall = (min(across, down),) * 2 if thing.capsule else (across, down)
    turns = (cmath.rect(1, math.tau * (side + 0.5) / _ELLIPSE_SIDES) for side in range(_ELLIPSE_SIDES))
    return [
        (
            across + math.copysign(across - wide, turn.real) + wide * turn.real,
            down + math.copysign(down - tall, turn.imag) + tall * turn.imag,
        )
        for turn in turns
    ]


def _bounded(source: SourceMap) -> SourceMap:
    """An infinite map is as large as what it holds, and starts at Tiled's (0, 0) if it can."""
    spans: tuple[list[int], list[int]] = [], []
    for piece in source.pieces:
        for axis, (span, places) in enumerate(zip(spans, zip(*piece.at, strict=True), strict=True)):
            low, high = piece.reach[axis::2]
            if not piece.is_object:
                # Art that is nudged off the grid adds no row or column.
                low, high = round(low), max(round(high), round(low) + 1)
            if not piece.is_optional and "parallax" not in piece.traits:
                first = min(places) + math.floor(low)
                span += [first, max(max(places) + math.ceil(high), first + 1)]
    if not spans[0]:
        raise UndercroftError("The map is empty. Paint something on it.")
    left, top = (min(span) if min(span) < 0 or max(span) > limits.MAX_SIDE else 0 for span in spans)
    width, height = max(spans[0]) - left, max(spans[1]) - top
    check_size(width, height)
    return replace(
        source,
        width=width,
        height=height,
        origin=(left, top),
        corner=(min(spans[0]) - left, min(spans[1]) - top),
        pieces=[replace(each, at=[(x - left, y - top) for x, y in each.at]) for each in source.pieces],
    )
