cimport cython

from undercroft.platformer.body cimport Body
from undercroft.platformer.terrain cimport Box, Terrain
from undercroft.games.caves.play.thing cimport Thing
from undercroft.games.caves.play.world cimport World

cdef int AIR, BEDROCK, CELLS, CHANNELS, COLUMNS, FASTEST, IN_VIEW, ITEM, JUMP, MOST, PIXEL, ROWS, RUN_SPEED
cdef int THROWN, STICKY, BODY, PASSAGE, TRAP, MISSILE, PLAYER_BYTES
cdef dict RANKS

@cython.locals(world=World, body=Body, window=_Window, count=int, slot=int)
cpdef dict look(list worlds, ids)


@cython.final
cdef class _Window:
    cdef int first, written, left, top, carried
    cdef object ids
    cdef bytearray sight, tiles, actors, objects, motion, player, ranks

    cdef void move(self, int slot, int left, int top) noexcept
    @cython.locals(x=int, y=int, reach=int, row=int, column=int, across=int, down=int, cell=int)
    cdef light_only(self, list circles)
    cdef int index(self, int column, int row) noexcept
    @cython.locals(
        tiles=cython.p_uchar, sight=cython.p_uchar, cells=cython.p_uchar, flags=cython.p_uchar,
        cell=int, row=int, column=int, box=Box,
    )
    cdef add_terrain(self, Terrain terrain)
    @cython.locals(left=int, top=int, thing=Thing, rank=int, number=int)
    cdef add_things(self, World world)
    @cython.locals(across=int, down=int, row=int, column=int, cell=int, at=int)
    cdef add_thing(self, Thing thing, int number, int rank)
    @cython.locals(layer=bytearray, slot=int)
    cdef bint mark(self, int cell, int number, int rank) except -1
    @cython.locals(compass_x=int, compass_y=int)
    cdef feel(self, World world, Body body)
    @cython.locals(vector=cython.p_uchar, at=int, byte=int)
    cdef note(self, int first, int second, int third)


@cython.locals(rank=int)
cdef int _rank(Thing thing, World world) except -1
@cython.locals(size=int)
cdef int _pixels(int speed) except? -99
