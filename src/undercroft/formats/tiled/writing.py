"""A level as a Tiled map, with its tileset images."""

from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Final

from PIL import Image

from undercroft.formats.json_layout import laid_out
from undercroft.formats.maps import artwork
from undercroft.formats.maps.artwork import ArtLayer, Atlas
from undercroft.formats.maps.drawing import TERRAIN, Group, Marker, fields_of, markers_of
from undercroft.formats.maps.fields import Json, to_fields, type_word
from undercroft.formats.tiled.xml_form import to_xml
from undercroft.model.errors import unescaped
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Properties
from undercroft.model.style import Style, Styles
from undercroft.render.picture import BACKGROUND

#: The terrain lies over the art, hidden. A designer who shows it sees both.
TERRAIN_OPACITY: Final = 0.75


def write_tmx(levels: Sequence[Level], path: Path, styles: Styles) -> dict[Path, bytes]:
    tree, images = _document(levels[0], styles[levels[0].style], path)
    return {path: to_xml(tree)} | images


def write_tmj(levels: Sequence[Level], path: Path, styles: Styles) -> dict[Path, bytes]:
    tree, images = _document(levels[0], styles[levels[0].style], path)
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

    def tileset(self, image: Path) -> Json:
        return {
            "firstgid": self.first,
            "name": self.name,
            "tilewidth": self.width,
            "tileheight": self.height,
            "margin": 0,
            "spacing": 0,
            "tilecount": self.rows * self.columns,
            "columns": self.columns,
            # Without the dot, Tiled takes a name with a colon for a URL.
            "image": unescaped(f"./{image.name}" if ":" in image.name else image.name),
            "imagewidth": self.size[0],
            "imageheight": self.size[1],
            "tiles": [{"id": number} | fields for number, fields in sorted(self.described.items())],
        }


class _MapTiles:
    """The tiles of one map. Sprites larger than a cell follow the rest, on a sheet of their own."""

    def __init__(self, level: Level, style: Style) -> None:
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
        self.art = artwork.art_layers(level, style, small)
        self._describe_art(level)
        small.end_row()
        largest = (max((image.size[axis] for image in sprites), default=TILE) for axis in (0, 1))
        self.large = _Sheet("sprites", len(small.images) + 1, *largest)
        self.sprites = [gid or self.large.add_entity(*pair) for gid, pair in zip(gids, pairs, strict=True)]

    def size_of(self, gid: int) -> tuple[int, int]:
        return (TILE, TILE) if gid < self.large.first else (self.large.width, self.large.height)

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


def _document(level: Level, style: Style, path: Path) -> tuple[Json, dict[Path, bytes]]:
    """The map in the shape of a TMJ file, and the images to write beside it."""
    tiles = _MapTiles(level, style)
    sheets = {
        artwork.image_beside(path, each.name): each for each in (tiles.small, tiles.large) if each.images
    }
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
        "tilewidth": TILE,
        "tileheight": TILE,
        "infinite": False,
        "backgroundcolor": BACKGROUND,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": next(ids),
        "properties": _properties(fields_of(level, style, artwork.checksum_of(tiles.art), with_kinds=True)),
        "tilesets": [sheet.tileset(image) for image, sheet in sheets.items()],
        "layers": [{"id": number} | layer for number, layer in enumerate(layers, 1)],
    }
    return tree, {image: sheet.png() for image, sheet in sheets.items()}


def _layers(level: Level, tiles: _MapTiles, ids: Iterator[int]) -> Iterator[Json]:
    def art(layer: ArtLayer) -> Json:
        gids = [layer.tiles.get(index, -1) + 1 for index in range(len(level.cells))]
        return _tile_layer(layer.name, level, gids) | {"locked": True}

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
    width, height = tiles.size_of(gid) if gid else (marker.width * TILE, marker.height * TILE)
    return {
        "id": number,
        # Tiled shows a name as a label, which hundreds of entities can do without.
        "name": "" if marker.group == "entities" else marker.kind,
        "type": marker.kind,
        **({"gid": gid} if gid else {}),
        "x": marker.x * TILE,
        # An object that shows a tile is placed by its bottom left corner.
        "y": marker.y * TILE + (height if gid else 0),
        "width": width,
        "height": height,
        "rotation": 0,
        "visible": True,
        "properties": _properties(marker.fields),
    }


def _properties(fields: Properties) -> list[Json]:
    return [{"name": name, "type": type_word(value), "value": value} for name, value in fields.items()]
