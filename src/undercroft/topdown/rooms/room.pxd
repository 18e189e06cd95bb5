cimport cython

from undercroft.core.grid cimport Rect
from undercroft.core.rng cimport Rng

cdef int LINKS_PER_WALL


cdef class Room(Rect):
    cdef readonly object spec
    cdef readonly int size, most_links
    cdef public int shortest, longest, number
    cdef readonly str stairway, shuns
    cdef readonly bint is_standard, is_corridor, is_secret
    cdef bint minds_doors
    cdef readonly list linked, doors
    cdef public tuple centrepiece
    cdef public bint fixed_doors

    cpdef bint allows_door(self, int x, int y) except -1
    cpdef str door_to(self, Room other)
    @cython.locals(width=int, height=int)
    cpdef bint resize(self, Rng rng, int widest, int tallest) except -1
    cdef void move(self, int dx, int dy) noexcept
    @cython.locals(across=int, down=int)
    cdef int wall_towards(self, Room other) except -2
    @cython.locals(shared=Rect)
    cpdef Rect shared_wall(self, Room other)
    @cython.locals(shared=Rect, step=int)
    cdef tuple door_cell(self, Room other, Rng rng)
    @cython.locals(shared=Rect, x=int, y=int)
    cdef bint can_link(self, Room other) except -1
    @cython.locals(wall=int, on_that_wall=int, room=Room)
    cdef bint _welcomes(self, Room other) except -1
    @cython.locals(x=int)
    cpdef tuple inside(self, Doorway door)
    cpdef int wall_of(self, Doorway door) except -1


@cython.locals(one=Room, other=Room, number=int, earlier=int)
cpdef list neighbours(list rooms)


@cython.final
cdef class Doorway:
    cdef readonly int x, y, first, second
    cdef readonly tuple cell
    cdef public str kind
