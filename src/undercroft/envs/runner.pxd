cimport cython

from undercroft.envs.episode cimport Episode


@cython.final
cdef class Runner:
    cdef readonly list holds
    cdef public object rewards
    cdef readonly Episode episode
    cdef readonly object seed
    cdef readonly long long limit
    cdef readonly bint ended

    @cython.locals(episode=Episode, hold=tuple, reward=double)
    cpdef double play(self, int action) except? -1


@cython.final
cdef class RunnerBatch:
    cdef list runners
    cdef readonly list episodes
    cdef readonly object seeds, depths

    @cython.locals(count=Py_ssize_t)
    cpdef bint takes(self, list actions) except -1
    @cython.locals(index=Py_ssize_t, runner=Runner, reward=double)
    cpdef play(self, list actions, window)
    @cython.locals(index=Py_ssize_t, runner=Runner)
    cpdef list ended(self)
    @cython.locals(index=Py_ssize_t, runner=Runner)
    cpdef catch_up(self)
