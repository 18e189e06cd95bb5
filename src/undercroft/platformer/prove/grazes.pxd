cimport cython

from undercroft.platformer.terrain cimport Terrain

cdef int DEADLY, SOLID


@cython.final
cdef class Grazes:
    cdef readonly bytearray cells
    cdef readonly set met
    cdef dict sought
    cdef int width, height

    @cython.locals(work=int)
    cdef int add_step(self, Terrain terrain, int x, int y, int across, int down) except -1
    @cython.locals(left=int, top=int, around=int)
    cdef int _add_if_clear(self, Terrain terrain, int x, int y, int across, int down) except -1
    @cython.locals(left=int, top=int, right=int, bottom=int, work=int, row=int, column=int, inside=int, index=int, shift=int)
    cdef int _add(self, Terrain terrain, int x, int y, int across, int down) except -1
    cdef int _meet(self, int index, int left, int top, int right, int bottom) except -1
