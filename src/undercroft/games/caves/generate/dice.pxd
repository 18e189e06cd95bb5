cimport cython

from undercroft.core.rng cimport Rng


@cython.final
cdef class Dice:
    cdef readonly object result
    cdef readonly int wins, out_of
    cdef readonly Dice otherwise

    @cython.locals(link=Dice)
    cpdef roll(self, Rng rng)
