cimport cython

ctypedef unsigned long long u64

cdef u64 MASK, GOLDEN, MIX_A, MIX_B, FNV_PRIME

cdef u64 _mix(u64 value) noexcept


@cython.final
cdef class Rng:
    cdef readonly u64 key, state

    @cython.locals(key=u64, code=u64, letter=Py_UCS4, child=Rng)
    cpdef Rng fork(self, str name, long long number=*)
    cpdef u64 bits(self) noexcept
    cpdef int below(self, int limit) except -1
    cpdef int between(self, int low, int high) except? -1
    @cython.locals(span=int, first=int, second=int)
    cpdef int triangular(self, int low, int high) except? -1
    cpdef bint chance(self, int wins, int out_of) except -1
    cpdef bint one_in(self, int out_of) except -1
    cpdef pick(self, choices)
    @cython.locals(listed=tuple, total=int, roll=int, index=int, weight=int)
    cpdef int weighted(self, weights) except -1
    @cython.locals(last=int, other=int)
    cpdef shuffle(self, list items)


cdef class Urn:
    cdef readonly tuple choices, weights

    cpdef draw(self, Rng rng)
