cimport cython

from undercroft.platformer.terrain cimport Box

cdef int CREATURE, PIXEL


@cython.final
cdef class Thing:
    # Waiting for memory is much of a step, so the fields lie in the order of how often they are read:
    # of every thing, of those in view, of those that move, and the rest.
    cdef public int x, y, half_width, half_height, wake, role
    cdef public bint held, buried, gone, acts
    cdef public int id
    cdef readonly int hooks
    cdef public int age, timer, reload, guard, grace, stun, motion, minds, blocked, impact, vx, vy, head
    cdef public int settled_x, settled_y, settled_at, shown_as, shown_rank
    cdef public bint grounded
    cdef public Box box
    cdef public str kind, mode
    cdef readonly object species, behaviour, act
    cdef public int health, gravity, facing, rest_x, rest_y, speed, count, link, owner, price
    cdef public int home_x, home_y, damage, glow_radius, glow_handicap, glow_reach, glow_age
    cdef public object properties

    @cython.locals(figures=tuple)
    cpdef begin(self, species, int number, int x, int y)
    cpdef bint is_limp(self) noexcept
    @cython.locals(near_side=int, far_side=int)
    cpdef bint overlaps(self, int left, int top, int right, int bottom) noexcept
    @cython.locals(across=int, down=int)
    cpdef bint near(self, int x, int y, int reach) noexcept
    @cython.locals(twin=Thing)
    cpdef Thing copy(self)
