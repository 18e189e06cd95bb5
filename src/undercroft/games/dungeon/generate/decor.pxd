cimport cython

from undercroft.core.rng cimport Rng
from undercroft.games.dungeon.generate.dungeon_floor cimport DungeonFloor
from undercroft.topdown.rooms.room cimport Room

cdef int TAKEN


@cython.final
cdef class Decor:
    cdef DungeonFloor floor
    cdef Rng rng
    cdef bytearray cells
    cdef int width, first, end, plain, marked, wall, adorned, water

    cdef int _is_wall(self, int index) except -1
    @cython.locals(across=int)
    cdef int _walls_beside(self, int index) except -1
    @cython.locals(index=int, faces_it=bint)
    cdef _fittings(self, int over, int one_in)
    @cython.locals(index=int, walls=int)
    cpdef moss(self)
    @cython.locals(index=int, across=int, corners=int)
    cpdef stains(self)
    @cython.locals(chasm=int, room=Room, one_in=int, x=int, y=int, index=int, hangs_free=bint)
    cpdef hanging_cages(self)
    @cython.locals(index=int)
    cpdef pebbles(self)
    @cython.locals(index=int, exposed=bint)
    cpdef gold_veins(self)
    @cython.locals(room=Room, area=int, x=int, y=int, index=int, free=bint)
    cpdef rounded_corners(self)
    @cython.locals(outer_x=int, outer_y=int, inwards=int, walled=bint)
    cdef bint _is_corner(self, Room room, int x, int y) except -1
    @cython.locals(index=int)
    cpdef inlays(self)
    @cython.locals(index=int, one_in=int, exposed=bint)
    cpdef vents(self)
    @cython.locals(passable=bytes, index=int, around=int, row=int, column=int)
    cpdef bones(self)
    @cython.locals(index=int, alone=bint)
    cpdef carvings(self)
