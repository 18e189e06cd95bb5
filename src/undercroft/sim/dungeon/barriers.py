"""What keeps a walker from a cell, and what gets him past it. The walk and its proof both read this."""

from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from typing import Final

from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level
from undercroft.model.tiles import TILE_IDS, Tile, TileSet


class Barrier(IntEnum):
    WALL = 0
    NONE = 1
    TRAP = 2
    HIDDEN_DOOR = 3
    #: It would open when the boss died. The walk has no combat, so it opens at a touch.
    GATE = 4
    ROCK = 5
    IRON_LOCK = 6
    CRYSTAL_LOCK = 7
    WOOD = 8
    FIRE = 9
    CHASM = 10
    PIRANHAS = 11
    SENTRY = 12
    GAS = 13


#: Those that take nothing but turns to pass.
FREE: Final = (Barrier.NONE, Barrier.TRAP, Barrier.HIDDEN_DOOR, Barrier.GATE, Barrier.ROCK)

KEYS: Final = FrozenDict({Barrier.IRON_LOCK: "iron_key", Barrier.CRYSTAL_LOCK: "crystal_key"})
CHEST_KEYS: Final = FrozenDict({"locked_chest": "golden_key", "crystal_chest": "crystal_key"})

#: In the order in which a walker beside several hazards uses them.
POTIONS: Final = FrozenDict(
    {
        Barrier.PIRANHAS: "potion_invisibility",
        Barrier.SENTRY: "potion_haste",
        Barrier.GAS: "potion_purity",
        Barrier.FIRE: "potion_frost",
        Barrier.WOOD: "potion_liquid_flame",
        Barrier.CHASM: "potion_levitation",
        Barrier.TRAP: "potion_levitation",
    }
)

#: Rooms whose whole inside is barred until their potion is used.
GUARDED_ROOMS: Final = FrozenDict(
    {"pool": Barrier.PIRANHAS, "sentry": Barrier.SENTRY, "toxic_gas": Barrier.GAS}
)

_BY_NAME: Final = FrozenDict(
    {
        "trap": Barrier.TRAP,
        "hidden_trap": Barrier.TRAP,
        "hidden_door": Barrier.HIDDEN_DOOR,
        "gate": Barrier.GATE,
        "locked_exit": Barrier.GATE,
        "locked_door": Barrier.IRON_LOCK,
        "crystal_door": Barrier.CRYSTAL_LOCK,
        "magical_fire": Barrier.FIRE,
    }
)
_DIGGABLE: Final = ("wall", "decorated_wall", "crystal", "boulder", "barricade")


def _barrier_of(tile: Tile, in_mine: bool) -> Barrier:
    if in_mine and tile.name in _DIGGABLE:
        return Barrier.ROCK
    if tile.name in _BY_NAME:
        return _BY_NAME[tile.name]
    if "passable" in tile.flags:
        return Barrier.NONE
    if "pit" in tile.flags and "solid" not in tile.flags:
        return Barrier.CHASM
    return Barrier.WOOD if "flammable" in tile.flags else Barrier.WALL


@lru_cache(maxsize=8)
def _tile_barriers(tiles: TileSet, in_mine: bool) -> bytes:
    table = bytearray(TILE_IDS)
    for tile in tiles.by_id.values():
        table[tile.id] = _barrier_of(tile, in_mine)
    return bytes(table)


def barrier_map(level: Level) -> bytearray:
    """The `Barrier` of each cell of a floor as it was generated."""
    width, height = level.width, level.height
    barriers = bytearray(level.cells.translate(_tile_barriers(level.tileset, level.branch == 1)))
    for room in level.rooms:
        if room.kind in GUARDED_ROOMS:
            for y in range(room.y + 1, min(room.y + room.height - 1, height)):
                for x in range(room.x + 1, min(room.x + room.width - 1, width)):
                    if barriers[y * width + x] in (Barrier.NONE, Barrier.TRAP):
                        barriers[y * width + x] = GUARDED_ROOMS[room.kind]
    for entity in level.entities:
        index = entity.y * width + entity.x
        if entity.kind == "boss_gate" and barriers[index] == Barrier.IRON_LOCK:
            barriers[index] = Barrier.GATE
    barriers[:width] = barriers[-width:] = bytes(width)
    barriers[::width] = barriers[width - 1 :: width] = bytes(height)
    return barriers


def table_of(barriers: Iterable[int]) -> bytes:
    """A table for a flood over a barrier map, in which these barriers are open."""
    table = bytearray(TILE_IDS)
    for barrier in barriers:
        table[barrier] = 1
    return bytes(table)
