cimport cython

from undercroft.core.grid cimport Rect
from undercroft.topdown.rooms.room cimport Doorway, Room


@cython.final
cdef class RoomView:
    cdef Room room
    cdef bint upright, forwards
    cdef readonly int last, far, middle

    cpdef tuple at(self, int across, int deep)
    cpdef Rect rect(self, int first, int near, int last, int far)
    cpdef Rect rows(self, int near, int far)
    cpdef int across(self, Doorway door) except? -1
    @cython.locals(deep=int)
    cpdef int deep(self, Doorway door) except? -1
