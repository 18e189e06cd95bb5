cimport cython

cdef int CELLS, REACH, SIDE, IN_VIEW, REMEMBERED, HIDDEN_DOOR, WALL, HIDDEN_TRAP, FLOOR, IMPASSABLE, OPEN, TRAPPED

@cython.locals(
    cells=bytearray, obstacles=bytearray, sight=bytearray, tiles=bytearray, barriers=bytearray,
    actors=bytearray, objects=bytearray, width=int, row=int, column=int, at=int, cell=int, tile=int, barrier=int,
)
cpdef dict look(state, int x, int y, bytes visible, bytes remembered, bytes who, bytes what)
