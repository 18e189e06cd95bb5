cimport cython

from undercroft.platformer.body cimport Body

cdef int DOWN, HANGING, STANDING, UP, SIDE_MARGIN, PAN_WAIT, PAN_SPEED, PAN_REACH, _WIDTH, _HEIGHT

cdef int _within(int value, int low, int high) noexcept


@cython.final
cdef class Camera:
    cdef readonly int last_x, last_y, margin, x, y, level_y, pan, gaze_steps

    @cython.locals(still=bint, gaze=int, aim=int, x=int, y=int)
    cpdef follow(self, Body body)
    @cython.locals(twin=Camera)
    cpdef Camera copy(self)
