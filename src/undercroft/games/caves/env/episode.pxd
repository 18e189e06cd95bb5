cimport cython

from undercroft.envs.episode cimport Episode
from undercroft.games.caves.env.senses cimport Window
from undercroft.games.caves.play.step cimport play_step
from undercroft.games.caves.play.world cimport World
from undercroft.platformer.body cimport Body

cdef int TILE


cdef class CaveEpisode(Episode):
    cdef public object _game
    cdef public World _world
    cdef int _across, _down, _deepest, _depth, _hearts
    cdef long long _money

    @cython.locals(body=Body)
    cdef int _advance(self) except? -1
    @cython.locals(
        world=World, reward=double, hearts=int, money=cython.longlong, lost=int, gained=cython.longlong, row=int, _=int
    )
    cpdef double play(self, int held, int times, worth) except? -1
    @cython.locals(layers=Window)
    cpdef show(self, window, int slot)
