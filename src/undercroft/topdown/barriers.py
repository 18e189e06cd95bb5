"""What keeps a walker from a cell, and what gets him past it. The walk and its proof both read this."""

from collections.abc import Iterable, Iterator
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

#: What a gate leaves behind, if not a door.
OPENED: Final = FrozenDict({"gate": "floor", "locked_exit": "unlocked_exit"})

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


def barrier_of(tile: Tile, in_mine: bool) -> Barrier:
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
        table[tile.id] = barrier_of(tile, in_mine)
    return bytes(table)


def barrier_map(level: Level) -> bytearray:
    """The `Barrier` of each cell of a floor as it was generated."""
    width, height = level.width, level.height
    barriers = bytearray(level.cells.translate(_tile_barriers(level.tileset, level.branch == 1)))
    _guard_rooms(level, barriers)
    for entity in level.entities:
        index = entity.y * width + entity.x
        if entity.kind == "boss_gate" and barriers[index] == Barrier.IRON_LOCK:
            barriers[index] = Barrier.GATE
    barriers[:width] = barriers[-width:] = bytes(width)
    barriers[::width] = barriers[width - 1 :: width] = bytes(height)
    return barriers


def _guard_rooms(level: Level, barriers: bytearray) -> None:
    """Where rooms overlap, the first counts. A bit for each cell that is settled keeps many of them cheap."""
    width, ground = level.width, bytes((Barrier.NONE, Barrier.TRAP))
    unsettled = [(1 << width) - 1] * level.height
    for room in level.rooms:
        if room.kind not in GUARDED_ROOMS:
            continue
        left, right = max(room.x + 1, 0), min(room.x + room.width - 1, width)
        span = (1 << right) - (1 << left) if left < right else 0
        guarded = bytes.maketrans(ground, bytes([GUARDED_ROOMS[room.kind]]) * len(ground))
        for y in range(max(room.y + 1, 0), min(room.y + room.height - 1, level.height)):
            if unsettled[y] & span:
                unsettled[y] &= ~span
                row = slice(y * width + left, y * width + right)
                barriers[row] = barriers[row].translate(guarded)


def find_all(cells: bytearray, value: int) -> Iterator[int]:
    index = -1
    while (index := cells.find(value, index + 1)) >= 0:
        yield index


def table_of(barriers: Iterable[int]) -> bytes:
    """A table for a flood over a barrier map, in which these barriers are open."""
    table = bytearray(TILE_IDS)
    for barrier in barriers:
        table[barrier] = 1
    return bytes(table)
