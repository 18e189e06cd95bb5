cimport cython

from undercroft.core.rng cimport Rng

cdef int DEEPEST_TABLE


@cython.final
cdef class Dealer:
    cdef list categories
    cdef Rng rng
    cdef dict tables, left
    cdef frozenset tiered
    cdef int turn
    cdef list categories_left

    cpdef str drop(self, region)
    @cython.locals(left=list, _=int)
    cpdef str deal(self, str name, region)
    @cython.locals(index=int)
    cdef str _take(self, deck, list left)
