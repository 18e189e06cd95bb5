cimport cython

from undercroft.core.rng cimport Rng


@cython.final
cdef class Planner:
    cdef Rng rng
    cdef object history, exclusions
    cdef dict made
    cdef str darkened_area

    @cython.locals(depth=int, tags=set)
    cpdef list plan(self, tuple by_depth)
    cdef _follow_doors(self, odds, set tags)
    cdef _roll_variants(self, odds, set tags)
    cdef _roll_dark(self, odds, set tags)
    cdef _make_once(self, odds, set tags, frozenset forced_next)
    cdef bint _roll(self, str tag, odds, set tags) except -1

cpdef tuple planned_features(set tags)
