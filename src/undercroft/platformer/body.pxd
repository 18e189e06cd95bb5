cimport cython

from undercroft.platformer.climber cimport Climber
from undercroft.platformer.terrain cimport Box, Terrain

cdef int AIRBORNE, ATTACK, BOUNCED, BURNED, GLIDE, BRAKED, CLIMBING, CRUSHED, DEADLY, DOWN, EXIT
cdef int EXITED, FALLING, FELL_HARD, FELL_OUT, FLIPPING, FRAGILE, FULL_GRAVITY, GONE, HALF_PIXEL, HANGING
cdef int IMPALED, THRUST, JUMP, JUMPED, LANDED, LEFT, LETHAL, LIQUID, FALL_BRAKE, PLATFORM, PUSHABLE, PUSHED
cdef int RIGHT, RUN, RUN_SPEED, SLIPPERY, SOLID, SPIKED, TRACTION, SPLASHED, SPRINGY, HIGH_JUMP
cdef int SPRUNG, STANDING, STROKED, TETHER, THRUSTED, UP, WALK_SPEED, STICKY, GOAL, SHAPED
cdef int PUSH, RUN_PUSH, BLOCK_PUSH, HARDEST_PUSH, GROUND_FRICTION, SLIDE_FRICTION, AIR_FRICTION
cdef int STICKY_FRICTION, SINK_FRICTION, SWIM_FRICTION, BLOCK_SPEED, WIDE_STRIDE_SPEED, LADDER_LEAP_SPEED
cdef int FALL_SPEED, JUMP_SPEED, HIGH_JUMP_SPEED, STROKE, THRUST_SPEED, TUMBLE_GRAVITY, GRAVITY_RAMP
cdef int LEAN_STEPS, ATTACK_RUN_STEPS, GRAB_WAIT, SPRING_WAIT, FALL_STUN, SAFE_FALL, SPIKE_FALL, BRAKE_FALL
cdef int PLATFORM_STEPS, FRAGILE_STEPS, THRUST_FUEL, TEARING_STROKES, SPRING_REACH, SPRING_RISE, TETHER_LENGTH

@cython.locals(size=int)
cpdef int scaled(int speed, int percent) noexcept


cdef class Body(Climber):
    @cython.locals(twin=Body)
    cpdef Body copy(self)
    @cython.locals(box=Box, fallen=int, pressed=int)
    cpdef int step(self, Terrain terrain, int buttons) except -1
    cpdef bint at_exit(self, Terrain terrain) except -1
    @cython.locals(way=int, running=bint, letting_go=bint, jumping=bint)
    cdef _act(self, Terrain terrain, int buttons, int pressed)
    @cython.locals(stoppers=int, stuck=bint, floor=int, from_y=int)
    cdef _move(self, Terrain terrain, int buttons, int way, bint leaping, bint flapping)
    cdef int _footing(self, Terrain terrain) except -1
    @cython.locals(push=int, friction=int, top=int, shoving=bint, hand=int, pixels=int)
    cdef _go_sideways(self, Terrain terrain, int way, int floor, bint leaping, bint stuck)
    @cython.locals(submerged=bint)
    cdef _pull(self, Terrain terrain, int buttons, bint leaping, bint flapping, bint stuck)
    cdef _use_gear(self, Terrain terrain, int buttons, bint flapping)
    @cython.locals(pixels=int, clear=bint, feet=int)
    cdef bint _go_vertically(self, Terrain terrain, int stoppers) except -1
    @cython.locals(cushioned=bint, vx=int, rest_x=int, harm=int)
    cdef _land(self, Terrain terrain)
    cdef int _fall_harm(self) except -1
    @cython.locals(here=int, pixels=int, floor=int, rebound=int)
    cdef _tumble(self, Terrain terrain)
    @cython.locals(here=int, swimming=bint)
    cdef _meet_surroundings(self, Terrain terrain)
    @cython.locals(y=int, flags=int)
    cdef int _at_feet(self, Terrain terrain) except -1
    @cython.locals(flags=int)
    cdef _touch(self, Terrain terrain, int x, int y, int far_x, int far_y)
    cdef _launch(self, Terrain terrain)
    @cython.locals(near=bint)
    cdef bint _on_spring(self, Terrain terrain) except -1
    @cython.locals(row=int, platform=int, column=int, flags=int)
    cdef _weigh_on_floor(self, Terrain terrain)
    cdef void _die(self, int cause) noexcept
