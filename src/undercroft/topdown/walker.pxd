cimport cython

cdef int SEARCH_REACH, WALL, OPEN, TRAP, CHASM, HIDDEN_DOOR, SEARCH, TAKE, USE
cdef int TRODDEN, CLOSING, STAIRWAY, CONCEALED
cdef bytes ACROSS, DOWN, ENTRY_BITS
cdef object STEPPED, BLOCKED, NOTHING, NOTHING_FOUND, NOTHING_HERE, NO_POTION


@cython.final
cdef class Walker:
    cdef readonly object state, inventory
    cdef readonly int index, width, height
    cdef readonly bytearray cells, barriers
    cdef bytes _entries, _marks
    cdef dict _heaps, _one_ways
    cdef frozenset _goals
    cdef int _entrance, _exit

    cpdef turn(self, int move)
    @cython.locals(target=int)
    cpdef bint would_fall(self, int move) except -1
    @cython.locals(target=int)
    cdef int _target(self, int move) except -2
    @cython.locals(target=int)
    cdef _act(self, int move)
    cdef bint _is(self, int index, int mark) except -1
    @cython.locals(barrier=int)
    cdef _step(self, int target)
    @cython.locals(x=int, y=int, found=bint, row=int, column=int, index=int)
    cdef _search(self)
    cdef _take(self, index)
    cdef _use(self)
