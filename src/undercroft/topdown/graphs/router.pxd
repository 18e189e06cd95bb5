cimport cython

cdef int _STEP_COST, TURN_COST, UNSEEN


@cython.final
cdef class Router:
    cdef readonly int width, size
    cdef readonly bytearray covered, crowded
    cdef int[::1] before

    @cython.locals(y=int, cell=int)
    cpdef cover(self, int left, int top, int right, int bottom)
    cpdef bint is_clear(self, int cell) except -1
    @cython.locals(cell=int, row=int, column=int)
    cpdef lay(self, list way)
    @cython.locals(width=int, buckets=list, bucket=list, later=list, seen=list, best=int, cost=int, place=int,
                   state=int, cell=int, way=int, upright=int, ahead=int)
    cpdef list route(self, list starts, list ends, int limit)
