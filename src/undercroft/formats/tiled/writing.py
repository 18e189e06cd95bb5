"""A level as a Tiled map, with its tileset images."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any, Final

from PIL import Image

from undercroft.formats.maps import artwork
from undercroft.formats.maps.artwork import ArtLayer, Atlas
from undercroft.formats.maps.drawing import TERRAIN, Group, Marker, fields_of, markers_of
from undercroft.formats.maps.fields import to_fields
from undercroft.model.errors import unescaped
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Properties
from undercroft.model.style import Style
from undercroft.render.picture import BACKGROUND

Json = dict[str, Any]

PROPERTY_TYPES: Final = {bool: "bool", int: "int", float: "float", str: "string"}
#: The terrain lies over the art, hidden. A designer who shows it sees both.
TERRAIN_OPACITY: Final = 0.75


class _Tilesets:
    """The tiles of one map. A tile's gid is its number plus 1; sprites larger than a cell follow the rest."""

    def __init__(self, level: Level, style: Style) -> None:
        self.small = Atlas()
        self.described: dict[int, Json] = {}
        self.terrain = self._add_terrain(level, style)
        self.small.end_row()
        for kind, icon in artwork.icons(level, style).items():
            self._add_sprite(kind, icon)
        self.clear = self.small.add(Image.new("RGBA", (TILE, TILE)), "marker") + 1
        sprites = artwork.sprites(level, style)
        pairs = list(zip(level.entities, sprites, strict=True))
        gids = [self._add_sprite(e.kind, image) if image.size == (TILE, TILE) else 0 for e, image in pairs]
        self.small.end_row()
        self.art = artwork.art_layers(level, style, self.small)
        self._describe_art(level)
        self.small.end_row()
        self.large = Atlas(*(max((image.size[axis] for image in sprites), default=TILE) for axis in (0, 1)))
        self.first_large = len(self.small.images) + 1
        self.described_large: dict[int, Json] = {}
        self.sprites = [
            gid or self._add_large(entity.kind, image)
            for gid, (entity, image) in zip(gids, pairs, strict=True)
        ]

    def size_of(self, gid: int) -> tuple[int, int]:
        return (TILE, TILE) if gid < self.first_large else (self.large.width, self.large.height)

    def _add_terrain(self, level: Level, style: Style) -> dict[int, int]:
        gids = {}
        for name, swatch in artwork.swatches(level, style).items():
            tile, number = level.tileset.by_name[name], self.small.add(swatch, f"tile {name}")
            flags = to_fields({flag: flag in tile.flags for flag in level.tileset.flags})
            self.described[number] = {"type": name, "properties": _properties({"name": name} | flags)}
            gids[tile.id] = number + 1
        return gids

    def _add_sprite(self, kind: str, image: Image.Image) -> int:
        number = self.small.add(image, f"entity {kind}")
        self.described[number] = _entity_tile(kind)
        return number + 1

    def _add_large(self, kind: str, image: Image.Image) -> int:
        number = self.large.add(image, f"entity {kind}")
        self.described_large[number] = _entity_tile(kind)
        return self.first_large + number

    def _describe_art(self, level: Level) -> None:
        """A display tile that only ever shows one kind of terrain can be painted as that terrain."""
        under: dict[int, set[int]] = {}
        for layer in self.art:
            for index, number in layer.tiles.items():
                under.setdefault(number, set()).add(level.cells[index])
        for number, ids in under.items():
            if len(ids) == 1:
                self.described[number] = {
                    "properties": _properties({"shows": level.tileset.by_id[min(ids)].name})
                }


def document(level: Level, style: Style, path: Path) -> tuple[Json, dict[Path, bytes]]:
    """The map in the shape of a TMJ file, and the images to write beside it."""
    tiles = _Tilesets(level, style)
    image, large_image = artwork.image_beside(path), artwork.image_beside(path, "sprites")
    tilesets = [_tileset("tiles", tiles.small, 1, image) | _tiles(tiles.described)]
    images = {image: tiles.small.png()}
    if tiles.large.images:
        tilesets.append(
            _tileset("sprites", tiles.large, tiles.first_large, large_image) | _tiles(tiles.described_large)
        )
        images[large_image] = tiles.large.png()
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
        "tilesets": tilesets,
        "layers": [{"id": number} | layer for number, layer in enumerate(layers, 1)],
    }
    return tree, images


def _entity_tile(kind: str) -> Json:
    return {"type": kind, "properties": _properties({"entity": True})}


def _tiles(described: dict[int, Json]) -> Json:
    return {"tiles": [{"id": number} | fields for number, fields in sorted(described.items())]}


def _layers(level: Level, tiles: _Tilesets, ids: Iterator[int]) -> Iterator[Json]:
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


def _object(number: int, marker: Marker, gid: int, tiles: _Tilesets) -> Json:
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


def _tileset(name: str, atlas: Atlas, first: int, image: Path) -> Json:
    return {
        "firstgid": first,
        "name": name,
        "tilewidth": atlas.width,
        "tileheight": atlas.height,
        "margin": 0,
        "spacing": 0,
        "tilecount": atlas.rows * atlas.columns,
        "columns": atlas.columns,
        # Without the dot, Tiled takes a name with a colon for a URL.
        "image": unescaped(f"./{image.name}" if ":" in image.name else image.name),
        "imagewidth": atlas.size[0],
        "imageheight": atlas.size[1],
    }


def _properties(fields: Properties) -> list[Json]:
    return [
        {
            "name": name,
            "type": next(word for kind, word in PROPERTY_TYPES.items() if isinstance(value, kind)),
            "value": value,
        }
        for name, value in fields.items()
    ]
