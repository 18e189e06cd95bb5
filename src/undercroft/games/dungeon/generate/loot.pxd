cimport cython

from undercroft.core.rng cimport Rng

cdef int DEEPEST_TABLE


@cython.final
cdef class LootItem:
    cdef readonly str kind, group
    cdef readonly dict properties
    cdef readonly bint needed


@cython.final
cdef class Loot:
    cdef object content, plan
    cdef Rng rng
    cdef readonly list pending

    @cython.locals(item=LootItem, roll=int)
    cpdef LootItem item(self, str name, bint deeper=*)
    @cython.locals(_=int)
    cdef str _choose(self, str name, bint deeper)
    @cython.locals(item=LootItem)
    cpdef need(self, str kind, str solves=*)
    @cython.locals(item=LootItem)
    cpdef LootItem claim(self, theme=*, bint in_the_open=*)
