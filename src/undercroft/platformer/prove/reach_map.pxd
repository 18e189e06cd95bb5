cimport cython

from undercroft.platformer.terrain cimport Box, Terrain

ctypedef long long i64

cdef int CLIMBABLE, CLINGABLE, CUSHION, DEADLY, EXIT, FLOOR, LEDGE_LEFT, LEDGE_RIGHT, LIQUID, OPEN, PLATFORM
cdef int RUNG, SOLID, SPIKED, SPIKES, SPRINGY, WATER, STICKY
cdef int FAR, GOAL, SHAPED, MOST_SKY, MOST_CUSHIONED
cdef tuple DISTANCES

@cython.locals(gap=int)
cdef int _nearest_bit(long long bits, int to, int middle) noexcept


@cython.final
cdef class ReachMap:
    cdef readonly int stride, swept, sky
    cdef int jump_lift, rung_lift, spring_lift, span, drift, safe_drop, columns, rows
    cdef bint wrap, has_goal, hangs, wall_jump, climbs, swims
    cdef tuple spans
    cdef public int serial
    cdef readonly bytearray offers, visited, lift
    cdef readonly list distance

    cpdef int index(self, int column, int row) noexcept
    cpdef int row_of(self, int index) except? -1
    @cython.locals(column=int)
    cdef inline int beside(self, int index, int across) noexcept
    @cython.locals(columns=int, width=int)
    cdef int across(self, int start, int end) noexcept
    cdef int lift_from(self, int offers, bint sprung) noexcept
    @cython.locals(box=Box, row=int, column=int, flags=int, index=int, offers=int, sprung=bint, lift=int, below=int)
    @cython.locals(large=bint, under=int)
    cdef list _mark_cells(self, Terrain terrain)
    @cython.locals(clear=int, x=int, y=int)
    cdef bint _has_room(self, Terrain terrain, int column, int row) except -1
    @cython.locals(y=int, flags=int)
    cdef bint _wins(self, Terrain terrain, int column, int row) except -1
    @cython.locals(_=int)
    cdef void _cushion_under(self, int index)
    @cython.locals(wall=int)
    cdef bint _gives_hold(self, Terrain terrain, int column, int row, int side) except -1
    @cython.locals(index=int, distance=int)
    cdef void _measure(self, list queue)
    @cython.locals(known=int)
    cdef void _reach(self, list queue, int index, int distance)
    @cython.locals(found=list, middle=int, column=int, first=int, last=int, depth=int, here=int, index=int)
    @cython.locals(one=i64, own=i64, columns=i64, holes=i64, clear=i64, floors=i64)
    @cython.locals(span=int, bit=int, offers=int, spot=int, _=int)
    cpdef list landings(self, int start, int lift, int within)
    @cython.locals(offers=int, fresh=int, distance=int)
    cdef int _best_spot(self, int index, int depth, int within) except -1
