cimport cython

ctypedef const unsigned char *Bytes

cdef int IN_VIEW, TILE, TILE_IDS, UNSEEN


@cython.final
cdef class Canvas:
    cdef Py_ssize_t slot
    cdef int rows, columns, height, width, cell, channels
    cdef bytes tiles, sight, objects, actors, motion
    cdef readonly bytearray pixels

    @cython.locals(cell=int, left=int, top=int)
    cpdef draw_next(self, bytes atlas, sprites, int x, int y)
    @cython.locals(
        source=Bytes, pixels=cython.p_uchar, tiles=Bytes, sight=Bytes, cell=int, stride=int, row=int, column=int,
        x=int, y=int, first_line=int, end_line=int, first=int, end=int, tile=int, line=int, _=int,
        at=Py_ssize_t, read=Py_ssize_t, write=Py_ssize_t, red=cython.uchar, green=cython.uchar, blue=cython.uchar,
    )
    cdef lay_tiles(self, bytes atlas, int left, int top)
    @cython.locals(
        ids=Bytes, motion=Bytes, cell=int, at=Py_ssize_t, row=int, column=int, number=int, x=int, y=int, mirrored=int
    )
    cdef place(self, bytes layer, sprites, int left, int top, bint moving)
    @cython.locals(
        width=int, height=int, rgba=bytes, source=Bytes, pixels=cython.p_uchar, row=int, column=int,
        read=Py_ssize_t, write=Py_ssize_t, alpha=int, part=int, mixed=int,
    )
    cpdef stamp(self, tuple sprite, int x, int y)
