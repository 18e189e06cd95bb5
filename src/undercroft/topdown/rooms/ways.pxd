cimport cython

from undercroft.core.grid cimport Rect
from undercroft.topdown.floor cimport Floor
from undercroft.topdown.rooms.room cimport Doorway, Room

cdef int DRAWS_AT_FULL_FILL, THINNING

cpdef open_way(Floor floor, Room room, Doorway door, str tile, Rect goal)

@cython.locals(door=Doorway)
cpdef open_ways(Floor floor, Room room, str tile, Rect goal)

@cython.locals(door=Doorway, x=int, y=int, middle_x=int, middle_y=int, sideways=bint)
cpdef dig_in(Floor floor, Room room, str tile)

@cython.locals(door=Doorway, count=int, x=int, y=int)
cpdef Rect meeting_point(Floor floor, Room room, int margin)

@cython.locals(across=int, down=int, lap=int, x=int, y=int, place=int, start=int, longest=int, previous=int,
               step=int)
cpdef hug(Floor floor, Rect track, list stops, str tile)

@cython.locals(inner=Rect, width=int, height=int, draws=int, mask=bytearray, door=Doorway, x=int, y=int)
cpdef clutter(Floor floor, Room room, str tile, int fill, int passes)
