"""A level as a Tiled map, with its tileset images."""

import os
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Final

from PIL import Image

from undercroft.formats.json_layout import laid_out
from undercroft.formats.maps import artwork
from undercroft.formats.maps.artwork import ArtLayer, Atlas, stretched
from undercroft.formats.maps.drawing import TERRAIN, Group, Marker, fields_of, markers_of
from undercroft.formats.maps.fields import Json, to_fields, type_word
from undercroft.formats.tiled.parsing import anchor_of
from undercroft.formats.tiled.xml_form import to_xml
from undercroft.formats.user_tileset import drawing
from undercroft.formats.user_tileset.reading import UserTileset
from undercroft.model.errors import UndercroftError, quote, unescaped
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Point, Properties
from undercroft.model.style import Style, Styles
from undercroft.render.picture import BACKGROUND

#: The terrain lies over the art, hidden. A designer who shows it sees both.
TERRAIN_OPACITY: Final = 0.75


def write_tmx(
    levels: Sequence[Level], path: Path, styles: Styles, art: UserTileset | None = None
) -> dict[Path, bytes]:
    tree, images = _document(levels[0], styles[levels[0].style], path, art)
    return {path: to_xml(tree)} | images


def write_tmj(
    levels: Sequence[Level], path: Path, styles: Styles, art: UserTileset | None = None
) -> dict[Path, bytes]:
    tree, images = _document(levels[0], styles[levels[0].style], path, art)
    return {path: laid_out(tree, {"tilesets", "tiles", "layers", "objects"})} | images


class _Sheet(Atlas):
    """One tileset: its image, and what it says of its tiles. A tile's gid is its number plus `first`."""

    def __init__(self, name: str, first: int, width: int = TILE, height: int = TILE) -> None:
        super().__init__(width, height)
        self.name, self.first = name, first
        self.described: dict[int, Json] = {}

    def add_entity(self, kind: str, image: Image.Image) -> int:
        number = self.add(image, f"entity {kind}")
        self.described[number] = {"type": kind, "properties": _properties({"entity": True})}
        return self.first + number

    def tileset(self, image: Path, cell: Point) -> Json:
        (width, height), whole = stretched((self.width, self.height), cell), stretched(self.size, cell)
        return {
            "firstgid": self.first,
            "name": self.name,
            "tilewidth": width,
            "tileheight": height,
            "margin": 0,
            "spacing": 0,
            "tilecount": self.rows * self.columns,
            "columns": self.columns,
            "image": _reference(image.name),
            "imagewidth": whole[0],
            "imageheight": whole[1],
            "tiles": [{"id": number} | fields for number, fields in sorted(self.described.items())],
        }


class _MapTiles:
    """The tiles of one map. Sprites larger than a cell follow the rest, on a sheet of their own.

    A user's tileset comes last, so that he can add to it and no gid changes.
    """

    def __init__(self, level: Level, style: Style, art: UserTileset | None) -> None:
        self.user, self.cell = art, art.sheet.cell if art else (TILE, TILE)
        self.small = small = _Sheet("tiles", 1)
        self.terrain = self._add_terrain(level, style)
        small.end_row()
        for kind, icon in artwork.icons(level, style).items():
            small.add_entity(kind, icon)
        self.clear = small.add(Image.new("RGBA", (TILE, TILE)), "marker") + 1
        sprites = artwork.sprites(level, style)
        pairs = [(entity.kind, image) for entity, image in zip(level.entities, sprites, strict=True)]
        gids = [small.add_entity(kind, image) if image.size == (TILE, TILE) else 0 for kind, image in pairs]
        small.end_row()
        self.art = drawing.layers_of(level, art) if art else artwork.art_layers(level, style, small)
        if art is None:
            self._describe_art(level)
        small.end_row()
        largest = (max((image.size[axis] for image in sprites), default=TILE) for axis in (0, 1))
        self.large = _Sheet("sprites", len(small.images) + 1, *largest)
        self.sprites = [gid or self.large.add_entity(*pair) for gid, pair in zip(gids, pairs, strict=True)]

        #: The gid of the art layers' tile 0.
        self.first_art = 1
        if art:
            self.first_art = self.large.first + self.large.rows * self.large.columns
            self._use(art, level)

    def box_of(self, gid: int) -> tuple[int, int, float, float]:
        """The size of an object that shows this tile, and how far across and down it its anchor lies."""
        if self.user and gid >= self.first_art:
            sheet = self.user.sheet
            return *sheet.picture(gid - self.first_art).size, *anchor_of(sheet.tileset.objectalignment)
        holder = self.small if gid < self.large.first else self.large
        return *stretched((holder.width, holder.height), self.cell), 0, 1

    def _use(self, art: UserTileset, level: Level) -> None:
        for index, entity in enumerate(level.entities):
            if (tile := drawing.tile_of(entity, level, art)) is not None:
                self.sprites[index] = self.first_art + tile
            elif art.tiles_of(entity, level) is not None:
                self.sprites[index] = self.clear
        # The reader tells the user's tileset from ours by its name.
        for sheet in (self.small, self.large):
            sheet.name += "_key" * (sheet.name == art.sheet.tileset.name)

    def _add_terrain(self, level: Level, style: Style) -> dict[int, int]:
        gids = {}
        for name, swatch in artwork.swatches(level, style).items():
            tile, number = level.tileset.by_name[name], self.small.add(swatch, f"tile {name}")
            flags = to_fields({flag: flag in tile.flags for flag in level.tileset.flags})
            self.small.described[number] = {"type": name, "properties": _properties({"name": name} | flags)}
            gids[tile.id] = number + 1
        return gids

    def _describe_art(self, level: Level) -> None:
        """A display tile that only ever shows one kind of terrain can be painted as that terrain."""
        under: dict[int, set[int]] = {}
        for layer in self.art:
            for index, number in layer.tiles.items():
                under.setdefault(number, set()).add(level.cells[index])
        for number, ids in under.items():
            if len(ids) == 1:
                shown = level.tileset.by_id[min(ids)].name
                self.small.described[number] = {"properties": _properties({"shows": shown})}


