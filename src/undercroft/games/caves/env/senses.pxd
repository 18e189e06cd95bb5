cimport cython

from undercroft.platformer.body cimport Body
from undercroft.platformer.terrain cimport Box, Terrain
from undercroft.games.caves.play.light cimport lights
from undercroft.games.caves.play.player cimport Player
from undercroft.games.caves.play.progress cimport Progress
from undercroft.games.caves.play.resting cimport RestingThings
from undercroft.games.caves.play.thing cimport Thing
from undercroft.games.caves.play.world cimport World

ctypedef const unsigned char *Bytes
ctypedef unsigned char *Layer

cdef int AIR, BEDROCK, CELLS, CHANNELS, COLUMNS, FASTEST, IN_VIEW, ITEM, JUMP, MOST, PIXEL, ROWS, RUN_SPEED
cdef int CONCEALED, INTRICATE, UNNOTED, CREATURE, THROWN, STICKY, BODY, PASSAGE, TRAP, MISSILE, PLAYER_BYTES, UNSEEN
cdef int EXIT, GOAL, SOLID
cdef dict RANKS


@cython.final
cdef class Window:
    cdef int count, first, written, left, top, carried, web
    cdef bint dark
    cdef object ids
    cdef tuple buffers
    cdef Layer sight, tiles, actors, objects, motion, player, ranks, rows
    cdef int[::1] thing_ids

    @cython.locals(body=Body)
    cdef look(self, int slot, World world, int depth)
    @cython.locals(ranks=Layer, at=Py_ssize_t)
    cdef void move(self, int slot, int left, int top) noexcept
    @cython.locals(
        sight=Layer, left=int, top=int, x=int, y=int, reach=int, first=int, end=int, row=int, column=int,
        across=int, down=int, cell=int, circle=tuple,
    )
    cdef light_only(self, list circles)
    cdef inline int index(self, int column, int row) noexcept
    cdef inline bint is_seen(self, int cell) noexcept
    @cython.locals(
        tiles=Layer, cells=Bytes, box=Box, cell=int, width=Py_ssize_t, left=Py_ssize_t, top=Py_ssize_t, bottom=Py_ssize_t,
        length=Py_ssize_t, last=Py_ssize_t, corner=Py_ssize_t, row=Py_ssize_t, at=Py_ssize_t,
    )
    cdef add_terrain(self, Terrain terrain)
    @cython.locals(tiles=Layer, width=int, row=int, column=int, cell=int, flags=int)
    cdef add_edges_and_goals(self, Terrain terrain)
    @cython.locals(flags=Bytes, row=int, start=int, column=int)
    cdef add_webs(self, Terrain terrain, int left, int top, int right, int bottom)
    @cython.locals(tiles=Layer, sight=Bytes, cell=Py_ssize_t)
    cdef hide_unlit_tiles(self)
    @cython.locals(left=int, top=int, thing=Thing, things=list)
    cdef add_things(self, World world)
    @cython.locals(resting=RestingThings, rows=Layer, count=Py_ssize_t, row=Py_ssize_t, at=Py_ssize_t)
    @cython.locals(lowest=int, in_view=bint, note=int, x=int, y=int, cell=int)
    cdef add_resting(self, World world, int left, int top)
    cdef int note_of(self, World world, Thing thing) except -1
    @cython.locals(left=int, top=int, rank=int)
    cdef add_if_seen(self, World world, Thing thing)
    cdef classify(self, Thing thing)
    @cython.locals(across=int, down=int, motion=Layer, row=int, column=int, cell=int, at=int)
    cdef add_thing(self, Thing thing, int number, int rank)
    @cython.locals(ranks=Layer, layer=Layer, slot=int)
    cdef inline bint mark(self, int cell, int number, int rank, int thing_id) except -1
    @cython.locals(player=Player, has=Progress, compass_x=int, compass_y=int, money=cython.longlong)
    cdef feel(self, World world, Body body, int depth)
    @cython.locals(vector=Layer, at=Py_ssize_t)
    cdef inline void note(self, int first, int second, int third) noexcept


@cython.locals(at=Py_ssize_t)
cdef void _copy(Bytes source, Py_ssize_t read, Layer target, Py_ssize_t write, Py_ssize_t length) noexcept
@cython.locals(found=cython.uchar, at=Py_ssize_t)
cdef int _flags_in(Bytes flags, Py_ssize_t start, Py_ssize_t end) noexcept
cdef void _write(Layer vector, Py_ssize_t at, int number) noexcept
@cython.locals(is_thrown=bint)
cdef int _rank(Thing thing) noexcept
@cython.locals(size=int)
cdef int _pixels(int speed) except? -99
