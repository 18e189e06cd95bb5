cimport cython

from undercroft.core.paths cimport Flood
from undercroft.topdown.floor cimport Floor
from undercroft.games.dungeon.generate.loot cimport Item
from undercroft.topdown.rooms.room cimport Room

cdef int BURNS_ITEMS, TAKEN, TRIES


@cython.final
cdef class Scatterer:
    cdef Floor floor
    cdef list rooms
    cdef Flood reach

    cpdef scatter(self, item, str heap=*)
    @cython.locals(floor=Floor)
    cpdef scatter_drops(self)
    cdef bint _is_worth_locking(self, Item item) except -1
    @cython.locals(floor=Floor, room=Room, x=int, y=int, index=int, _=int)
    cdef tuple _find_cell(self)
