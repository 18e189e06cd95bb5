cimport cython

from undercroft.platformer.body cimport Body
from undercroft.platformer.terrain cimport Box, Terrain
from undercroft.games.caves.play.physics cimport hazard_at, is_settled, move
from undercroft.games.caves.play.resting cimport RestingThings
from undercroft.games.caves.play.thing cimport Thing
from undercroft.games.caves.play.world cimport World

cdef int VIEW_HEIGHT, VIEW_WIDTH, CREATURE, ITEM, LAVA, TREASURE, TUMBLE, WATER
cdef int ALWAYS, BURIED, FEELS_GROUND, FEELS_PLAYER, STILL, ON_COLLIDE, ON_HURTLE, ON_LIE, ON_TOUCH
cdef int HURTLING, TOUCH_REACH, COLLECT_REACH, ABYSS, REST_EVERY

@cython.locals(across=int, down=int, x=int, y=int, gap=int, thing=Thing, things=list, index=Py_ssize_t)
@cython.locals(newest=int, is_redrawn=bint, resting=RestingThings, body_x=int, body_y=int)
cpdef step_things(World world, Body body)
cdef int _ground(Terrain terrain) except? -2
@cython.locals(ground=int, left=int, right=int)
cdef _disturb(World world, Body body)
@cython.locals(stirring=list, thing=Thing, roles=int)
cdef _let_rest(World world)
@cython.locals(roles=int)
cdef int _roles_at_rest(Thing me, Terrain terrain) except -1
@cython.locals(hazard=int, limp=bint, reach=int)
cdef _step(Thing me, World world, Body body)
cdef void _count_down(Thing me) noexcept
cdef void _carry(Thing me, Body body) noexcept
@cython.locals(box=Box, across=int, down=int)
cdef _move_box(Thing me, World world, Body body)
@cython.locals(inside=bint, counts=bint, thing=Thing, box=Box)
cpdef bint movement_in(World world, Body body, int left, int top, int right, int bottom) except -1
@cython.locals(level_with=bint, thing=Thing, box=Box)
cpdef int side_with_company(World world, Body body, int x, int y, int reach) except? -2
@cython.locals(thing=Thing)
cpdef list things_near(World world, int x, int y, int across, int down)
