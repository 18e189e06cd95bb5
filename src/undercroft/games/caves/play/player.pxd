cimport cython

from undercroft.platformer.body cimport Body
from undercroft.games.caves.play.progress cimport Progress


@cython.final
cdef class Player:
    cdef readonly Body body
    cdef public Progress progress
    cdef public int held, invincible, swing, buttons, teetering
    cdef public str tool, thrown_by, killed_by

    cpdef Player copy(self)
    cpdef int hand_y(self) except? -1
    @cython.locals(further=int)
    cpdef int ahead(self, int pixels) except? -1
    @cython.locals(body=Body, across=bint)
    cpdef bint overlaps(self, int left, int top, int right, int bottom) except -1
    cpdef bint wears(self, name) except -1
