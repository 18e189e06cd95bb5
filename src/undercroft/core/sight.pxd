cimport cython

@cython.locals(caster=_Caster)
cpdef bytearray field_of_view(opaque, int width, int x, int y, int radius)
@cython.locals(index=int)
cpdef remember(bytearray memory, int start, bytes seen)


@cython.final
cdef class _Caster:
    cdef bytes opaque
    cdef bytearray seen
    cdef int width, height, x, y, radius, reach, out_x, out_y, side_x, side_y

    @cython.locals(first=int, last=int, in_gap=bint, side=int, x=int, y=int, blocked=bint)
    cdef void scan(self, int out, int low, int low_over, int high, int high_over) except *
