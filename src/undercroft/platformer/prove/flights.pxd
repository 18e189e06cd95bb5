cimport cython

ctypedef unsigned long long word_t

cdef word_t FULL
cdef int LEFTMOST, RIGHTMOST, HIGHEST, LOWEST, FIRST_LINK, END_LINK, IN_DOUBT, PHASE_SIZE, THEN, WHERE, LEAST, MOST, LINK_SIZE
cdef int FARTHEST, THINNEST_WALL, FITS, GOAL, Y, LOW, HIGH, NEXT, NOTE_SIZE, WORDS_PER_PASS


@cython.final
cdef class Flights:
    cdef word_t[::1] masks, rows, moved, passing
    cdef int[::1] starts, phases, links, numbers, waiting, notes
    cdef int width, height, span, resting, passed, count, room, low, high
    cdef long long most_bytes, most_rows, work
    cdef bint wraps, thorough, in_doubt
    cdef readonly bint touches_goal
    cdef readonly int top
    cdef object allowance

    @cython.locals(busy=bint, phase=int, row=int)
    cpdef list fly(self)
    @cython.locals(row=int, note=int, low=int, high=int)
    cpdef list take(self, int phase)
    @cython.locals(at=int, note=int, start=int, low=int, high=int, word=int, following=int)
    @cython.locals(highest=int, lowest=int, first=int, end=int)
    cdef int _step(self, int phase, int row) except -1
    @cython.locals(word=int, way=int, y=int, goal=int, number=int, link=int)
    cdef void _sweep(self, int low, int high, int start, int down, int last, int first, int end) noexcept
    @cython.locals(forced=int, fits=int, way=int, done=int, reach=int, pixels=int, word=int)
    cdef void _spread(self, int y, int low, int high, int leftmost, int rightmost) noexcept
    @cython.locals(carried=word_t, xs=word_t, word=int)
    cdef inline void _shift(self, int low, int high, int pixels, word_t kept) noexcept
    @cython.locals(word=int, beyond=int, x=int)
    cdef void _join_sides(self, int low, int high) noexcept
    @cython.locals(fits=int, low=int, high=int, word=int)
    cdef inline bint _pass(self, int y) noexcept
    @cython.locals(allowed=int, row=int, low=int, high=int, word=int, xs=word_t, note=int)
    cdef inline void _add(self, int phase, int y, int mask) noexcept
    cdef int _make_room(self, int more) except -1
