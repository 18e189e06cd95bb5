cimport cython

from undercroft.games.caves.generate.cave cimport Cave

cdef int AIR, BEDROCK, EARTH, ICE, MASONRY, SPIKES, SPRING, VINE, VINE_TOP, WATER
cdef int BURIED, CREATURE, FIXTURE, NO_SPEAR, ROOM_WIDTH, ROOM_HEIGHT

cpdef bint floor(Cave cave, int cell) except -1
cpdef bint dry_floor(Cave cave, int cell) except -1
cpdef bint wet_floor(Cave cave, int cell) except -1
cpdef bint raised_dry_floor(Cave cave, int cell) except -1
cpdef bint thick_floor(Cave cave, int cell) except -1
@cython.locals(far=bint)
cpdef bint far_floor(Cave cave, int cell) except -1
@cython.locals(above_last_rows=bint)
cpdef bint ceiling(Cave cave, int cell) except -1
@cython.locals(block=int, on_earth=bint)
cpdef bint grave_site(Cave cave, int cell) except -1
cpdef bint torch_site(Cave cave, int cell) except -1
cpdef bint spear_site(Cave cave, int cell) except -1
@cython.locals(above=int)
cpdef bint open_spear_site(Cave cave, int cell) except -1
@cython.locals(block=int, height=int)
cpdef bint spring_site(Cave cave, int cell) except -1
cpdef bint arrow_site(Cave cave, int cell) except -1
cpdef bint has_line_of_fire(Cave cave, int cell, int facing) except -1
@cython.locals(under=int)
cpdef bint loose_masonry(Cave cave, int cell) except -1
cpdef bint treasure(Cave cave, int cell) except -1
@cython.locals(walled=bint)
cpdef bint alcove(Cave cave, int cell) except -1
cpdef bint dry_alcove(Cave cave, int cell) except -1
@cython.locals(walled=bint)
cpdef bint slot(Cave cave, int cell) except -1
cpdef bint open_ground(Cave cave, int cell) except -1
cpdef bint vine(Cave cave, int cell) except -1
cpdef bint water(Cave cave, int cell) except -1
cpdef bint lava_surface(Cave cave, int cell) except -1
cdef bint _is_clear(Cave cave, int cell) except -1
@cython.locals(x=int)
cdef bint _on_seam(Cave cave, int cell) except -1
@cython.locals(block=int)
cdef bint _could_bear_spear(Cave cave, int cell) except -1
