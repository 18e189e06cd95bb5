from undercroft.games.caves.play.creatures.parts cimport at_edge, march, near_player, pace, sees_player, side_of
from undercroft.games.caves.play.thing cimport Thing
from undercroft.games.caves.play.world cimport World

cdef int LOOK_EVERY
