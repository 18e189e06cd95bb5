cimport cython

from undercroft.core.rng cimport Rng
from undercroft.games.dungeon.generate.dealer cimport Dealer, RoomQueue


@cython.final
cdef class RunPlan:
    cdef readonly Rng rng
    cdef readonly object content, catalogue, options
    cdef _Course course

    cpdef bint can_have_feeling(self, int depth) except -1
    cpdef str feeling(self, int depth)
    cpdef floor(self, int depth)
    cdef int _mob_count(self, int depth) except -1


@cython.final
cdef class _Course:
    cdef RunPlan plan
    cdef RoomQueue specials, secrets
    cdef Dealer dealer
    cdef dict shares
    cdef object falls
    cdef list landings, late_rooms
    cdef int secrets_left, quest_depth
    cdef str quest_room

    cdef tuple up_to(self, int depth)
    @cython.locals(rng=Rng, large=bint, _=int)
    cdef tuple _share(self, int depth)
    @cython.locals(rng=Rng)
    cdef _enter(self, region)
    @cython.locals(slots=int, _=int)
    cdef list _special_rooms(self, int depth, region, Rng rng, bint large)
    @cython.locals(floors_left=int, count=int)
    cdef int _secret_count(self, int depth, region, Rng rng) except -1
    cdef dict _prizes(self, list rooms, region, Rng rng)
