cimport cython

from undercroft.platformer.terrain cimport Terrain
from undercroft.games.caves.play.thing cimport Thing
from undercroft.games.caves.play.world cimport World

ctypedef const unsigned char *Bytes

cdef int DEADLY, GLOWS, LIQUID, ON_GLOW, TILE, VIEW_HEIGHT, VIEW_WIDTH


@cython.final
cdef class _Survey:
    cdef World world
    cdef list circles
    cdef int nearest

    @cython.locals(thing=Thing, width=int, height=int)
    cdef add_things(self)
    @cython.locals(flags=Bytes, in_row=cython.uchar, half=int, lava=int, x=int, y=int)
    @cython.locals(radius=int, handicap=int, reach=int)
    @cython.locals(width=Py_ssize_t, row=Py_ssize_t, column=Py_ssize_t, cell=Py_ssize_t)
    cdef add_lava(self, Terrain terrain)
    @cython.locals(across=int, down=int)
    cdef add_circle(self, int x, int y, int radius)
    @cython.locals(gap=int)
    cdef add_source(self, int x, int y, int half_width, int half_height, int handicap, int reach)


cdef _note_glow(Thing thing)
@cython.locals(across=cython.longlong, down=cython.longlong)
cdef int _gap(World world, int x, int y, int half_width, int half_height, int most) except -1
cdef bint _is_dark(World world) except -1
cpdef double darkness(World world) except -1
@cython.locals(survey=_Survey)
cpdef list lights(World world)
