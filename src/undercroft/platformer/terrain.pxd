cimport cython

cdef int DEADLY, FALLING, GOAL, LIQUID, PLATFORM, PUSHABLE, SHAPED, SOLID, UNIT
cdef int AIR, BLOCK_GRAVITY, BLOCK_TOP_SPEED, PLATFORM_GRAVITY, PLATFORM_TOP_SPEED


@cython.final
cdef class Box:
    cdef public int x, y, width, height, flags, tile, vy

    cpdef bint overlaps(self, int left, int top, int right, int bottom) noexcept
    @cython.locals(twin=Box)
    cpdef Box copy(self)


cdef int _across(int left, int right) noexcept


@cython.final
cdef class Terrain:
    cdef readonly int width, height, revision
    cdef readonly bint open_top, wrap, touch_kills, by_touch
    cdef const unsigned char *_low
    cdef const unsigned char *_high
    cdef readonly bytes table, shapes
    cdef readonly bytearray cells, low, high, wear
    cdef readonly list boxes, changed
    cdef readonly dict goal_parts

    cdef _point_at_flags(self)
    @cython.locals(index=int)
    cpdef int at(self, int column, int row) except -1
    @cython.locals(flags=int, row=int, column=int, index=int, box=Box)
    cpdef int touching(self, int left, int top, int right, int bottom) except -1
    @cython.locals(flags=int, row=int, column=int, own=int, across=int, shape=int, filled=int, line=int)
    @cython.locals(low=int, high=int)
    cdef int _touching_shapes(self, int left, int top, int right, int bottom) except -1
    @cython.locals(rows=tuple, filled=int, line=int)
    cdef bint _misses_goal(self, int column, int row, int left, int top, int right, int bottom) except -1
    cpdef bint blocked(self, int left, int top, int right, int bottom) except -1
    @cython.locals(flags=int)
    cpdef int floor(self, int left, int right, int y) except -1
    @cython.locals(column=int, at=int, low=int, high=int)
    cdef bint _has_top(self, int left, int right, int y) except -1
    cpdef put(self, int column, int row, int tile)
    cdef _replace(self, int column, int row, int tile)
    cpdef add(self, int column, int row, int flags)
    cpdef remove(self, int column, int row, int flags)
    @cython.locals(index=int)
    cdef bint _set(self, int column, int row, int flags) except -1
    @cython.locals(index=int)
    cpdef int wear_down(self, int column, int row) except -1
    @cython.locals(index=int, above=int)
    cpdef loosen(self, int column, int row)
    @cython.locals(row=int, column=int)
    cpdef loosen_unsupported(self)
    @cython.locals(ahead=int, box=Box)
    cpdef bint push(self, int x, int y, int way) except -1
    @cython.locals(under=int)
    cdef bint _rests(self, Box box) except -1
    @cython.locals(fallen=int)
    cpdef int drop(self, Box box) except -1
    @cython.locals(twin=Terrain, box=Box)
    cpdef Terrain copy(self)
