cimport cython

from undercroft.games.caves.play.thing cimport Thing

cdef int ALWAYS, MOST_RESTING, VIEW_HEIGHT, VIEW_WIDTH


@cython.final
cdef class RestingThings:
    cdef readonly list things
    cdef readonly Py_ssize_t count
    cdef int view_x, view_y, turn, ground
    cdef bint has_columns
    cdef int[64] ids, lefts, tops, rights, bottoms, wakes, roles, ages, notes

    cdef _make_columns(self)
    @cython.locals(at=Py_ssize_t)
    cdef bint add(self, Thing thing, int roles) except -1
    @cython.locals(thing=Thing, row=Py_ssize_t)
    cdef remove(self, Py_ssize_t at)
    cdef clear(self)
    cdef void _copy_row(self, Py_ssize_t old, Py_ssize_t new) noexcept
    @cython.locals(at=int)
    cdef int row_of(self, int number) noexcept
    @cython.locals(at=Py_ssize_t, found=int)
    cdef int last_within(self, int left, int top, int right, int bottom, int roles) noexcept
    @cython.locals(across=bint)
    cdef bint overlaps(self, Py_ssize_t at, int left, int top, int right, int bottom) noexcept
    @cython.locals(left=int, top=int, wake=int)
    cdef bint _is_awake(self, Py_ssize_t at) noexcept
    @cython.locals(at=Py_ssize_t)
    cdef void end_step(self) noexcept
    @cython.locals(at=Py_ssize_t, thing=Thing)
    cdef tell_ages(self)
