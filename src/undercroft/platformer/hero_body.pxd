cimport cython

from undercroft.platformer.body cimport Body
from undercroft.platformer.body_state cimport BodyState
from undercroft.platformer.terrain cimport Terrain

cdef int DASH, DOWN, JUMP, LEFT, RIGHT, UP, BURNED, DASHED, DROWNED, EXITED, GRABBED, IMPALED, JUMPED, PUSHED
cdef int STROKED, CLIMBABLE, DEADLY, GOAL, LIQUID, PLATFORM, SHAPED, SLIPPERY, SOLID, SPIKED, STICKY
cdef int HIGH_JUMP, TRACTION, AIRBORNE, CLIMBING, FLIPPING, GONE, HALF_PIXEL, HANGING, STANDING, UNIT
cdef int CLIMB_SPEED, PULL_SPEED, SINK_SPEED, SLOPE_STEP, SPIKE_DROP, GRAB_WAIT, SLIDING_STEPS, TEARING_STROKES


@cython.final
cdef class Figures:
    cdef readonly object physics
    cdef tuple arc
    cdef int speed, air_speed, push, air_push, last, spring, jump, apex, jump_height, coyote_steps
    cdef int air_jumps, dash, dash_speed, safe_fall
    cdef bint variable_jump, wall_jump, ledge_grab, climbs, swims


cdef class HeroBody(Body):
    cdef Figures figures
    cdef public int phase, fall_from, coyote, jumps_left, dash_left, pull_left
    cdef public bint can_cut, can_dash
    cdef int from_x, from_y

    @cython.locals(twin=HeroBody)
    cpdef Body copy(self)
    @cython.locals(hero=HeroBody)
    cpdef load(self, BodyState other)
    @cython.locals(figures=Figures)
    cpdef knock(self, int vx, int vy, int stun=*)
    cdef void settle(self, int mode) noexcept
    cdef void _recover(self) noexcept
    cdef void _stop_falling(self) noexcept
    @cython.locals(hand=int, bottom=int)
    cdef bint wall_beside(self, Terrain terrain, int way) except -1
    cdef int _footing(self, Terrain terrain) except -1
    @cython.locals(beyond=int)
    cdef int _fall_harm(self) except -1
    cdef _launch(self, Terrain terrain)
    @cython.locals(way=int)
    cdef _act(self, Terrain terrain, int buttons, int pressed)
    @cython.locals(figures=Figures, stuck=bint, floor=int, held=bint, push=int, stoppers=int, flapping=bint)
    cdef void _run_and_jump(self, Terrain terrain, int buttons, int way, bint jumping)
    @cython.locals(size=int)
    cdef void _leave_floor(self)
    @cython.locals(figures=Figures, wall=int, side=int)
    cdef bint _jump(self, Terrain terrain, int way, bint supported, bint stuck) except -1
    @cython.locals(top=int, pixels=int, x=int, clear=bint, shoving=bint)
    cdef void _go_across(self, Terrain terrain, int way, int push, bint stuck)
    @cython.locals(way=int, x=int, soles=int, left=int, right=int, drop=int, step=int, _=int)
    cdef bint _walk_among_shapes(self, Terrain terrain, int pixels) except -1
    @cython.locals(first=int, last=int, at=int)
    cdef bint _can_step(self, Terrain terrain, int x, int drop) except -1
    @cython.locals(figures=Figures, drop=int)
    cdef int _next_drop(self, Terrain terrain, int buttons, bint stuck, bint flapping) except? -99999
    @cython.locals(figures=Figures, y=int, rising=bint, clear=bint, feet=int)
    cdef void _follow_arc(self, Terrain terrain, int way, int drop, int stoppers)
    @cython.locals(figures=Figures, pixels=int)
    cdef void _dash(self, Terrain terrain, int way)
    @cython.locals(left=int, right=int, top=int, bottom=int, near=int, centre=int)
    cdef void _pass_over(self, Terrain terrain)
    cdef _meet_surroundings(self, Terrain terrain)
    @cython.locals(top=int, bottom=int)
    cdef bint _has_rung(self, Terrain terrain, int up, int down) except -1
    cdef bint _can_take_rung(self, Terrain terrain, int buttons) except -1
    @cython.locals(heading=int, across=int, stepping_off=bint, _=int)
    cdef void _climb_about(self, Terrain terrain, int buttons, int way)
    @cython.locals(hand=int, lip=int)
    cdef bint _catch_ledge(self, Terrain terrain, int way, int from_y) except -1
    @cython.locals(hand=int, lip=int, height=int)
    cdef void _hang(self, Terrain terrain, int buttons)
    @cython.locals(pixels=int)
    cdef void _pull_up(self, Terrain terrain)
