cimport cython

from undercroft.core.sight cimport Sight
from undercroft.topdown.walker cimport Walker

ctypedef unsigned char Byte
ctypedef const unsigned char *Bytes

cdef int CELLS, REACH, SIDE, IN_VIEW, REMEMBERED, HIDDEN_DOOR, WALL, HIDDEN_TRAP, FLOOR, IMPASSABLE, OPEN, TRAPPED
cdef int EXIT, PLAYER_BYTES


@cython.final
cdef class Window:
    cdef Py_ssize_t count, slot
    cdef bytearray sight, tiles, barriers, actors, objects, player

    @cython.locals(x=int, y=int, player=cython.p_uchar, given=Bytes, first=Py_ssize_t, size=Py_ssize_t, byte=Py_ssize_t)
    cdef look(self, int slot, Walker walker, Sight sight, bytes figures, bytes counts)
    @cython.locals(
        cells=Bytes, obstacles=Bytes, memory=Bytes, seen=Bytes,
        sight=cython.p_uchar, tiles=cython.p_uchar, barriers=cython.p_uchar,
        hidden_door=Byte, wall=Byte, hidden_trap=Byte, floor=Byte, impassable=Byte, clear=Byte, trapped=Byte,
        in_view=Byte, remembered=Byte, any_known=Byte, known=Byte, visible=Byte, tile=Byte, barrier=Byte,
        first=Py_ssize_t, length=Py_ssize_t, row=Py_ssize_t, read=Py_ssize_t, write=Py_ssize_t, at=Py_ssize_t,
    )
    cdef add_ground(self, Walker walker, Sight view, int left, int top)
    @cython.locals(goal=int, column=int, row=int, cell=Py_ssize_t)
    cdef add_goals(self, Walker walker, int left, int top)
    @cython.locals(
        sight=Bytes, fields=Bytes, at=Py_ssize_t, column=int, row=int, cell=Py_ssize_t, is_actor=bint, layer=bytearray
    )
    cdef add_figures(self, bytes figures, int left, int top)
