cimport cython

from undercroft.core.rng cimport Rng

cdef int DEEPEST_TABLE


@cython.final
cdef class Deck:
    cdef tuple choices
    cdef list left
    cdef int size

    @cython.locals(index=int)
    cdef str take(self, Rng rng)


@cython.final
cdef class Dealer:
    cdef Rng rng
    cdef list categories
    cdef dict tables, decks
    cdef frozenset tiered
    cdef int turn
    cdef Deck category_deck

    cpdef str drop(self, region)
    @cython.locals(deck=Deck, _=int)
    cpdef str deal(self, str name, region)


@cython.final
cdef class RoomQueue:
    cdef dict specs
    cdef Rng rng
    cdef list order

    @cython.locals(families=list, skips=int)
    cpdef take(self, frozenset allowed, list chosen)