def _document(
    level: Level, style: Style, path: Path, art: UserTileset | None
) -> tuple[Json, dict[Path, bytes]]:
    """The map in the shape of a TMJ file, and the images to write beside it."""
    tiles = _MapTiles(level, style, art)
    sheets = {
        artwork.image_beside(path, each.name): each for each in (tiles.small, tiles.large) if each.images
    }
    tilesets = [sheet.tileset(image, tiles.cell) for image, sheet in sheets.items()]
    if art:
        tilesets.append({"firstgid": tiles.first_art, "source": _relative(art.sheet.path, path)})
    art_name = art.sheet.tileset.name if art else None
    fields = fields_of(level, style, artwork.checksum_of(tiles.art), with_kinds=True, art_tileset=art_name)
    ids = count(1)
    layers = list(_layers(level, tiles, ids))
    tree = {
        "type": "map",
        "version": "1.8",
        "tiledversion": "1.8.2",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "width": level.width,
        "height": level.height,
        "tilewidth": tiles.cell[0],
        "tileheight": tiles.cell[1],
        "infinite": False,
        "backgroundcolor": BACKGROUND,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": next(ids),
        "properties": _properties(fields),
        "tilesets": tilesets,
        "layers": [{"id": number} | layer for number, layer in enumerate(layers, 1)],
    }
    return tree, {image: sheet.png(tiles.cell) for image, sheet in sheets.items()}


def _relative(tileset: Path, path: Path) -> str:
    """From the map's folder. Windows has no such path to another drive."""
    target = Path(os.path.realpath(tileset.parent), tileset.name)
    try:
        name = Path(os.path.relpath(target, os.path.realpath(path.parent))).as_posix()
    except ValueError:
        return target.as_posix()
    if not unescaped(name).isprintable():
        raise UndercroftError(f"A map cannot spell the tileset's path, {quote(name)}. Rename it.")
    return _reference(name)


def _reference(name: str) -> str:
    """Without the dot, Tiled takes a name with a colon for a URL."""
    return unescaped(f"./{name}" if ":" in name else name)


def _layers(level: Level, tiles: _MapTiles, ids: Iterator[int]) -> Iterator[Json]:
    def art(layer: ArtLayer) -> Json:
        first = tiles.first_art
        gids = [layer.tiles.get(index, -first) + first for index in range(len(level.cells))]
        offset = dict(zip(("offsetx", "offsety"), layer.offset, strict=True)) if any(layer.offset) else {}
        return _tile_layer(layer.name, level, gids) | {"locked": True} | offset

    def objects(group: Group, gids: list[int]) -> Json:
        made = [
            _object(next(ids), marker, gid, tiles)
            for marker, gid in zip(markers_of(level, group), gids, strict=True)
        ]
        return _layer("objectgroup", group) | {"draworder": "topdown", "objects": made}

    yield from (art(layer) for layer in tiles.art if not layer.in_front)
    yield objects("entities", tiles.sprites)
    yield from (art(layer) for layer in tiles.art if layer.in_front)
    terrain = _tile_layer(TERRAIN, level, [tiles.terrain[number] for number in level.cells])
    yield terrain | {"visible": False, "opacity": TERRAIN_OPACITY}
    yield objects("doors", [tiles.clear] * (1 if level.exit is None else 2))
    yield objects("rooms", [0] * len(level.rooms)) | {"visible": False}


def _layer(kind: str, name: str) -> Json:
    return {"type": kind, "name": name, "x": 0, "y": 0, "opacity": 1, "visible": True}


def _tile_layer(name: str, level: Level, gids: list[int]) -> Json:
    return _layer("tilelayer", name) | {"width": level.width, "height": level.height, "data": gids}


def _object(number: int, marker: Marker, gid: int, tiles: _MapTiles) -> Json:
    across, down = tiles.cell
    width, height, left, top = (
        tiles.box_of(gid) if gid else (marker.width * across, marker.height * down, 0, 0)
    )
    return {
        "id": number,
        # Tiled shows a name as a label, which hundreds of entities can do without.
        "name": "" if marker.group == "entities" else marker.kind,
        "type": marker.kind,
        **({"gid": gid} if gid else {}),
        "x": marker.x * across + int(width * left),
        "y": marker.y * down + int(height * top),
        "width": width,
        "height": height,
        "rotation": 0,
        "visible": True,
        "properties": _properties(marker.fields),
    }


def _properties(fields: Properties) -> list[Json]:
    return [{"name": name, "type": type_word(value), "value": value} for name, value in fields.items()]
