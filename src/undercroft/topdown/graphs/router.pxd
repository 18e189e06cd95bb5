cimport cython

from undercroft.topdown.rooms.room cimport Room

cdef int STEP_COST, TURN_COST, AIM_COST, NONE


@cython.final
cdef class Router:
    cdef readonly int width, height
    cdef readonly long long work
    cdef readonly list rooms, ways
    cdef int entries, limit, goal
    cdef unsigned char[::1] walls, crowds
    cdef readonly int[::1] boxes, tails, heads, costs
    cdef int[::1] links, spent, before, states, nexts, chains

    @cython.locals(at=int, room=Room)
    cpdef Room place(self, int number)
    @cython.locals(left=int, top=int, right=int, bottom=int, x=int, y=int)
    cdef void add_walls(self, int[::1] boxes, int room, int count) noexcept
    cpdef lay(self, int link, list way, int cost)
    cpdef lift(self, int link)
    @cython.locals(cell=int, row=int, column=int)
    cdef _mark(self, list way, int link, int count)
    cdef int stride(self, int axis) noexcept
    cdef bint _is_vacant(self, int cell, int walls) noexcept
    cdef bint is_clear(self, int cell) noexcept
    @cython.locals(at=int, x=int, y=int, across=int, down=int, keeper=Room)
    cdef bint allows_door(self, int room, int cell) except -1
    @cython.locals(ours=int, theirs=int)
    cdef int overlap(self, int one, int other, int axis) noexcept
    @cython.locals(across=int, down=int)
    cpdef int least_cost(self, int link) except -1
    @cython.locals(one=int, other=int, axis=int, choices=int, length=int, ahead=int, aside=int, is_forward=bint,
                   first=int, middle=int, step=int, choice=int, start=int, end=int, clear=int, is_free=bint, walls=int)
    cpdef bint lay_straight(self, int link) except -1
    @cython.locals(one=int, total=int, side=int, axis=int, ahead=int, aside=int, place=int, door=int, step=int,
                   cost=int, state=int, way=list)
    cpdef bint lay_bent(self, int link, int limit, bint is_aimed) except -1
    @cython.locals(total=int, entry=int, state=int, side=int, axis=int, cell=int, cost=int)
    cdef int _search(self, int start, bint is_aimed) except -2
    @cython.locals(at=int, x=int, y=int, across=int, down=int, total=int)
    cdef void _queue(self, int state, int cost, int before) noexcept
    @cython.locals(room=Room, far=Room, x=int, y=int, far_x=int, far_y=int, reach=int)
    cdef int _aim(self, int door, int one, int other) except -1
