cimport cython

from undercroft.platformer.terrain cimport Box

cdef int CREATURE, PIXEL


@cython.final
cdef class Thing:
    cdef public object species, properties
    cdef public str kind, mode
    cdef public Box box
    cdef public int id, x, y, home_x, home_y, vx, vy, rest_x, rest_y, facing
    cdef public int half_width, half_height, role, motion, gravity, minds, wake, health, speed, damage, head
    cdef public int blocked, impact, timer, reload, count, link, age, stun, guard, grace, price, owner
    cdef public bint grounded, held, buried, gone

    cpdef bint is_limp(self) noexcept
    @cython.locals(near_side=int, far_side=int)
    cpdef bint overlaps(self, int left, int top, int right, int bottom) noexcept
    @cython.locals(across=int, down=int)
    cpdef bint near(self, int x, int y, int reach) noexcept
    @cython.locals(twin=Thing)
    cpdef Thing copy(self)
