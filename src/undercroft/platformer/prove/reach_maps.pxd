cimport cython

from undercroft.platformer.prove.reach_map cimport ReachMap
from undercroft.platformer.terrain cimport Box, Terrain

cdef int FAR, MAPPED_CELLS, PUSHABLE, SOLID


@cython.final
cdef class ReachMaps:
    cdef Terrain origin
    cdef object guide
    cdef bint fine
    cdef ReachMap first, cleared
    cdef int count
    cdef dict known

    @cython.locals(reach=ReachMap)
    cdef ReachMap of(self, Terrain terrain, int cell)
    @cython.locals(width=int, reached=bytearray, reach=ReachMap, row=int, column=int)
    cpdef bytes spots_reached(self)


@cython.locals(box=Box)
cdef tuple _arrangement(Terrain terrain, bint fine)
@cython.locals(row=int, column=int)
cdef Terrain _without_blocks(Terrain terrain)
