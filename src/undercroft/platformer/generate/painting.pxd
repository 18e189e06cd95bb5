cimport cython

from undercroft.platformer.generate.draft cimport LevelDraft
from undercroft.packs.roll_chain cimport RollChain
from undercroft.core.rng cimport Rng

cdef int AIR

@cython.locals(x=int, y=int)
cpdef paint_room(LevelDraft draft, room, content, Rng rng)

@cython.locals(legend=dict, step=int, start=int, cell=int, row=str, chain=RollChain)
@cython.locals(index=Py_ssize_t, tile=RollChain, is_marked=bint)
cdef _stamp(LevelDraft draft, room, str kind, int left, int top, content, Rng rng)

cdef _pick(LevelDraft draft, str kind, content, Rng rng)
