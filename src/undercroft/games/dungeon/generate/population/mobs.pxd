cimport cython

from undercroft.core.paths cimport Flood
from undercroft.games.dungeon.generate.dungeon_floor cimport DungeonFloor
from undercroft.topdown.rooms.room cimport Room

cdef int FIXTURE, MOB, TRIES_PER_ROOM

cpdef list mob_deck(DungeonFloor floor, int count)


@cython.final
cdef class MobDealer:
    cdef DungeonFloor floor
    cdef Flood reach, near
    cdef bytearray seen
    cdef int hidden_trap, spent_trap

    @cython.locals(width=int, door=int, room=Room, y=int, index=int)
    cdef bytearray _with_doors_open(self, bytearray cells)
    @cython.locals(floor=DungeonFloor, room=Room, dealt=int, turn=int)
    cpdef deal(self, list kinds)
    @cython.locals(floor=DungeonFloor, large=bint, x=int, y=int, index=int, _=int)
    cdef bint _put(self, str kind, Room room, int number) except -1
    @cython.locals(tile=int)
    cdef bint _suits(self, int index) except -1
    @cython.locals(solid=bytes, cells=bytearray, width=int, across=int, down=int)
    cdef bint _is_open_space(self, int index) except -1
