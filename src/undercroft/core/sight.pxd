cimport cython

ctypedef const unsigned char *Bytes

cdef int FARTHEST

@cython.locals(sight=Sight)
cpdef bytearray field_of_view(opaque, int width, int x, int y, int radius)


@cython.final
cdef class Sight:
    cdef bytes opaque
    cdef bytearray cells
    cdef readonly bytearray seen, memory
    cdef int width, height, radius, reach, origin, outwards, sideways, last_out, last_side, found
    cdef Py_ssize_t first, last

    @cython.locals(
        width=int, seen=cython.p_uchar, memory=cython.p_uchar, at=Py_ssize_t, left=int, right=int, above=int, below=int
    )
    cpdef int look(self, int x, int y, int radius) except -1
    cdef int _quadrant(self, int outwards, int ahead, int sideways, int before, int after) except -1
    @cython.locals(
        cells=Bytes, opaque=Bytes, seen=cython.p_uchar, memory=cython.p_uchar, origin=int, outwards=int,
        sideways=int, reach=int, last_out=int, last_side=int, found=int, least=int, most=int, first=int, last=int,
        in_gap=bint, side=int, at=int, blocked=bint,
    )
    cdef int _scan(self, int out, int low, int low_over, int high, int high_over) except -1
