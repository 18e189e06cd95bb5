cimport cython


@cython.final
cdef class Progress:
    cdef public int hearts, bombs, ropes, arrows
    cdef public long long money
    cdef public tuple equipment
    cdef public str carried
    cdef public long long blood, damsels_saved, clock, favour, rewarded, punishments, wanted
    cdef public bint chained, murderer

    @cython.locals(twin=Progress)
    cpdef Progress copy(self)
