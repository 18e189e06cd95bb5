cimport cython

from undercroft.platformer.hero_body cimport Figures, HeroBody
from undercroft.platformer.prove.move_controller cimport MoveController

cdef int DASH, DOWN, JUMP, LEFT, RIGHT, UP, EXITED, GRABBED, LANDED, SPRUNG, SLIDING_STEPS
cdef int CLIMBABLE, DEADLY, LIQUID, PLATFORM, SLIPPERY, SOLID, STICKY
cdef int AIRBORNE, CLIMBING, FLIPPING, HANGING, STANDING, UNIT, LONGEST_RUN_UP, BOTTOMLESS
cdef int DASH_OFF, DROP, FLOOR, HOP, LEAP, LEDGE_LEFT, LEDGE_RIGHT, RISE, RUNG, SCALE, SHOVE, STEP
cdef int VAULT, WAIT, WATER


cdef class HeroController(MoveController):
    cdef HeroBody hero
    cdef Figures figures
    cdef int goal_y, wall_y, backing
    cdef bint launching

    @cython.locals(hero=HeroBody, side=int)
    cdef int spot_now(self) except -1
    cdef int legs_y(self) noexcept
    @cython.locals(hero=HeroBody, soles=int)
    cdef int footing_x(self) except? -1
    @cython.locals(hero=HeroBody, figures=Figures, flying=bint, shift=int, key=cython.longlong, top=int, push=int)
    cdef long long likeness(self, long long ground, bint fine) except? -1
    @cython.locals(hero=HeroBody, figures=Figures, flying=bint, stuck=int, _=int)
    cdef bint try_buttons(self, int buttons, bint fine) except -1
    @cython.locals(hero=HeroBody, figures=Figures)
    cdef bint _prepare(self) except -1
    cdef int _steps_needed(self) noexcept
    @cython.locals(hero=HeroBody, column=int, row=int, passed=bint)
    cdef bint _has_arrived(self) except -1
    cdef bint _come_to_rest(self) except -1
    @cython.locals(hero=HeroBody, style=int, buttons=int)
    cdef int _choose(self) except -1
    @cython.locals(hero=HeroBody)
    cdef int _step_on(self) except -1
    @cython.locals(hero=HeroBody, figures=Figures, style=int, way=int, ahead=int, lining_up=int, turning=int)
    @cython.locals(speed=int, stride=int, clear=bint)
    cdef int _take_off(self, int buttons) except -1
    cdef int _new_jump(self) noexcept
    @cython.locals(hero=HeroBody, speed=int, push=int, need=int, ahead=int, behind=int)
    cdef int _run_up(self, int way) except? -1
    cdef bint _is_runway(self, int across) except -1
    @cython.locals(hero=HeroBody)
    cdef bint _bears(self, int x) except -1
    @cython.locals(hero=HeroBody, figures=Figures)
    cdef int _push(self) except -1
    @cython.locals(hero=HeroBody, miss=int, way=int, steps=int)
    cdef int _steer(self, int aim) except -1
    @cython.locals(speed=int, push=int)
    cdef int _braking(self, int steps) except? -1
    @cython.locals(hero=HeroBody, figures=Figures, buttons=int, rising=bint, slow=bint, holding=bint)
    cdef int _fly(self) except -1
    @cython.locals(hero=HeroBody, buttons=int)
    cdef int _scale(self) except -1
    @cython.locals(hero=HeroBody)
    cdef int _aim(self) except? -1
    @cython.locals(hero=HeroBody, figures=Figures, drop=int, share=int)
    cdef bint _can_wait(self, int fallen) except -1
    @cython.locals(hero=HeroBody, steps=int, left=int)
    cdef bint _is_high_enough(self) except -1
    @cython.locals(hero=HeroBody, figures=Figures, wall=int, drop=int, fallen=int, way=int, left=int, below=bint)
    @cython.locals(blocked=bint, under=int, urgent=bint, share=int)
    cdef int _use_abilities(self, int buttons) except -1
    @cython.locals(hero=HeroBody, soles=int)
    cdef bint _has_floor_within(self, int pixels) except -1
    @cython.locals(hero=HeroBody, figures=Figures, reach=int)
    cdef int _spare(self, int from_y) noexcept
    @cython.locals(figures=Figures, left=int, steps=int, drop=int)
    cdef int _steps_to_fall(self, int phase) except -1
    @cython.locals(hero=HeroBody)
    cdef int _wall_side(self) except -2
    @cython.locals(hero=HeroBody, x=int, y=int)
    cdef int _near(self, int across, int down) except -1
    cdef int _harmful(self) noexcept


cdef int _towards(int miss) noexcept
