from undercroft.games.caves.play.physics cimport make_room
from undercroft.games.caves.play.thing cimport Thing
from undercroft.games.caves.play.world cimport World

cdef int CREATURE, TARGET

cpdef bint bowl_over(Thing me, World world, means=*) except -1
