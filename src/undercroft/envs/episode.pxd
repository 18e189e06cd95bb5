cdef class Episode:
    cdef public object level, ids, controls, look
    cdef public bint won, over
    cdef public list played
    cdef public dict plans

    cpdef double play(self, int held, int times, worth) except? -1
    cpdef show(self, window, int slot)
