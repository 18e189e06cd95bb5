cimport cython

from undercroft.envs.episode cimport Episode
from undercroft.games.dungeon.env.senses cimport Window
from undercroft.topdown.walk cimport Walk


cdef class DungeonEpisode(Episode):
    cdef public Walk walk
    cdef bytes _figures, _counts
    cdef object _keys, _key_names

    @cython.locals(walk=Walk, found=int, event=str)
    cpdef double play(self, int held, int times, worth) except? -1
    @cython.locals(layers=Window, walk=Walk)
    cpdef show(self, window, int slot)
