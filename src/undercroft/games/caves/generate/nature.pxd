cimport cython

from undercroft.core.rng cimport Rng
from undercroft.packs.roll_chain cimport RollChain
from undercroft.platformer.generate.draft cimport LevelDraft

cdef int AIR, BEDROCK, SPIKES, TRUNK, TREE_TOP, LEAVES, BRANCH

@cython.locals(x=int, y=int, cell=int, corner=int)
cpdef finish_room(LevelDraft cave, room, Rng rng)

@cython.locals(highest=int, top=int, side=int, cell=int)
cdef _grow_tree(LevelDraft cave, room, int foot, Rng rng)

@cython.locals(spoken_for=int, cell=int, tile=int, veins=RollChain, buried=RollChain)
cpdef enrich_rock(LevelDraft cave, list rocks, Rng rng)

cdef bint _is_same_rock(LevelDraft cave, int cell, int rock) except -1
