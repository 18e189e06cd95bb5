cimport cython

from undercroft.games.caves.generate.cave cimport Cave
from undercroft.packs.roll_chain cimport RollChain
from undercroft.core.rng cimport Rng

@cython.locals(stream=Rng)
cpdef populate(Cave cave, kit, Rng rng)

@cython.locals(dice=RollChain, barred=int, to_block=int, spared=int, cells=list, left=int, cell=int)
cdef _run(Cave cave, spawn, Rng rng)
