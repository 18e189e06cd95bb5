cimport cython

from undercroft.platformer.body cimport Body
from undercroft.platformer.prove.grazes cimport Grazes
from undercroft.platformer.terrain cimport Box, Terrain

cdef int AIRBORNE, CLIMBABLE, CLIMBING, CRAWL, DOWN, DROP, EXITED, FLIPPING, GONE, GRABBED, HANGING, JUMP
cdef int JUMPED, LANDED, LEAP, LEDGE_LEFT, LEDGE_RIGHT, LEFT, RIGHT, RISE, RUN, RUNG, SHOVE, SLIPPERY
cdef int SOLID, SPRUNG, STANDING, STEP, STROKED, UNIT, UP, VAULT, WAIT, WATER, STICKY
cdef int DASH, FLOOR, LOGGED_DASH, RUN_SPEED, SPRING_RISE
cdef int LONGEST_MOVE, PATIENCE, FLOOR_PATIENCE, TEARING_TRIES, MOST_WORK, MANY_BOXES


cdef class MoveController:
    cdef int patience
    cdef readonly Body body
    cdef readonly Terrain terrain, source
    cdef readonly bytearray log, touched
    cdef public Grazes grazes
    cdef int style, spot, x, y, hole_x, start_x, start_y
    cdef readonly long long effort, overhead
    cdef bint aloft, tearing

    cdef void take_over(self, Body body, Terrain terrain)
    cdef bint is_spent(self) noexcept
    @cython.locals(boxes=Py_ssize_t, box=Box, x=int, y=int)
    cdef bint press(self, int buttons) except -1
    @cython.locals(width=int, turn=int)
    cdef int _follow_round(self, int moved) except? -1
    @cython.locals(mode=int, unharmed=bint, _=int)
    cdef bint try_buttons(self, int buttons, bint fine) except -1
    cdef int spot_now(self) except -1
    cdef int legs_y(self) noexcept
    @cython.locals(body=Body, key=cython.longlong, width=int, height=int, under=int, wear=int)
    cdef long long likeness(self, long long ground, bint fine) except? -1
    cdef bint _prepare(self) except -1
    cdef int _steps_needed(self) noexcept
    @cython.locals(_=int, width=int)
    cdef bint make_move(self, int style, int spot, int column, int row, int hole_column) except -1
    @cython.locals(x=int, inward=int)
    cdef int footing_x(self) except? -1
    @cython.locals(still=int, x=int, y=int, _=int)
    cdef bint _try_once(self) except -1
    @cython.locals(there=bint)
    cdef bint _has_arrived(self) except -1
    @cython.locals(floor=int, ahead=int, skidding=bint, _=int)
    cdef bint _come_to_rest(self) except -1
    @cython.locals(box=Box)
    cdef bint _blocks_are_falling(self) except -1
    @cython.locals(style=int, buttons=int)
    cdef int _choose(self) except -1
    cdef int _aim(self) except? -1
    @cython.locals(miss=int)
    cdef int _steer(self, int aim) except -1
    @cython.locals(way=int, beyond=int)
    cdef int _step_on(self) except -1
    @cython.locals(jump=int)
    cdef int _let_go(self, int buttons) except -1
    @cython.locals(way=int, gait=int, ahead=int, floor=int)
    cdef int _take_off(self, int buttons) except -1
    @cython.locals(above=int)
    cdef bint _must_line_up(self) except -1
    @cython.locals(here=int, at_or_over=bint, hurry=bint)
    cdef int _in_the_air(self) except -1
