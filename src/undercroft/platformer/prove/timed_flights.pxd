cimport cython

from undercroft.platformer.body cimport Body
from undercroft.platformer.hero_body cimport Figures, HeroBody
from undercroft.platformer.prove.hero_controller cimport HeroController
from undercroft.platformer.terrain cimport Terrain

ctypedef long long i64

cdef int DASH, JUMP, LEFT, RIGHT, JUMPED, SPRUNG, AIRBORNE, STANDING, UNIT
cdef int LONGEST_RUN, FARTHEST_BACK, SPEEDS, PHASES, PLACES, LEGS, SPENDINGS, BUTTON_BITS


@cython.final
@cython.no_gc
cdef class Moment:
    cdef HeroBody body
    cdef i64 entry, likeness
    cdef int rank, leg


@cython.final
cdef class TimedFlights:
    cdef HeroController controller
    cdef Terrain terrain
    cdef HeroBody hero
    cdef Figures figures
    cdef int way, ahead
    cdef list trail, turns, found
    cdef dict highest, waiting
    cdef set ends

    @cython.locals(moment=Moment, inputs=list, entry=i64, link=i64)
    cpdef list next_landing(self, i64 end)
    @cython.locals(hero=HeroBody, entry=i64, start=int, back=int, before=Body, after=Body, moved=bint, _=int)
    cdef int _back_away(self) except -1
    @cython.locals(steps=int)
    cdef int _stops(self) except -1
    cdef bint _walks(self, int buttons) except -1
    cdef bint _press(self, int buttons) except -1
    @cython.locals(hero=HeroBody, moment=Moment, goes_on=bint, after=Body, _=int)
    cdef void _run_up(self, i64 entry)
    @cython.locals(body=HeroBody, figures=Figures, holding=bint)
    cdef void _go_on(self, Moment moment)
    @cython.locals(terrain=Terrain)
    cdef bint _is_at_wall(self, HeroBody body) except -1
    @cython.locals(hero=HeroBody, controller=HeroController, likeness=i64, leg=int, moment=Moment)
    cdef void _try(self, Moment parent, int buttons)
    @cython.locals(body=HeroBody, turn=i64)
    cdef void _queue(self, Moment moment)
    cdef int _spent(self, HeroBody body) noexcept
    @cython.locals(hero=HeroBody, figures=Figures, key=i64)
    cdef i64 _likeness(self) noexcept
    @cython.locals(moment=Moment)
    cdef Moment _moment(self, i64 entry, int rank, int leg)
    cdef int _note(self, i64 before, int buttons) except -1
