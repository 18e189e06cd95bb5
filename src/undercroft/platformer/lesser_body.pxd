cimport cython

from undercroft.platformer.body cimport Body, scaled
from undercroft.platformer.body_state cimport BodyState
from undercroft.platformer.terrain cimport Terrain


cdef class LesserBody(Body):
    cdef int percent
    cdef readonly bint grabs

    @cython.locals(twin=LesserBody)
    cpdef Body copy(self)
    @cython.locals(lesser=LesserBody)
    cpdef load(self, BodyState other)
    cdef catch_wall(self, Terrain terrain, int way, int from_y)
    cdef start_flip(self, Terrain terrain, int way)
    cdef _pull(self, Terrain terrain, int buttons, bint leaping, bint flapping, bint stuck)
