cimport cython

from undercroft.platformer.terrain cimport Box

cdef int CREATURE, PIXEL


@cython.final
@cython.no_gc
cdef class Thing:
    # Every step reads these of every thing, so they lie together, beside the reference count.
    cdef public int x, y, half_width, half_height, wake, role
    cdef public bint held, buried, gone, acts
    cdef readonly object species, behaviour
    cdef public object properties
    cdef public str kind, mode
    cdef public Box box
    cdef public int id, home_x, home_y, vx, vy, rest_x, rest_y, facing
    cdef public int motion, gravity, minds, health, speed, damage, head
    cdef public int blocked, impact, timer, reload, count, link, age, stun, guard, grace, price, owner
    cdef public bint grounded

    cpdef bint is_limp(self) noexcept
    @cython.locals(near_side=int, far_side=int)
    cpdef bint overlaps(self, int left, int top, int right, int bottom) noexcept
    @cython.locals(across=int, down=int)
    cpdef bint near(self, int x, int y, int reach) noexcept
    @cython.locals(twin=Thing)
    cpdef Thing copy(self)
