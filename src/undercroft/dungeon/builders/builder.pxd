cimport cython

from undercroft.core.grid cimport Rect
from undercroft.core.rng cimport Rng
from undercroft.dungeon.rooms.room cimport Room

cdef tuple STEPS
cdef int FAR, CORRIDOR_TRIES, ROOM_TRIES, SHOP_TRIES, HEADING_TRIES, FAILED_BRANCHES, EXTRA_LINK_PERCENT


cdef class Builder:
    cdef readonly list rooms, placed
    cdef public list path
    cdef list deck
    cdef readonly Rng rng
    cdef object make_corridor
    cdef readonly Room entrance, exit, misfit
    cdef Rect space

    cpdef bint arrange(self) except -1
    @cython.locals(room=Room)
    cpdef bint build(self) except -1
    @cython.locals(room=Room, left=int, top=int, right=int, bottom=int)
    cpdef tuple settle(self, int margin)
    @cython.locals(room=Room, wanted=int)
    cdef _choose_path(self)
    cpdef Room corridor(self)
    @cython.locals(_=int)
    cpdef list with_corridors(self, list rooms)
    cdef int _draw(self, cards) except -1
    cpdef start(self, Room room)
    @cython.locals(dx=int, dy=int)
    cpdef bint place(self, Room room, Room beside, int heading) except -1
    @cython.locals(dx=int)
    cpdef bint place_towards(self, Room room, Room beside, Room goal) except -1
    @cython.locals(span_x=int, span_y=int, middle_x=int, middle_y=int, upright=bint, x=int, y=int, space=Rect,
                   width=int, height=int, left=int, top=int)
    cdef bint place_along(self, Room room, Room beside, int dx, int dy) except -1
    @cython.locals(step=int, shift=int, across=int, other=Room)
    cdef bint _slide(self, Room room, Room beside, bint sideways) except -1
    cpdef bint link(self, Room one, Room other) except -1
    cdef _add(self, Room room)
    @cython.locals(room=Room, other=Room)
    cdef _take_back(self, int count)
    @cython.locals(space=Rect, nearest=Room, least=int, room=Room, dx=int, dy=int, in_the_way=list,
                   overlapping=list)
    cdef Rect _free_space(self, int x, int y, int least_side, int reach)
    @cython.locals(width=int, height=int, lost_x=int, lost_y=int)
    cdef _cut(self, Rect space, Room room, int x, int y)
    @cython.locals(room=Room, _=int)
    cdef bint _place_shop(self) except -1
    @cython.locals(room=Room, added=Room, failures_left=int, before=int)
    cdef bint _branch_out(self, list spine) except -1
    @cython.locals(_=int, corridor=Room)
    cdef bint _branch(self, Room room, Room anchor) except -1
    cdef bint _hang(self, Room room, Room anchor, int tries) except -1
    cpdef int branch_heading(self, Room anchor) except? -1
    @cython.locals(best=int, wanted=int, heading=int, _=int)
    cpdef int heading_near(self, int dx, int dy) except -1
    @cython.locals(one=Room, other=Room)
    cdef _add_extra_links(self)


@cython.locals(low=int, high=int, middle=int, step_x=int, step_y=int)
cdef int _heading_of(int dx, int dy) except -1
