cimport cython


@cython.final
cdef class LevelDraft:
    cdef readonly object plan, tiles, kinds
    cdef readonly int width, height, size, room_width, room_height, bedrock
    cdef public int entrance, exit
    cdef public object hero
    cdef readonly bytearray cells, notes
    cdef readonly bytes solid, liquid, deadly, natural
    cdef readonly dict uses
    cdef public list entities, obstacles
    cdef readonly list blocks, floors, ceilings, fillings

    cpdef int cell(self, int x, int y) noexcept
    cpdef tuple point(self, int cell)
    cpdef int tile(self, int cell) except -1
    cpdef bint is_solid(self, int cell) except -1
    cpdef bint is_liquid(self, int cell) except -1
    cpdef bint is_floor(self, int cell) except -1
    cpdef bint is_clear(self, int cell) except -1
    cpdef bint noted(self, int cell, int notes) except -1
    cpdef note(self, int cell, int notes)
    @cython.locals(x=int, y=int)
    cpdef note_box(self, int left, int top, int width, int height, int notes)
    @cython.locals(across=int, down=int)
    cpdef bint within(self, int cell, int other, int tiles) except -1
    cpdef add(self, str name, int cell, properties)
    cpdef bury(self, str name, int cell)
    @cython.locals(cell=int)
    cpdef draw_border(self, bint open_bottom)
    @cython.locals(corner=int, x=int, y=int)
    cpdef scan(self)
    cdef _scan_cell(self, int cell)
    @cython.locals(x=int)
    cdef list _border(self)
