from undercroft.games.caves.play.items.item cimport bowl_over
from undercroft.games.caves.play.thing cimport Thing
from undercroft.games.caves.play.world cimport World

cdef int HITTABLE
