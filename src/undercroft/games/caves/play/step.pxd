cimport cython

from undercroft.platformer.body cimport Body
from undercroft.games.caves.play.entity_step cimport step_things
from undercroft.games.caves.play.world cimport World

cdef int ACTIONS, WARNING_STEP

@cython.locals(body=Body, happened=int, actions=int, pressed=int)
cpdef play_step(World world, int buttons)
@cython.locals(steps=int)
cdef _keep_time(World world)
@cython.locals(body=Body, bits=int)
cdef _feel(World world, int happened)
