cimport cython

from undercroft.core.rng cimport Rng


@cython.final
cdef class RollChain:
    cdef readonly object result
    cdef readonly int wins, out_of
    cdef readonly RollChain otherwise

    @cython.locals(link=RollChain)
    cpdef roll(self, Rng rng, bint always_draws=*)
