cimport cython

from undercroft.core.paths cimport Flood
from undercroft.games.dungeon.generate.dungeon_floor cimport DungeonFloor
from undercroft.games.dungeon.generate.loot cimport LootItem
from undercroft.topdown.rooms.room cimport Room

cdef int BURNS_ITEMS, TAKEN, TRIES


@cython.final
cdef class Scatterer:
    cdef DungeonFloor floor
    cdef list rooms
    cdef Flood reach

    cpdef scatter(self, item, str heap=*)
    @cython.locals(floor=DungeonFloor)
    cpdef scatter_drops(self)
    cdef bint _is_worth_locking(self, LootItem item) except -1
    @cython.locals(floor=DungeonFloor, room=Room, x=int, y=int, index=int, _=int)
    cdef tuple _find_cell(self)
