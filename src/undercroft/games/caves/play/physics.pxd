cimport cython

from undercroft.platformer.body cimport scaled
from undercroft.platformer.terrain cimport Terrain
from undercroft.games.caves.play.thing cimport Thing

cdef int DEADLY, LIQUID, SOLID, SPIKED, SPRINGY, STICKY
cdef int CREATURE, DRIFT, GRAVITY, LAVA, PIXEL, ROCK, SPIKES, SPRING, STILL, SWIM, TUMBLE, WATER, WEB
cdef int FALL_SPEED, SINK_SPEED, SPIKE_SPEED, WALL_REBOUND, CEILING_REBOUND, FLOOR_GRIP, FARTHEST_NUDGE

@cython.locals(hazard=int)
cpdef int move(Thing me, Terrain terrain) except -1
cdef bint _lies_still(Thing me, Terrain terrain) except -1
@cython.locals(is_as_it_was=bint)
cpdef bint is_settled(Thing me, Terrain terrain) except -1
@cython.locals(falling=int)
cdef int _move(Thing me, Terrain terrain, bint limp) except -1
@cython.locals(here=int, underfoot=int)
cpdef int hazard_at(Thing me, Terrain terrain, int falling) except -1
cpdef bint fits(Thing me, Terrain terrain, int x, int y) except -1
@cython.locals(reach=int, across=int, down=int)
cpdef make_room(Thing me, Terrain terrain)
@cython.locals(travel=int)
cdef int _pixels_across(Thing me) except? -1
@cython.locals(travel=int)
cdef int _pixels_down(Thing me) except? -1
@cython.locals(way=int, ahead=int, dry=bint, _=int)
cdef bint _slide(Thing me, Terrain terrain) except -1
@cython.locals(way=int, ahead=int, stopped=bint, _=int)
cdef bint _climb_or_fall(Thing me, Terrain terrain) except -1
@cython.locals(left=int, right=int, under=int)
cdef bint _has_floor(Thing me, Terrain terrain) except -1
cdef _walk(Thing me, Terrain terrain)
@cython.locals(submerged=bint)
cdef _tumble(Thing me, Terrain terrain, int gravity)
