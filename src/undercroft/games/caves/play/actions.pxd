cimport cython

from undercroft.games.caves.play.thing cimport Thing
from undercroft.games.caves.play.world cimport World

cdef int ANY_ROLE, ATTACK, CREATURE, CYCLE, DOWN, FLIPPING, GONE, ITEM, PAY, REACH, STANDING, TEETER_STEPS, UP

cpdef use_hands(World world, int pressed)
cpdef mind_load(World world, Thing load)
@cython.locals(left=int, right=int)
cdef list _in_reach(World world, int roles)
@cython.locals(thing=Thing)
cdef _attack(World world)
@cython.locals(thing=Thing, nearest=Thing, x=int)
cdef bint _pick_up(World world) except -1
cdef _throw(World world, Thing thing)
cdef _throw_bomb(World world)
cdef _cycle_tool(World world)
