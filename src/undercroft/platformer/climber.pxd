cimport cython

from undercroft.platformer.body_state cimport BodyState
from undercroft.platformer.terrain cimport Terrain

cdef int AIRBORNE, CLIMBABLE, CLIMBING, CLINGABLE, DOWN, FLIPPED, FLIPPING, GRIP, GRABBED, HANGING
cdef int PLATFORM, SOLID, STANDING, UP
cdef int CLIMB_PUSH, CLIMB_FRICTION, LADDER_REACH, WALL_REACH, LEDGE_NEAREST, LEDGE_FARTHEST, FLIP_SPEED


cdef class Climber(BodyState):
    cdef bint has_rung(self, Terrain terrain, int y) except -1
    @cython.locals(line=int, found=bint, under=int)
    cdef bint grab_ladder(self, Terrain terrain, int buttons) except -1
    @cython.locals(heading=int, speed=int, pixels=int, stopped=bint, topped_out=bint)
    cdef climb(self, Terrain terrain, int buttons, int way)
    @cython.locals(hand=int, far=int, flags=int, lip=int, gap=int)
    cdef catch_wall(self, Terrain terrain, int way, int from_y)
    @cython.locals(hand=int)
    cdef bint is_ledge(self, Terrain terrain, int x, int lip, int way) except -1
    cdef void take_hold(self, int way) noexcept
    @cython.locals(hand=int)
    cdef keep_hold(self, Terrain terrain)
    cdef start_flip(self, Terrain terrain, int way)
    @cython.locals(line=int)
    cdef flip(self, Terrain terrain)
