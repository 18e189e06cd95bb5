cimport cython

from undercroft.topdown.floor cimport Floor
from undercroft.topdown.rooms.room cimport Room

cdef int NO_GRASS, NO_TRAPS, NO_WATER, TAKEN


cdef class Painter:
    @cython.locals(room=Room, one=Room, other=Room)
    cpdef paint_rooms(self, Floor floor)
    @cython.locals(mask=bytearray, plain=int, water=int, index=int)
    cpdef paint_water(self, Floor floor)
    @cython.locals(mask=bytearray, width=int, plain=int, low=int, high=int, index=int, around=int, row=int,
                   middle=int, tall=bint)
    cpdef paint_grass(self, Floor floor)
    @cython.locals(plain=int, width=int, index=int, hidden=int, number=int)
    cpdef paint_traps(self, Floor floor)


@cython.locals(passable=bytes, tiles=bytearray, choice=int, index=int, across=bint, _=int)
cdef int _trap_site(Floor floor, list cells, bint needs_room) except -1
cdef _prepare(Floor floor, Room room)
cdef _paint_room(Floor floor, Room room)
cdef _put_stairs(Floor floor, Room room)
