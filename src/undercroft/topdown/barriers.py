"""The map of what keeps a walker from each cell. The walk and its proof both read it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from undercroft.model.errors import unknown
from undercroft.model.level import Level
from undercroft.model.tiles import TILE_IDS, Tile, TileSet
from undercroft.topdown.mechanics import Barrier, Mechanics


def barrier_of(tile: Tile, mechanics: Mechanics) -> int:
    if tile.name in mechanics.tile_barriers:
        return mechanics.tile_barriers[tile.name]
    if "passable" in tile.flags:
        return Barrier.NONE
    if "pit" in tile.flags and "solid" not in tile.flags:
        return Barrier.CHASM
    return next(
        (barrier for flag, barrier in mechanics.flag_barriers.items() if flag in tile.flags), Barrier.WALL
    )


@lru_cache(maxsize=8)
def _tile_barriers(tiles: TileSet, mechanics: Mechanics, diggable: tuple[str, ...]) -> bytes:
    table = bytearray(TILE_IDS)
    for tile in tiles.by_id.values():
        table[tile.id] = barrier_of(tile, mechanics)
    for name in diggable:
        table[tiles.id(name)] = Barrier.ROCK
    return bytes(table)


def barrier_map(level: Level, mechanics: Mechanics, locks: Iterable[int]) -> bytearray:
    """The barrier of each cell of a floor as it was generated."""
    width, height = level.width, level.height
    barriers = bytearray(
        level.cells.translate(_tile_barriers(level.tileset, mechanics, level.rules.diggable))
    )
    _bar_guarded_rooms(level, barriers, {remedy.name: hazard for hazard, remedy in mechanics.hazards.items()})
    for entity in level.entities:
        index = entity.y * width + entity.x
        if entity.kind == mechanics.gate_mark and barriers[index] == mechanics.main_lock:
            barriers[index] = Barrier.GATE
    for index in locks:
        barriers[index] = Barrier.LOCK
    if not level.rules.goal:
        barriers[:width] = barriers[-width:] = bytes(width)
        barriers[::width] = barriers[width - 1 :: width] = bytes(height)
    return barriers


def _bar_guarded_rooms(level: Level, barriers: bytearray, hazards: dict[str, int]) -> None:
    """Where rooms overlap, the first counts. A bit for each cell that is settled keeps many of them cheap."""
    width, ground = level.width, bytes((Barrier.NONE, Barrier.TRAP))
    unsettled = [(1 << width) - 1] * level.height
    for room in level.rooms:
        if (hazard := level.rules.guarded_rooms.get(room.kind)) is None:
            continue
        if hazard not in hazards:
            raise unknown("hazard in the rule guarded_rooms", hazard, hazards)
        left, right = max(room.x + 1, 0), min(room.x + room.width - 1, width)
        span = (1 << right) - (1 << left) if left < right else 0
        guarded = bytes.maketrans(ground, bytes([hazards[hazard]]) * len(ground))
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


def table_without(*barriers: int) -> bytes:
    """One in which all others are."""
    return table_of(barriers).translate(bytes.maketrans(b"\0\1", b"\1\0"))
