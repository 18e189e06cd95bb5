cimport cython

from undercroft.core.grid cimport Rect
from undercroft.core.rng cimport Rng
from undercroft.topdown.rooms.room cimport Room

cdef tuple STEPS
cdef int FAR

cdef int _sign(int number) noexcept
cdef bint _overlap(Rect one, Rect other) noexcept


cdef class Placer:
    cdef readonly Rng rng
    cdef readonly list placed
    cdef readonly Room misfit
    cdef list outlines
    cdef Rect space

    cpdef start(self, Room room)
    @cython.locals(dx=int, dy=int)
    cpdef bint place(self, Room room, Room beside, int heading) except -1
    @cython.locals(dx=int)
    cpdef bint place_towards(self, Room room, Room beside, Room goal) except -1
    @cython.locals(span_x=int, span_y=int, middle_x=int, middle_y=int, upright=bint, x=int, y=int, space=Rect,
                   width=int, height=int, left=int, top=int)
    cdef bint place_along(self, Room room, Room beside, int dx, int dy) except -1
    @cython.locals(step=int, shift=int, other=Rect)
    cdef bint _slide(self, Room room, Room beside, bint sideways) except -1
    cpdef bint link(self, Room one, Room other) except -1
    cdef _add(self, Room room)
    @cython.locals(room=Room, other=Room)
    cdef _take_back(self, int count)
    @cython.locals(room=Rect)
    cdef bint _is_inside_a_room(self, int x, int y) except -1
    @cython.locals(space=Rect, nearest=Rect, least=int, room=Rect, dx=int, dy=int, in_the_way=list)
    cdef Rect _free_space(self, int x, int y, int least_side, int reach)
    @cython.locals(width=int, height=int, lost_x=int, lost_y=int)
    cdef _cut(self, Rect space, Rect room, int x, int y)
    @cython.locals(room=Room, left=int, top=int, right=int, bottom=int)
    cpdef tuple settle(self, int margin)
