cimport cython

from undercroft.core.paths cimport Flood
from undercroft.topdown.floor cimport Floor
from undercroft.topdown.rooms.room cimport Doorway, Room

@cython.locals(reach=Flood, door=Doorway, one=Room, other=Room)
cpdef Flood survey(Floor floor, bint may_search=*)

@cython.locals(room=Room, door=Doorway)
cdef _require_standard_rooms(Floor floor, Flood reach)
