cimport cython

from undercroft.core.paths cimport Flood
from undercroft.topdown.floor cimport Floor
from undercroft.topdown.rooms.room cimport Door, Room

@cython.locals(reach=Flood, door=Door, one=Room, other=Room)
cpdef Flood survey(Floor floor)

@cython.locals(room=Room, door=Door)
cdef _require_standard_rooms(Floor floor, Flood reach)
