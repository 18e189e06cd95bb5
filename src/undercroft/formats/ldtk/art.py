"""A level of an LDtk project as LDtk shows its tiles, and those of its entities."""

from pathlib import Path

from msgspec import Struct, field

from undercroft.formats.decoding import json_of, shaped, text_of
from undercroft.formats.files import read_beside
from undercroft.formats.ldtk.shapes import Number, Share
from undercroft.model.errors import UndercroftError
from undercroft.model.limits import MAX_FILE_BYTES
from undercroft.render.collage import Collage, Piece


class _Tile(Struct):
    px: tuple[Number, Number]
    src: tuple[Number, Number]
    flips: int = field(name="f", default=0)
    opacity: Share = field(name="a", default=1)


class _Icon(Struct, rename="camel"):
    tileset_uid: int
    x: Number
    y: Number
    w: Number
    h: Number


class _Entity(Struct, kw_only=True):
    px: tuple[Number, Number]
    pivot: tuple[Share, Share] = field(name="__pivot", default=(0, 0))
    icon: _Icon | None = field(name="__tile", default=None)
    width: Number
    height: Number


class _Layer(Struct, kw_only=True):
    visible: bool = True
    opacity: Share = field(name="__opacity", default=1)
    tileset: int | None = field(name="__tilesetDefUid", default=None)
    x: Number = field(name="__pxTotalOffsetX", default=0)
    y: Number = field(name="__pxTotalOffsetY", default=0)
    tiles: list[_Tile] = field(name="gridTiles", default=[])
    auto_tiles: list[_Tile] = field(name="autoLayerTiles", default=[])
    entities: list[_Entity] = field(name="entityInstances", default=[])


class _Level(Struct, kw_only=True):
    identifier: str
    width: Number = field(name="pxWid")
    background: str = field(name="__bgColor", default="")
    layers: list[_Layer] | None = field(name="layerInstances", default=None)
    external: str | None = field(name="externalRelPath", default=None)


class _Tileset(Struct, rename="camel"):
    uid: int
    tile_grid_size: Number
    rel_path: str | None = None


class _Definitions(Struct):
    tilesets: list[_Tileset] = []


class _World(Struct):
    levels: list[_Level] = []


class _Project(Struct):
    defs: _Definitions
    levels: list[_Level] = []
    worlds: list[_World] = []


def draw(data: bytes, path: Path, size: tuple[int, int], name: str) -> Collage:
    """The level with this name, which is so many cells across and down."""
    project = shaped(json_of(text_of(data)), _Project)
    levels = [*project.levels, *(level for world in project.worlds for level in world.levels)]
    named = [level for level in levels if level.identifier == name or len(levels) == 1]
    if len(named) != 1:
        raise UndercroftError("The project has no one level of that name.")
    level = named[0]
    if level.layers is None and level.external:
        level = shaped(json_of(text_of(read_beside(path, level.external, MAX_FILE_BYTES))), _Level)
    side = max(1, -(-level.width // size[0]))
    collage = Collage(path, size, (side, side), level.background)
    # LDtk's built-in icons have no file.
    sheets = {
        each.uid: (each.rel_path, each.tile_grid_size) for each in project.defs.tilesets if each.rel_path
    }
    for layer in reversed(level.layers or []):
        if layer.visible:
            _paint(collage, layer, sheets)
    return collage


def _paint(collage: Collage, layer: _Layer, sheets: dict[int, tuple[str, int]]) -> None:
    if layer.tileset in sheets:
        file, side = sheets[layer.tileset]
        for tile in (*layer.auto_tiles, *layer.tiles):
            piece = Piece(
                file,
                (*tile.src, side, side),
                mirrored=bool(tile.flips & 1),
                upended=bool(tile.flips & 2),
                opacity=layer.opacity * tile.opacity,
            )
            collage.put(piece, layer.x + tile.px[0], layer.y + tile.px[1], side, side)
    for entity in layer.entities:
        if (icon := entity.icon) and icon.tileset_uid in sheets:
            piece = Piece(sheets[icon.tileset_uid][0], (icon.x, icon.y, icon.w, icon.h))
            x, y = (
                entity.px[0] - entity.pivot[0] * entity.width,
                entity.px[1] - entity.pivot[1] * entity.height,
            )
            collage.put(piece, layer.x + x, layer.y + y, entity.width, entity.height)
