cimport cython

cdef int BARRED, FLOOR, LADDER_TOP, OPEN, PLATFORM, RUNG, SHAFT
cdef int NEVER, REMEMBERED, JUMP_COST, LADDER_COST, PERCH_COST, PRICE, CLAIM, RELEASE

@cython.locals(less=int, more=int)
cdef int _serving_both(int one, int other) noexcept


@cython.final
cdef class TrailSearch:
    cdef int width, height, size, across, tall, start, goal
    cdef object margin
    cdef bytes prices
    cdef readonly bytearray claims
    cdef list moves, before, arrival

    @cython.locals(x=int, y=int, move=tuple, across=int, down=int, over=int, stop=int, total=int, best=int)
    cdef _expand(self, int cell, int cost, list costs, list queue)
    @cython.locals(across=int, down=int, over=int, _=int)
    cdef _recall(self, int stop, int action)
    @cython.locals(width=int, stop=int, head=int, price=int, left=int, rows=int, corner=int)
    cdef int _stride(self, int cell, int across, int down, int over, int action) except -1
    @cython.locals(price=int, row=int, column=int, cell=int, claim=int, both=int, each=int)
    cdef int _need_box(self, int corner, int columns, int rows, int need, int action) except -1
