cimport cython

from undercroft.core.sight cimport Sight
from undercroft.topdown.walker cimport Walker


cdef class Walk:
    cdef public str phase
    cdef public long long steps
    cdef public object _result
    cdef readonly Walker _walker
    cdef readonly Sight _sight
    cdef readonly int _radius

    @cython.locals(event=str)
    cpdef int _take_turn(self, int move) except -1
    @cython.locals(index=int, width=int)
    cdef int _look(self) except -1
