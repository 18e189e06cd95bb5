cimport cython

from undercroft.games.caves.play.thing cimport Thing
from undercroft.games.caves.play.world cimport World

cdef int ANY_ROLE, BURIED, CLIMBABLE, LIQUID, ON_UNDERMINED, SOLID, STICKY, TILE

cpdef tuple centre_of(int column, int row)
@cython.locals(left=int, right=int, top=int, bottom=int, row=int, column=int)
cpdef list cells_near(World world, int x, int y, int reach)
cdef int _gap(int pixel, int cell) except -1
cpdef bint is_breakable(World world, int column, int row) except -1
@cython.locals(side=int, doomed=list)
cpdef bint destroy_tile(World world, int column, int row) except -1
@cython.locals(thing=Thing, x=int, y=int)
cdef _clear(World world, int column, int row, str name)
@cython.locals(column=int, row=int, flags=int, deep=int, suspects=list)
cpdef drain(World world)
@cython.locals(walled=bint)
cdef bint _leaks(World world, int column, int row) except -1
cdef bint _holds_in(World world, int column, int row) except -1
