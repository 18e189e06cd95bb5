cimport cython

from undercroft.core.rng cimport Rng
from undercroft.platformer.terrain cimport Terrain
from undercroft.games.caves.play.camera cimport Camera
from undercroft.games.caves.play.physics cimport make_room
from undercroft.games.caves.play.player cimport Player
from undercroft.games.caves.play.progress cimport Progress
from undercroft.games.caves.play.resting cimport RestingThings
from undercroft.games.caves.play.thing cimport Thing

cdef int CLIMBABLE, DEADLY, DRIFT, EXIT, ITEM, LIQUID, NO_ID, ON_START, PLATFORM, SOLID, STILL, TREASURE
cdef int AROUND_X, AROUND_Y, SLACK, VIEW_HEIGHT, VIEW_WIDTH

@cython.locals(index=Py_ssize_t, thing=Thing)
cdef _drop_gone(list things, int first)


@cython.final
cdef class World:
    cdef readonly object level, content, ledger
    cdef readonly Player player
    cdef public Progress progress
    cdef readonly Terrain terrain
    cdef readonly Rng rng
    cdef readonly Camera camera
    cdef readonly bint peaceful
    cdef public list things, events
    cdef public tuple message
    cdef public int last_id, steps, message_timer, shaking
    cdef public bint dark, leaking
    cdef readonly int last_notice, first_gone, near_left, near_top, near_right, near_bottom
    cdef public list nearby
    cdef readonly RestingThings resting

    cdef _derive(self)
    cpdef emit(self, name, int x, int y, detail=*)
    cpdef shake(self, int steps)
    cpdef bint solid_at(self, int x, int y) except -1
    cpdef bint solid_in(self, int left, int top, int right, int bottom) except -1
    cpdef bint footing_at(self, int x, int y) except -1
    cpdef bint water_at(self, int x, int y) except -1
    cpdef bint lava_at(self, int x, int y) except -1
    cpdef bint climbable_at(self, int x, int y) except -1
    cpdef bint exit_at(self, int x, int y) except -1
    cpdef str tile_name(self, int column, int row)
    @cython.locals(left=int, top=int, right=int, bottom=int, across=int, down=int, thing=Thing)
    cpdef bint follow_player(self) except -1
    @cython.locals(across=bint)
    cpdef bint is_near(self, int left, int top, int right, int bottom) noexcept
    cpdef list candidates(self, int left, int top, int right, int bottom, int roles)
    @cython.locals(resting=RestingThings, row=int)
    cpdef disturb(self, int left, int top, int right, int bottom, int roles)
    @cython.locals(index=Py_ssize_t, other=Thing, row=int)
    cpdef Thing notice(self, Thing thing)
    cpdef sweep(self)
    @cython.locals(thing=Thing)
    cpdef Thing add(self, species, int x, int y)
    @cython.locals(thing=Thing)
    cpdef Thing spawn(self, name, int x, int y, int vx=*, int vy=*)
    cpdef remove(self, Thing thing)
    cpdef remove_with(self, event, Thing thing)
    @cython.locals(thing=Thing)
    cpdef Thing find(self, int number)
    cpdef Thing held(self)
    @cython.locals(thing=Thing)
    cpdef list all_of(self, str name)
    @cython.locals(worn=tuple)
    cpdef bint is_concealed(self, Thing thing) except -1
    @cython.locals(thing=Thing)
    cpdef list owned_by(self, int number)
    @cython.locals(thing=Thing, is_near=bint, found=list, across=int, down=int)
    cpdef list within(self, int left, int top, int right, int bottom, int roles, Thing but=*)
    @cython.locals(left=int, top=int)
    cpdef list touching(self, Thing me, int roles)
    @cython.locals(thing=Thing)
    cpdef list in_water(self, int roles)
    @cython.locals(twin=World, thing=Thing)
    cpdef World copy(self)
