cimport cython

from undercroft.topdown.builders.builder cimport Builder
from undercroft.topdown.rooms.room cimport Room

cdef int LAP, LONGEST_CLOSURE


cdef class Loop(Builder):
    cdef public int intensity, offset
    cdef list centres

    cpdef bint arrange(self) except -1
    @cython.locals(chain=list, first=Room, previous=Room, room=Room, index=int, x=int, y=int)
    cdef bint _lay_loop(self, list rooms, Room halfway, int heading) except -1
    @cython.locals(quarter=cython.longlong, bend=cython.longlong, eased=int, blended=int)
    cdef int _turned(self, int along) except? -1
    @cython.locals(end=int, x=int, y=int)
    cpdef tuple branch_aim(self, Room anchor)


cdef class FigureEight(Loop):
    @cython.locals(biggest=Room, room=Room)
    cpdef Room crossing(self)
    @cython.locals(crossing=Room, half=int, heading=int)
    cpdef bint arrange(self) except -1
