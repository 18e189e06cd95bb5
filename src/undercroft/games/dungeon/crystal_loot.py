"""Which items of a floor lie in crystal chests or behind crystal doors, of which its keys open only some."""

from collections import deque
from typing import Final

from undercroft.batch.analysis import LockedItems
from undercroft.games.dungeon.mechanics import MECHANICS
from undercroft.model.level import Level
from undercroft.topdown.barriers import find_all, table_without
from undercroft.topdown.floor_state import FloorState, amount
from undercroft.topdown.mechanics import Barrier
from undercroft.topdown.path_search import SOUGHT, PathSearch

CRYSTAL_LOCK: Final = MECHANICS.tile_barriers["crystal_door"]
_KEY: Final = MECHANICS.locks[CRYSTAL_LOCK].item
_OPEN: Final = table_without(Barrier.WALL, CRYSTAL_LOCK)


def crystal_locks(level: Level) -> LockedItems:
    """A lock is known by its cell. The pit room is entered from above, and its key lets the player out."""
    state = FloorState(level, MECHANICS)
    doors = _doors_before(state) if CRYSTAL_LOCK in state.barriers else {}
    pits = [room for room in level.rooms if room.kind in level.rules.falls.values()]
    keys, before = 0, {}
    for index, entity in enumerate(level.entities):
        if entity.category != "item" or any(pit.contains(entity.x, entity.y) for pit in pits):
            continue
        cell = state.index((entity.x, entity.y))
        locks = doors.get(cell, frozenset())
        if locks := (locks | {cell} if state.chest_key(cell) == _KEY else locks):
            before[index] = locks
        if entity.kind == _KEY:
            keys += amount(entity, "quantity", 1)
    return LockedItems(keys, before)


def _doors_before(state: FloorState) -> dict[int, frozenset[int]]:
    """For each heap, the crystal doors on a way to it that passes the fewest."""
    marks = bytearray(len(state.cells))
    for cell in (*state.heaps, *find_all(state.barriers, CRYSTAL_LOCK)):
        marks[cell] = SOUGHT
    search, before = PathSearch(state.barriers, state.width, state.entries), {}
    waiting = deque([(state.index(state.level.entrance), frozenset[int]())])
    while waiting:
        start, doors = waiting.popleft()
        for cell in search.extend(start, _OPEN, marks):
            if search.reaches(cell):
                before[cell] = doors
            elif state.barriers[cell] == CRYSTAL_LOCK:
                before[cell] = doors | {cell}
                waiting.append((cell, before[cell]))
    return before
