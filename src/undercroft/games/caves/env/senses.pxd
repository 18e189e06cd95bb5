cimport cython

from undercroft.platformer.body cimport Body
from undercroft.platformer.terrain cimport Box, Terrain
from undercroft.games.caves.play.light cimport lights
from undercroft.games.caves.play.player cimport Player
from undercroft.games.caves.play.progress cimport Progress
from undercroft.games.caves.play.thing cimport Thing
from undercroft.games.caves.play.world cimport World

ctypedef const unsigned char *Bytes

cdef int AIR, BEDROCK, CELLS, CHANNELS, COLUMNS, FASTEST, IN_VIEW, ITEM, JUMP, MOST, PIXEL, ROWS, RUN_SPEED
cdef int CREATURE, THROWN, STICKY, BODY, PASSAGE, TRAP, MISSILE, PLAYER_BYTES, UNSEEN
cdef dict RANKS


@cython.final
cdef class Window:
    cdef int count, first, written, left, top, carried, web
    cdef object ids
    cdef bytearray sight, tiles, actors, objects, motion, player, ranks

    @cython.locals(body=Body)
    cdef look(self, int slot, World world, int depth)
    @cython.locals(ranks=cython.p_uchar, at=Py_ssize_t)
    cdef move(self, int slot, int left, int top)
    @cython.locals(
        sight=cython.p_uchar, left=int, top=int, x=int, y=int, reach=int, first=int, end=int, row=int, column=int,
        across=int, down=int, cell=int, circle=tuple,
    )
    cdef light_only(self, list circles)
    cdef int index(self, int column, int row) noexcept
    @cython.locals(
        tiles=cython.p_uchar, sight=Bytes, cells=Bytes, flags=Bytes, any_flags=cython.uchar, box=Box, cell=int,
        first=Py_ssize_t, length=Py_ssize_t, row=Py_ssize_t, read=Py_ssize_t, write=Py_ssize_t, at=Py_ssize_t,
    )
    cdef add_terrain(self, Terrain terrain)
    @cython.locals(tiles=cython.p_uchar, sight=Bytes, cell=Py_ssize_t)
    cdef hide_unlit_tiles(self)
    @cython.locals(left=int, top=int, right=int, bottom=int, thing=Thing, rank=int)
    cdef add_things(self, World world)
    cdef classify(self, Thing thing)
    @cython.locals(across=int, down=int, sight=Bytes, motion=cython.p_uchar, row=int, column=int, cell=int, at=int)
    cdef add_thing(self, Thing thing, int number, int rank)
    @cython.locals(ranks=cython.p_uchar, layer=bytearray, slot=int)
    cdef bint mark(self, int cell, int number, int rank) except -1
    @cython.locals(player=Player, has=Progress, compass_x=int, compass_y=int, money=cython.longlong)
    cdef feel(self, World world, Body body, int depth)
    @cython.locals(vector=cython.p_uchar, at=Py_ssize_t)
    cdef note(self, int first, int second, int third)


cdef void _write(unsigned char *vector, Py_ssize_t at, int number) noexcept
@cython.locals(is_thrown=bint)
cdef int _rank(Thing thing) noexcept
@cython.locals(size=int)
cdef int _pixels(int speed) except? -99
