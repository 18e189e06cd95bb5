cimport cython

from undercroft.core.grid cimport Rect
from undercroft.topdown.floor cimport Floor
from undercroft.topdown.rooms.room cimport Doorway, Room

cdef dict OPEN_DOORS

@cython.locals(room=Room, other=Room)
cpdef place_doors(Floor floor)

@cython.locals(merged=bytearray, door=Doorway, one=Room, other=Room)
cpdef merge_rooms(Floor floor)

cdef bint _may_merge(Floor floor, Room room, Room other) except -1

@cython.locals(wall=Rect, level=bint, dx=int, dy=int, left=int, top=int, right=int, bottom=int)
cpdef Rect open_stretch(Floor floor, Room one, Room other, int x, int y)

@cython.locals(index=int, side=int)
cdef bint _is_open(Floor floor, int x, int y, bint level) except -1

@cython.locals(index=int, side=int)
cdef _open_gap(Floor floor, Rect gap)

@cython.locals(wins=int, out_of=int, door=Doorway)
cpdef hide_doors(Floor floor)

cpdef bint stays_joined(Floor floor, Doorway door) except -1

@cython.locals(joined=bytearray, room=Room, door=Doorway, number=int)
cdef bytearray _joined_to(Floor floor, int start, int goal)

@cython.locals(door=Doorway)
cpdef draw_doors(Floor floor)
