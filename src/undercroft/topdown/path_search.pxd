cimport cython

cdef int UNSEEN, BARRED

ctypedef const unsigned char[::1] byte_map


@cython.final
cdef class PathSearch:
    cdef byte_map barriers, entries
    cdef unsigned char[::1] ever
    cdef int width, size
    cdef readonly int count
    cdef readonly bytearray entered
    cdef int[::1] steps, order

    @cython.locals(width=int, size=int, table=byte_map, marked=byte_map, here=int, done=int, limit=int,
                   further=int, row=int, middle=int, index=int, place=int, enters=bint, forced=int)
    cdef list _spread(self, int start, bytes is_open, object marks, bint stops)
    cpdef rewind(self, int count)
    cpdef bint reaches(self, int index) except -1
    @cython.locals(position=int, cells=bytearray)
    cpdef bytearray reached(self)
    @cython.locals(width=int, here=int, steps=int, offset=int, bit=int, number=int, offsets=tuple, bits=tuple)
    cpdef list way(self, int goal)
