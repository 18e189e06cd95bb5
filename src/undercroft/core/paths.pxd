cimport cython

cdef int UNREACHED


@cython.final
cdef class Flood:
    cdef bytes cells
    cdef int width, count
    cdef int[::1] steps, order

    @cython.locals(width=int, last_column=int, last_row=int, done=int, here=int, further=int, x=int, y=int,
                   row=int, index=int)
    cpdef spread(self, bytes is_open, int limit=*)
    cpdef int distance(self, int index) except -2
    cpdef bint reaches(self, int index) except -1
    @cython.locals(position=int)
    cpdef list reached(self)
