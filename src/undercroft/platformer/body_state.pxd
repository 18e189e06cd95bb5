cimport cython

from undercroft.platformer.terrain cimport Box, Terrain

cdef int AIRBORNE, CLIMBING, FULL_GRAVITY, GONE, HALF_PIXEL, HANGING, PUSHED, SOLID, STANDING, UP, WALK_SPEED


cdef class BodyState:
    cdef public int x, y, vx, vy, rest_x, rest_y, mode, facing, held, lean, attack_steps
    cdef public int top_speed, gravity, fall_steps, grab_wait, spring_wait, strain, strained_column
    cdef public int stun, gear, fuel, tether_y, events, harm
    cdef public int to_left, to_right, to_top, to_bottom, to_legs
    cdef public bint bounced, swimming, crouching, gliding, braking, thrusting

    cpdef load(self, BodyState other)
    cpdef place(self, int x, int y)
    cpdef knock(self, int vx, int vy, int stun=*)
    cdef void settle(self, int mode) noexcept
    cpdef bint fits(self, Terrain terrain, int x, int y) except -1
    cdef int hand_x(self, int way) noexcept
    cdef int underfoot(self, Terrain terrain) except -1
    @cython.locals(way=int, ahead=int, last=int, top=int, bottom=int)
    cdef bint slide(self, Terrain terrain, int pixels) except -1
    @cython.locals(left=int, right=int, above=int)
    cdef bint rise(self, Terrain terrain, int pixels) except -1
    @cython.locals(below=int)
    cdef bint sink(self, Terrain terrain, int pixels, int stoppers) except -1
    @cython.locals(x=int, y=int, riding=bint, flags=int)
    cpdef give_way(self, Terrain terrain, Box box, int dx, int dy)
