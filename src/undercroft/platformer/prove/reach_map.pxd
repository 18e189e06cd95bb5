cimport cython

from undercroft.platformer.terrain cimport Box, Terrain

cdef int CLIMBABLE, CLINGABLE, CUSHION, DEADLY, EXIT, FLOOR, LEDGE_LEFT, LEDGE_RIGHT, LIQUID, OPEN, PLATFORM
cdef int RUNG, SOLID, SPIKED, SPIKES, SPRINGY, WATER, STICKY
cdef int FAR, JUMP_LIFT, RUNG_LIFT, SAFE_DROP, SPAN, SPRING_LIFT, WIDEST_GAP
cdef tuple DISTANCES

@cython.locals(gap=int)
cdef int _nearest_bit(int bits, int to) noexcept


@cython.final
cdef class ReachMap:
    cdef readonly int stride, swept
    cdef public int serial
    cdef readonly bytearray offers, visited, lift
    cdef readonly list distance

    cpdef int index(self, int column, int row) noexcept
    cdef int lift_from(self, int offers, bint sprung) noexcept
    @cython.locals(box=Box, row=int, column=int, flags=int, index=int, offers=int, sprung=bint, lift=int, below=int)
    cdef list _mark_cells(self, Terrain terrain)
    @cython.locals(_=int)
    cdef void _cushion_under(self, int index)
    @cython.locals(wall=int)
    cdef bint _gives_hold(self, Terrain terrain, int column, int row, int side) except -1
    @cython.locals(index=int, distance=int)
    cdef void _measure(self, list queue)
    @cython.locals(known=int)
    cdef void _reach(self, list queue, int index, int distance)
    @cython.locals(found=list, own=int, column=int, first=int, last=int, depth=int, columns=int, holes=int)
    @cython.locals(left=int, span=int, clear=int, floors=int, bit=int, offers=int, spot=int, _=int)
    cpdef list landings(self, int start, int lift, int within)
    @cython.locals(offers=int, fresh=int, distance=int)
    cdef int _best_spot(self, int index, int depth, int within) except -1
