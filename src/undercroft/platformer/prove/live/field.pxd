cimport cython

cdef int CLIMBABLE, DEADLY, LIQUID, PLATFORM, SOLID, SPIKED, SPRINGY
cdef int DEEPEST, IN_THE_AIR, OFF_ROUTE, ON_SPIKES, OUT_OF_REACH, SPRING_RISE, THROUGH_ROCK, UNMEASURED


@cython.final
cdef class DistanceField:
    cdef readonly int width, height
    cdef readonly bint wrap
    cdef readonly bytearray flags
    cdef readonly list distance, onward, landing

    cpdef int index(self, int column, int row) except -1
    cpdef int across(self, int cell, int to) except? -1
    @cython.locals(here=int, below=int)
    cpdef bint is_hold(self, int cell) except -1
    @cython.locals(column=int)
    cpdef int beside(self, int cell, int way) except -2


@cython.final
cdef class Spread:
    cdef DistanceField field
    cdef bint off_walls
    cdef int rise, safe_fall
    cdef list reach, queue
    cdef bytearray spare, fixed
    cdef dict waiting

    @cython.locals(field=DistanceField, cell=int, distance=int)
    cpdef run(self, list sources)
    @cython.locals(field=DistanceField, here=int, way=int)
    cdef _settle(self, int distance, int cell, int onward, int landing, int up, int down, int over)
    @cython.locals(field=DistanceField, here=int, ends_flight=bint)
    cdef _extend(self, int distance, int cell, int onward, int landing, int up, int down, int over, int rising)
    cdef _add(self, int distance, int cell, int onward, int landing, int up, int down, int over)
    @cython.locals(reach=int)
    cdef int _spare(self, int up, int down, int over) except? -1
    @cython.locals(spare=int, less=int)
    cdef bint _is_outdone(self, int cell, int up, int down, int over) except -1
    @cython.locals(way=int, side=int)
    cdef bint _by_wall(self, int cell) except -1
    @cython.locals(flags=bytearray, _=int)
    cdef bint _over_spring(self, int cell) except -1
