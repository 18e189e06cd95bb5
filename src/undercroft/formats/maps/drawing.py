"""A level as an editor holds it: a grid of named tiles, markers on it, and fields."""

import zlib
from collections.abc import Iterator, Mapping
from typing import Any, Final, Literal, NamedTuple

import msgspec
from msgspec import Struct

from undercroft.formats.faults import warn
from undercroft.formats.legend import NamedTile
from undercroft.formats.maps.fields import as_json, to_fields
from undercroft.formats.maps.fixtures import DoorNote, TrapNote, doors_of, traps_of
from undercroft.model.errors import counted, quote
from undercroft.model.level import Level
from undercroft.model.parts import Definition, Message, Scalar
from undercroft.model.rules import Rules
from undercroft.model.style import Style
from undercroft.model.tiles import Tile
from undercroft.model.versions import DEFAULT_GENERATOR, LEVEL_FORMAT

Group = Literal["entities", "doors", "rooms"]

#: Each is also the name of a layer in an export.
GROUPS: Final[tuple[Group, ...]] = ("rooms", "doors", "entities")
TERRAIN: Final = "terrain"
#: Display layers' names start with this, and the fields for a level's own properties with the next.
ART_PREFIX: Final = "art_"
PROPERTY_PREFIX: Final = "level_"
NOTES: Final = "undercroft"


class Marker(Struct, frozen=True):
    """An entity, the entrance or exit, or a room. Its place and size are in tiles."""

    group: Group
    kind: str
    x: int
    y: int
    fields: dict[str, Any] = {}
    width: int = 1
    height: int = 1
    visible: bool = True
    #: In Tiled: the kind whose tile it shows, and the object's id.
    pictured: str = ""
    number: int = 0


class MarkerLayer(Struct, frozen=True):
    name: str
    visible: bool
    markers: list[Marker]


class Overlap(NamedTuple):
    """One tile over another. Whether that could mislead depends on the style."""

    layer: str
    top: str
    under: str
    #: Whether the top one's layer is the hidden terrain, and whether its words say that it is empty.
    is_hidden: bool
    is_open: bool


class Drawing(Struct, frozen=True, kw_only=True):
    """What a reader finds in an editor's file. Nothing in it is checked yet, but the size."""

    width: int
    height: int
    #: Keys of `tiles`, row after row; 0 where nothing is painted.
    grid: list[int]
    #: One with no name is bare ground, left where an entity was painted over the terrain.
    tiles: dict[int, NamedTile]
    layers: list[MarkerLayer]
    fields: dict[str, Any]
    #: See `art_checksum`.
    art: int
    #: How many tiles of the display layers were read, because they are terrain or entities.
    read_from_art: int = 0
    #: The keys of `tiles` that are somewhere flipped from left to right, and those whose top is turned away.
    mirrored: frozenset[int] = frozenset()
    upended: frozenset[int] = frozenset()
    overlaps: Mapping[Overlap, int] = {}


class Notes(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What has no place in an editor, and how things stood on export. It is stored in one field, as JSON."""

    version: int
    generator: int = DEFAULT_GENERATOR
    options: dict[str, Any] = {}
    #: Pairs of the rooms' `number` fields.
    links: tuple[tuple[int, int], ...] = ()
    messages: tuple[Message, ...] = ()
    pack_tiles: tuple[Tile, ...] = ()
    definitions: dict[str, Definition] = {}
    rules: Rules | None = None
    #: Each kind and category that the built-in table does not pair.
    categories: tuple[tuple[str, str], ...] = ()
    #: In Tiled, the entities' kinds in the order of their objects' ids, from 1.
    kinds: tuple[str, ...] = ()
    doors: dict[str, DoorNote] = {}
    traps: tuple[TrapNote, ...] = ()
    size: tuple[int, int] = (0, 0)
    #: Checksums, to tell whether the terrain or the display layers have been painted on.
    terrain: int | None = None
    art: int | None = None
    #: The name of a user's tileset that only shows the level. Nothing that it says of its tiles is read.
    art_tileset: str | None = None


def art_checksum(tile: int) -> int:
    """One display tile's share of the sum for all of them."""
    return (tile + 1) ** 2


def is_art(layer: str) -> bool:
    return layer.lower().startswith(ART_PREFIX)


def cell_offset(pixels: tuple[float, float], cell: tuple[int, int]) -> tuple[int, int]:
    """A layer's offset, to the nearest cell."""
    return round(pixels[0] / cell[0]), round(pixels[1] / cell[1])


def warn_of_uneven_offset(layer: str, pixels: tuple[float, float], cell: tuple[int, int]) -> None:
    if pixels[0] % cell[0] or pixels[1] % cell[1]:
        warn(f"The layer {quote(layer)} is offset by part of a cell, so its tiles are taken to the nearest.")


def warn_of_lost_tiles(count: int) -> None:
    if count:
        warn(f"Left out what lies outside the map: {counted(count, 'tile')}.")


def markers_of(level: Level, group: Group) -> Iterator[Marker]:
    if group == "entities":
        for it in level.entities:
            yield Marker(group, it.kind, it.x, it.y, {"category": it.category} | to_fields(it.properties))
    elif group == "doors":
        yield from (Marker(group, name, door.x, door.y) for name, door in doors_of(level).items())
    else:
        for number, room in enumerate(level.rooms):
            fields = to_fields(
                {"number": number, "role": room.role, **({"name": room.name} if room.name else {})}
            )
            yield Marker(group, room.kind, room.x, room.y, fields, room.width, room.height)


def fields_of(
    level: Level, style: Style, art: int, *, with_kinds: bool = False, art_tileset: str | None = None
) -> dict[str, Scalar]:
    pairs = {(entity.kind, entity.category) for entity in level.entities}
    notes = Notes(
        version=LEVEL_FORMAT,
        generator=level.generator,
        options=dict(level.options),
        links=level.links,
        messages=level.messages,
        pack_tiles=level.pack_tiles,
        definitions=dict(level.definitions),
        rules=level.rules,
        categories=tuple(sorted(pairs - {(kind.name, kind.category) for kind in style.kinds.values()})),
        kinds=tuple(entity.kind for entity in level.entities) if with_kinds else (),
        doors=doors_of(level),
        traps=traps_of(level, style),
        size=(level.width, level.height),
        terrain=zlib.crc32(level.cells),
        art=art,
        art_tileset=art_tileset,
    )
    facts: dict[str, Scalar] = {
        "style": level.style,
        "seed": level.seed or "",
        "depth": level.depth,
        "branch": level.branch,
        "area": level.area,
    }
    facts |= {PROPERTY_PREFIX + name: value for name, value in level.properties.items()}
    encoded = [as_json(NOTES, msgspec.to_builtins(notes))]
    if any("," in name or name != name.strip() for name in level.features):
        encoded.append(as_json("features", level.features))
    else:
        facts["features"] = ",".join(level.features)
    return to_fields(facts) | dict(encoded)
