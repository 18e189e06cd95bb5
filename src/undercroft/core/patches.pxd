cimport cython

from undercroft.core.rng cimport Rng, u64

# The private functions get raw pointers: `patch` has checked the sizes that they index by.
ctypedef unsigned char *cells

@cython.locals(size=cython.longlong, mask=bytearray, sums=bytearray, _=int)
cpdef bytearray patch(Rng rng, int width, int height, int fill, int passes)

@cython.locals(threshold=u64, bits=u64, index=Py_ssize_t)
cdef void _scatter(Rng rng, cells mask, Py_ssize_t size, int density) noexcept

@cython.locals(y=Py_ssize_t, first=Py_ssize_t, last=Py_ssize_t, index=Py_ssize_t, beside=Py_ssize_t, voters=int)
cdef void _smooth(cells mask, cells sums, Py_ssize_t width, Py_ssize_t height) noexcept

@cython.locals(size=int, count=int, index=int, value=int, missing=int, x=int, y=int, row=int, _=int)
cdef void _correct(Rng rng, cells mask, int width, int height, int wanted) except *

@cython.locals(seen=bytearray, start=int, waiting=list, index=int, x=int, y=int, row=int)
cpdef bint is_one_piece(bytearray mask, int width, int height) except -1

@cython.locals(changed=bint, y=int, index=int, under=int)
cpdef part_diagonals(bytearray mask, int width, int height)
