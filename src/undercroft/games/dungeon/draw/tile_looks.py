"""What each kind of tile shows, and how its neighbours see it."""

from collections.abc import Mapping
from typing import Final

from msgspec import Struct

from undercroft.model.level import Level
from undercroft.model.tiles import TILE_IDS, Tile

REGIONS: Final = ("sewers", "prison", "caves", "city", "halls", "mine")

#: A pack's tile that acts as no built-in one looks like the first of these whose flag it has.
BY_FLAG: Final = {"pit": "chasm", "liquid": "water"}


class TileLook(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    #: The sprite of its face, if it is wall-like. If not, it has ground.
    wall: str = ""
    #: Whether it shows that face even with more wall to its south.
    faces_out: bool = False
    #: "either" is paving if there is paving beside it, and floor if not.
    ground: str = "floor"
    #: What stands on the ground.
    fixture: str = ""
    #: Whether the fixture turns side-on when there is wall to its north.
    door: bool = False
    #: Whether water beside it has a bank.
    shore: bool = False
    #: The cliff that a chasm to its south shows.
    lip: str = ""
    #: What gives it away when secrets are revealed.
    mark: str = ""


WALL: Final = TileLook(wall="wall", lip="wall")
CHASM: Final = TileLook(ground="chasm")
UNKNOWN: Final = TileLook(fixture="unknown", shore=True, lip="floor")


def region_of(level: Level) -> str:
    if level.branch == 1:
        return "mine"
    wanted = level.properties.get("look"), level.area, REGIONS[0]
    return next(str(region) for region in wanted if region in REGIONS)


def terrain_of(level: Level, known: Mapping[str, TileLook]) -> list[TileLook]:
    """By the tile's id, for every id that there could be."""
    table = [UNKNOWN] * TILE_IDS
    for tile in level.tileset.by_id.values():
        table[tile.id] = known.get(tile.name) or _pack_terrain(tile, level, known)
    return table


def _pack_terrain(tile: Tile, level: Level, known: Mapping[str, TileLook]) -> TileLook:
    definition = level.definitions.get(tile.name)
    if definition and definition.behaviour in known:
        return known[definition.behaviour]
    if "solid" in tile.flags and "opaque" in tile.flags:
        return WALL
    return next((known[name] for flag, name in BY_FLAG.items() if flag in tile.flags), UNKNOWN)
