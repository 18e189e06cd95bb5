cimport cython

from undercroft.core.grid cimport Grid, Rect
from undercroft.core.rng cimport Rng

cdef int QUICK_TRIES


cdef class Floor(Grid):
    cdef readonly object tables, kinds, painting
    cdef readonly Rng streams, rng
    cdef readonly bytearray marks
    cdef public list entities, rooms, doors, needed
    cdef public tuple entrance, exit
    cdef readonly dict properties
    cdef readonly bytes ground, solid

    cpdef Rng begin(self, str stage, int number=*)
    cpdef bint is_solid(self, cell) except -1
    cpdef bint is_ground(self, cell) except -1
    cpdef bint is_free(self, cell) except -1
    @cython.locals(_=int)
    cpdef tuple free_cell(self, Rect rect, str tile=*)
    @cython.locals(y=int, index=int)
    cpdef mark(self, Rect rect, int bits)
    cpdef trample(self, int index)
    cpdef drop(self, item, cell, str heap=*)
    cpdef trap(self, str kind, cell, bint hidden=*, bint spent=*)
    @cython.locals(index=int)
    cdef _add(self, str name, cell, dict properties)
