cimport cython

from undercroft.platformer.generate.draft cimport LevelDraft
from undercroft.packs.roll_chain cimport RollChain
from undercroft.core.rng cimport Rng

@cython.locals(stream=Rng)
cpdef populate(LevelDraft draft, content, Rng rng)

@cython.locals(chain=RollChain, barred=int, to_block=int, spared=int, cells=list, left=int, cell=int)
cdef _run(LevelDraft draft, content, spawn, Rng rng)
