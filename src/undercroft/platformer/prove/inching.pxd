cimport cython

from undercroft.platformer.body cimport Body
from undercroft.platformer.hero_body cimport Figures, HeroBody
from undercroft.platformer.prove.hero_controller cimport HeroController
from undercroft.platformer.terrain cimport Terrain

cdef int JUMP, LEFT, RIGHT, AIRBORNE, UNIT


@cython.final
cdef class Inching:
    cdef HeroController controller
    cdef Terrain terrain
    cdef HeroBody hero
    cdef int way
    cdef long long end
    cdef tuple steering

    cpdef list climb(self, Body body)
    cdef tuple _quick_way_up(self, Body start, int rest_x)
    cdef tuple _way_up(self, Body start)
    @cython.locals(controller=HeroController, hero=HeroBody, figures=Figures, jump=int, buttons=int)
    cdef list _jumps(self, Body start, tuple steering)
    @cython.locals(hero=HeroBody)
    cdef bint _is_back(self, Body start) except -1
