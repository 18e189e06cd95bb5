cimport cython

from undercroft.games.caves.play.thing cimport Thing
from undercroft.games.caves.play.world cimport World

cdef int CREATURE, ITEM, ON_START, SOLID, TILE, TREASURE

@cython.locals(world=World, thing=Thing)
cpdef World build_world(level, progress, rng, peaceful, pack)
@cython.locals(column=int, row=int, across=int, down=int, height=int, slack=int, drop=int, x=int, y=int)
@cython.locals(thing=Thing)
cdef _place(World world, entity, name, kind)
cdef _customise(Thing thing, properties)
