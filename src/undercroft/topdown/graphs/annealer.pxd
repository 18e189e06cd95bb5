cimport cython

from undercroft.core.rng cimport Rng

cdef int EMPTY, LENGTH_COST, BEND_COST


@cython.final
cdef class Annealer:
    cdef int count, side, stress_percent, crossing_cost
    cdef Rng rng
    cdef int[::1] tails, heads, starts, spans, weights, xs, ys, slots

    @cython.locals(side=int, slot=int, room=int, x=int, y=int, best=int, least=int, dx=int, dy=int)
    cpdef start(self, list places, list order=*)
    @cython.locals(total=int, room=int)
    cpdef int crossings(self) except -1
    @cython.locals(sweep=int, heat=int, room=int)
    cpdef cool(self, list rooms, int sweeps, int hottest, int coldest)
    @cython.locals(link=int, tail=int, head=int, axis=int, gap=int, step=int)
    cpdef bint draw_in(self) except -1
    @cython.locals(group=list, is_moving=bytearray, room=int, x=int, y=int, other=int, link=int, before=int)
    cdef bint _try_shift(self, int first, int fixed, int dx, int dy) except -1
    @cython.locals(room=int)
    cdef _shift(self, list group, int dx, int dy)
    @cython.locals(rng=Rng, first=int, anchor=int, reach=int, x=int, y=int, other=int, old_x=int, old_y=int)
    cdef _try_move(self, int room, int allowance)
    cdef void _put(self, int room, int x, int y) noexcept
    @cython.locals(x=int, y=int, cost=int, other=int, pair=int, off=int, link=int, dx=int, dy=int)
    cdef int _strain(self, int room) noexcept
    @cython.locals(x=int, y=int, found=int, link=int, tail=int, head=int, ax=int, ay=int, bx=int, by=int,
                   side=int, own=int, far_x=int, far_y=int, dx=int, dy=int, parts=int, rest=int, part=int)
    cdef int _conflicts(self, int room) noexcept
