cimport cython

from undercroft.games.caves.generate.cave cimport Cave
from undercroft.packs.roll_chain cimport RollChain
from undercroft.core.rng cimport Rng

cdef int AIR, BEDROCK, SPIKES, TRUNK, TREE_TOP, LEAVES, BRANCH, ROOM_WIDTH, ROOM_HEIGHT

@cython.locals(x=int, y=int, cell=int, corner=int)
cpdef paint_room(Cave cave, room, kit, Rng rng)

@cython.locals(inks=dict, step=int, start=int, cell=int, row=str, dice=RollChain)
cdef _stamp(Cave cave, room, str kind, int left, int top, kit, Rng rng)

cdef _pick(Cave cave, str kind, kit, Rng rng)

@cython.locals(highest=int, top=int, side=int, cell=int)
cdef _grow_tree(Cave cave, room, int foot, Rng rng)

@cython.locals(rocks=list, spoken_for=int, cell=int, tile=int, veins=RollChain, buried=RollChain)
cpdef enrich_rock(Cave cave, kit, Rng rng)

cdef bint _is_same_rock(Cave cave, int cell, int rock) except -1
