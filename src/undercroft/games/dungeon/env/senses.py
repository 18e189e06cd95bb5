"""A symbolic observation of a dungeon floor: the cells round the walker, as far as he knows them."""

from numpy import ndarray

from undercroft.envs.layout import BYTE, ENTITY, IN_VIEW, REMEMBERED, Symbols
from undercroft.games.dungeon.env.layout import REACH, SIDE
from undercroft.games.dungeon.tiles import DUNGEON_TILES
from undercroft.topdown.floor_state import FloorState
from undercroft.topdown.mechanics import Barrier

CELLS = SIDE * SIDE
SHAPE = SIDE, SIDE
HIDDEN_DOOR, WALL = DUNGEON_TILES.id("hidden_door"), DUNGEON_TILES.id("wall")
HIDDEN_TRAP, FLOOR = DUNGEON_TILES.id("hidden_trap"), DUNGEON_TILES.id("floor")
IMPASSABLE, OPEN, TRAPPED = int(Barrier.WALL), int(Barrier.NONE), int(Barrier.TRAP)


def look(
    state: FloorState, x: int, y: int, visible: bytes, remembered: bytes, who: bytes, what: bytes
) -> Symbols:
    """`who` and `what` are the whole floor's actors and objects, two bytes to a cell."""
    cells, obstacles, width = state.cells, state.barriers, state.width
    sight, tiles, barriers = bytearray(CELLS), bytearray(CELLS), bytearray(CELLS)
    actors, objects = bytearray(2 * CELLS), bytearray(2 * CELLS)
    for row in range(max(y - REACH, 0), min(y + REACH + 1, len(cells) // width)):
        for column in range(max(x - REACH, 0), min(x + REACH + 1, width)):
            at = row * width + column
            if not remembered[at]:
                continue
            cell = (row - y + REACH) * SIDE + column - x + REACH
            tile, barrier = cells[at], obstacles[at]
            if tile == HIDDEN_DOOR:
                tile, barrier = WALL, IMPASSABLE
            elif tile == HIDDEN_TRAP:
                tile, barrier = FLOOR, OPEN if barrier == TRAPPED else barrier
            tiles[cell] = tile
            barriers[cell] = barrier
            objects[2 * cell] = what[2 * at]
            objects[2 * cell + 1] = what[2 * at + 1]
            sight[cell] = IN_VIEW if visible[at] else REMEMBERED
            if visible[at]:
                actors[2 * cell] = who[2 * at]
                actors[2 * cell + 1] = who[2 * at + 1]
    return {
        "actors": ndarray(SHAPE, ENTITY, actors),
        "barriers": ndarray(SHAPE, BYTE, barriers),
        "objects": ndarray(SHAPE, ENTITY, objects),
        "sight": ndarray(SHAPE, BYTE, sight),
        "tiles": ndarray(SHAPE, BYTE, tiles),
    }
