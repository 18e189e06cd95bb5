cimport cython

cdef int CELLS, REACH, SIDE, IN_VIEW, REMEMBERED, HIDDEN_DOOR, WALL, HIDDEN_TRAP, FLOOR, IMPASSABLE, OPEN, TRAPPED
cdef int PLAYER_BYTES


@cython.final
cdef class Window:
    cdef int count, slot
    cdef bytearray sight, tiles, barriers, actors, objects, player

    @cython.locals(
        cells=bytearray, obstacles=bytearray, remembered=bytearray, sight=bytearray, tiles=bytearray,
        barriers=bytearray, actors=bytearray, objects=bytearray, player=bytearray, visible=bytes,
        width=int, row=int, column=int, at=int, cell=int, tile=int, barrier=int, start=int, byte=int,
    )
    cpdef look(self, state, int x, int y, tuple view, bytes who, bytes what, bytes counts)
