cimport cython

from undercroft.platformer.body cimport Body
from undercroft.games.caves.play.actions cimport mind_load, use_hands
from undercroft.games.caves.play.entity_step cimport step_things
from undercroft.games.caves.play.world cimport World

cdef int ACTIONS, WARNING_STEP, BOUNCED, BRAKED, EXITED, SPLASHED

@cython.locals(body=Body, happened=int, actions=int, pressed=int)
cpdef bint play_step(World world, int buttons) except -1
@cython.locals(steps=int)
cdef _keep_time(World world)
@cython.locals(body=Body, bits=int)
cdef _feel(World world, int happened)
cdef _meet_death(World world)
