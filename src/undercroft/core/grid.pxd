cimport cython

from undercroft.core.rng cimport Rng

cdef int ANY


cdef class Rect:
    cdef public int left, top, right, bottom

    cpdef Rect inset(self, int cells)
    @cython.locals(left=int, top=int)
    cpdef Rect overlap(self, Rect other)
    cpdef bint contains(self, int x, int y) except -1
    cpdef tuple nearest(self, int x, int y)
    @cython.locals(x=int)
    cpdef tuple random_cell(self, Rng rng)
    @cython.locals(x=int, y=int)
    cpdef list cells(self)
    cpdef list corners(self)


@cython.locals(rect=Rect)
cdef Rect _rect(int left, int top, int right, int bottom)


cdef class Grid:
    cdef readonly int width, height
    cdef readonly dict ids
    cdef readonly bytearray buffer
    cdef public Rect bounds

    @cython.locals(x=int, y=int)
    cpdef int index(self, cell) except -1
    @cython.locals(wanted=int)
    cpdef bint holds(self, cell, str tile) except -1
    cpdef set(self, cell, str tile)
    cpdef fill(self, Rect rect, str tile, str over=*)
    @cython.locals(new=int, old=int)
    cpdef outline(self, Rect rect, str tile, str over=*)
    @cython.locals(new=int, old=int, x=int, y=int, end_x=int, end_y=int, dx=int, dy=int, steps=int, step=int,
                   column=int, row=int)
    cpdef line(self, start, end, str tile, str over=*)
    @cython.locals(new=int, old=int, width=cython.longlong, height=cython.longlong, row=int,
                   down=cython.longlong, across=cython.longlong, skip=int)
    cpdef ellipse(self, Rect rect, str tile, str over=*)
    @cython.locals(new=int, old=int, cut=int, y=int, skip=int)
    cpdef diamond(self, Rect rect, str tile, str over=*)
    @cython.locals(new=int, old=int, y=int, index=int)
    cpdef sprinkle(self, Rect rect, str tile, str over, int percent, Rng rng)
    @cython.locals(source=int, new=int, old=int, x=int, y=int)
    cpdef bank(self, Rect rect, str beside, str tile, str over)
    @cython.locals(new=int, old=int, y=int, index=int, position=int)
    cpdef stamp(self, Rect rect, bytearray mask, str tile, str over=*)
    cdef int _filter(self, str over) except -2
    cdef void _require(self, int left, int top, int right, int bottom) except *
    @cython.locals(y=int, index=int, buffer=bytearray)
    cdef void _block(self, int left, int top, int right, int bottom, int new, int old) except *
