cimport cython

cdef int UNREACHED, RING

# Read without checks: `spread` keeps within the cells, and has checked the table's length.
ctypedef const unsigned char *raw


@cython.final
cdef class Flood:
    cdef bytes cells
    cdef int width, count
    cdef bint diagonals
    cdef int[::1] steps, order

    @cython.locals(size=int, index=int, row=int)
    cdef _lay(self, bytes cells, int width, int start)
    @cython.locals(width=int, size=int, done=int, here=int, further=int, row=int, middle=int, index=int,
                   aside=int, cells=raw, table=raw)
    cpdef spread(self, bytes is_open, int limit=*)
    cpdef int distance(self, int index) except -2
    cpdef bint reaches(self, int index) except -1
    @cython.locals(position=int)
    cpdef list reached(self)
