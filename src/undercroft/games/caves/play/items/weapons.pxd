from undercroft.games.caves.play.thing cimport Thing
from undercroft.games.caves.play.world cimport World

cdef int BACKSWING, HITTABLE, LASH, STICKY, SWING_STEPS, TILE
