cimport cython

from undercroft.platformer.generate.draft cimport LevelDraft

cdef int AIR, BEDROCK, EARTH, ICE, MASONRY, SPIKES, SPRING, VINE, VINE_TOP, WATER
cdef int BURIED, CREATURE, FIXTURE, NO_TRAP

@cython.locals(far=bint)
cpdef bint far_floor(LevelDraft cave, int cell) except -1
@cython.locals(block=int, on_earth=bint)
cpdef bint grave_site(LevelDraft cave, int cell) except -1
cpdef bint torch_site(LevelDraft cave, int cell) except -1
cpdef bint spear_site(LevelDraft cave, int cell) except -1
@cython.locals(above=int)
cpdef bint open_spear_site(LevelDraft cave, int cell) except -1
@cython.locals(block=int, height=int)
cpdef bint spring_site(LevelDraft cave, int cell) except -1
cpdef bint arrow_site(LevelDraft cave, int cell) except -1
cpdef bint has_line_of_fire(LevelDraft cave, int cell, int facing) except -1
@cython.locals(under=int)
cpdef bint loose_masonry(LevelDraft cave, int cell) except -1
cpdef bint treasure(LevelDraft cave, int cell) except -1
@cython.locals(walled=bint)
cpdef bint alcove(LevelDraft cave, int cell) except -1
cpdef bint dry_alcove(LevelDraft cave, int cell) except -1
@cython.locals(walled=bint)
cpdef bint slot(LevelDraft cave, int cell) except -1
cpdef bint open_ground(LevelDraft cave, int cell) except -1
cpdef bint vine(LevelDraft cave, int cell) except -1
cpdef bint water(LevelDraft cave, int cell) except -1
cpdef bint lava_surface(LevelDraft cave, int cell) except -1
@cython.locals(x=int)
cdef bint _on_seam(LevelDraft cave, int cell) except -1
@cython.locals(block=int)
cdef bint _could_bear_spear(LevelDraft cave, int cell) except -1
