cimport cython

from undercroft.core.rng cimport Rng


@cython.final
cdef class RoomQueue:
    cdef dict specs
    cdef Rng rng
    cdef list order

    @cython.locals(families=list, skips=int)
    cpdef take(self, frozenset allowed, list chosen)
