"""Which items of a floor lie in crystal chests or behind crystal doors, of which its keys open only some."""

from collections import deque
from typing import Final

from undercroft.batch.analysis import LockedItems
from undercroft.model.level import Level
from undercroft.topdown.barriers import KEYS, Barrier, find_all, table_of
from undercroft.topdown.path_search import SOUGHT, PathSearch
from undercroft.topdown.site import Site
from undercroft.topdown.walker import amount, chest_key

_KEY: Final = KEYS[Barrier.CRYSTAL_LOCK]
_OPEN: Final = table_of({*Barrier} - {Barrier.WALL, Barrier.CRYSTAL_LOCK})


def crystal_locks(level: Level) -> LockedItems:
    """A lock is known by its cell. The pit room is entered from above, and its key lets the player out."""
    site = Site(level)
    doors = _doors_before(site) if Barrier.CRYSTAL_LOCK in site.barriers else {}
    pits = [room for room in level.rooms if room.kind == "pit"]
    keys, before = 0, {}
    for index, entity in enumerate(level.entities):
        if entity.category != "item" or any(pit.contains(entity.x, entity.y) for pit in pits):
            continue
        cell = site.index((entity.x, entity.y))
        locks = doors.get(cell, frozenset())
        if locks := (locks | {cell} if chest_key(site.heaps[cell]) == _KEY else locks):
            before[index] = locks
        if entity.kind == _KEY:
            keys += amount(entity, "quantity", 1)
    return LockedItems(keys, before)


def _doors_before(site: Site) -> dict[int, frozenset[int]]:
    """For each heap, the crystal doors on a way to it that passes the fewest."""
    marks = bytearray(len(site.cells))
    for cell in (*site.heaps, *find_all(site.barriers, Barrier.CRYSTAL_LOCK)):
        marks[cell] = SOUGHT
    search, before = PathSearch(site.barriers, site.width), {}
    waiting = deque([(site.index(site.level.entrance), frozenset[int]())])
    while waiting:
        start, doors = waiting.popleft()
        for cell in search.extend(start, _OPEN, marks):
            if search.reaches(cell):
                before[cell] = doors
            elif site.barriers[cell] == Barrier.CRYSTAL_LOCK:
                before[cell] = doors | {cell}
                waiting.append((cell, before[cell]))
    return before
