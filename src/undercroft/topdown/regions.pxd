cimport cython

cdef int NOWHERE, SHUT, _SINGLE


@cython.final
cdef class Regions:
    cdef const unsigned char[::1] classes, entries
    cdef int width, size
    cdef readonly int count
    cdef int[::1] labels, order
    cdef readonly list firsts, exits

    @cython.locals(done=int)
    cdef _fill(self, int first, int label)
    cdef _claim(self, int cell, int label)
    @cython.locals(own=int, joins=bint, way=int, place=int, cell=int)
    cdef _step_from(self, int here, int label, list exits)
    cpdef int label(self, int cell) except -2
    @cython.locals(cells=bytearray, position=int, cell=int)
    cpdef bytearray cells_of(self, bytes chosen)
