cimport cython

from undercroft.topdown.builders.placer cimport Placer
from undercroft.topdown.rooms.room cimport Room

cdef tuple STEPS
cdef int CORRIDOR_TRIES, ROOM_TRIES, BESIDE_ENTRANCE_TRIES, HEADING_TRIES, FAILED_BRANCHES, EXTRA_LINK_PERCENT


cdef class Builder(Placer):
    cdef readonly list rooms
    cdef public list path
    cdef list deck
    cdef object make_corridor
    cdef readonly Room entrance, exit
    cdef public Room beside_entrance

    cpdef bint arrange(self) except -1
    @cython.locals(room=Room)
    cpdef bint build(self) except -1
    @cython.locals(room=Room, wanted=int)
    cdef _choose_path(self)
    cpdef Room corridor(self)
    @cython.locals(_=int)
    cpdef list with_corridors(self, list rooms)
    cdef int _draw(self, cards) except -1
    @cython.locals(room=Room, _=int)
    cdef bint _place_beside_entrance(self) except -1
    @cython.locals(room=Room, added=Room, failures_left=int, before=int)
    cdef bint _branch_out(self, list spine) except -1
    @cython.locals(_=int, corridor=Room)
    cdef bint _branch(self, Room room, Room anchor) except -1
    @cython.locals(wanted=int)
    cdef bint _hang(self, Room room, Room anchor, int tries) except -1
    cpdef tuple branch_aim(self, Room anchor)
    @cython.locals(best=int, heading=int, _=int)
    cdef int _heading_near(self, int wanted) except -1
    @cython.locals(one=Room, other=Room)
    cdef _add_extra_links(self)


@cython.locals(low=int, high=int, middle=int, step_x=int, step_y=int)
cdef int _heading_of(int dx, int dy) except -1
