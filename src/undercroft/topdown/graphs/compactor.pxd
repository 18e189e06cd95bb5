cimport cython

from undercroft.core.rng cimport Rng
from undercroft.topdown.graphs.router cimport Router

cdef int NONE, STAGES, CORRIDOR_COST, WAY_COST, GRAVITY, WALL_WORTH, EDGE, STATES_PER_MOVE, FEW, NEAR


@cython.final
cdef class Compactor:
    cdef Router router
    cdef Rng rng
    cdef int count, moved, radius, wall_worth
    cdef list lifted
    cdef unsigned char[::1] is_odd, is_moved
    cdef int[::1] ideals, limits, boxes, olds, links, starts, group, leasts, middle

    @cython.locals(rng=Rng, router=Router, stage=int, heat=int, made=int, work=cython.longlong, link=int)
    cpdef cool(self, int moves, int hottest)
    @cython.locals(axis=int, total=int, room=int)
    cdef void _find_middle(self) noexcept
    @cython.locals(place=int, room=int, side=int)
    cdef void _copy(self, int[::1] source, int[::1] target) noexcept
    cdef void _take(self, int room) noexcept
    cdef int _beyond(self, int link, int room) noexcept
    @cython.locals(rng=Rng, router=Router, room=int, anchor=int, kind=int, axis=int, step=int)
    cdef bint _propose(self, int link) except -1
    cdef void _shift(self, int room, int axis, int step) noexcept
    @cython.locals(router=Router, place=int, room=int, other=int, end=int, link=int, is_near=bint)
    cdef bint _follow(self, int axis, int step, int most, bint is_soft) except -1
    cdef _give_way(self, int room, int axis, int step, bint is_soft, bint is_last)
    @cython.locals(rng=Rng, boxes=cython.int[::1], olds=cython.int[::1], is_turned=int, mirrors=int, place=int, at=int,
                   axis=int, first=int, last=int, least=int, greatest=int, facing=int, gap=int, step=int)
    cdef _jump(self, int room, int anchor, int most)
    @cython.locals(place=int, room=int, end=int, other=int)
    cdef void _gather(self, int first, int anchor, int most) noexcept
    cdef bint _collide(self, int one, int other) noexcept
    @cython.locals(axis=int, first=int, last=int)
    cdef bint _fits(self, int room) noexcept
    @cython.locals(router=Router, guess=int, place=int, room=int, end=int, link=int, detour=int, other=int, gain=int)
    cdef bint _is_kept(self, int chosen, int allowance) except -1
    @cython.locals(at=int, x=int, y=int, width=int, height=int, narrow=int, wide=int, far=int)
    cdef int _strain(self, int[::1] boxes, int room) noexcept
    @cython.locals(router=Router, place=int, link=int, cost=int, least=int, is_laid=bint)
    cdef bint _rejoin(self, int chosen, int allowance) except -1
    @cython.locals(place=int)
    cdef void _move_walls(self, int[::1] source, int[::1] target) noexcept
    cdef _lift(self, int link)
    @cython.locals(router=Router, at=int, end=int, link=int, door=int, side=int, axis=int, ahead=int, aside=int,
                   place=int, cell=int)
    cdef _lift_disturbed(self, int room)
    @cython.locals(way=list)
    cdef int _door(self, int link, int room) except -2


cdef int _price(int cost) noexcept
@cython.locals(ours=int, theirs=int, across=int, down=int)
cdef int _shared(int[::1] boxes, int one, int other) noexcept
