cimport cython

from undercroft.platformer.body cimport Body
from undercroft.platformer.prove.reach_map cimport ReachMap
from undercroft.platformer.prove.reach_maps cimport ReachMaps
from undercroft.platformer.prove.move_controller cimport MoveController
from undercroft.platformer.terrain cimport Terrain

ctypedef long long i64

cdef int CRAWL, DASH, DROP, FALLING, FLOOR, FRAGILE, GONE, IMPROVISE, LEDGE_LEFT, LEDGE_RIGHT, OPEN, PUSHABLE
cdef int REARRANGE, RUNG, SCALE, SHOVE, SPRUNG, STEP, TRAVEL, VAULT, WAIT, WATER, WIDEST_SPAN
cdef int LOOK_AHEAD, LOOK_AROUND, RAW_INPUTS, STAGE_SHIFT, COST_SHIFT, SERIALS, ANY_DISTANCE, FOCUS, PLAN_WORK
cdef i64 MOST_BYTES, PLAN_BYTES, STATE_BYTES, BODY_BYTES, BOX_BYTES, MAP_BYTES, TERRAIN_BYTES
cdef tuple LOGGED


@cython.final
cdef class State:
    cdef readonly Body body
    cdef readonly Terrain terrain
    cdef readonly ReachMap reach
    cdef readonly State parent
    cdef readonly int cell, spot
    cdef int first, last, staleness
    cdef bint fleeting
    cdef i64 own_bytes


@cython.final
cdef class Plan:
    cdef State state
    cdef tuple styles
    cdef int style, attempt, cell, spot, hole, cost


@cython.final
cdef class RouteSearch:
    cdef readonly MoveController controller
    cdef readonly ReachMaps maps
    cdef readonly ReachMap reach
    cdef readonly list spots
    cdef public bint is_survey, rearranges
    cdef Terrain origin
    cdef list queue, plans, resting, crowd
    cdef set seen
    cdef State winner
    cdef i64 bytes_held
    cdef bint fine, is_hero
    cdef tuple to_climb, to_cross, to_descend, presses

    @cython.locals(row=int, start=State)
    cdef void _begin(self, Body body)
    @cython.locals(end=i64, key=i64, serial=int, plan=Plan)
    cpdef bint run(self, int stage, int budget) except -1
    @cython.locals(state=State)
    cpdef bint restart(self, Body body) except -1
    cpdef bint is_spent(self) except -1
    cpdef tuple inputs(self)
    @cython.locals(runs=list)
    cpdef tuple inputs_to(self, State state)
    @cython.locals(state=State, reach=ReachMap, first=int, buttons=int, spot=int, unchanged=bint)
    cpdef list follow(self, object inputs, State start=*)
    @cython.locals(key=i64, serial=int, plan=Plan)
    cpdef reorder(self)
    @cython.locals(state=State, reach=ReachMap, first=int, column=int, row=int)
    cdef void _attempt(self, Plan plan)
    @cython.locals(buttons=int, first=int)
    cdef void _improvise(self, State state)
    @cython.locals(unchanged=bint, reach=ReachMap, spot=int, state=State)
    cdef void _arrive(self, State parent, int first, bint improvising)
    @cython.locals(terrain=Terrain, known=int, reach=ReachMap)
    cdef ReachMap _map_now(self)
    cdef int _cell(self) except -1
    @cython.locals(column=int)
    cdef int _index(self, int x, int y) except -1
    @cython.locals(state=State)
    cdef State _record(self, State parent, int first, ReachMap reach)
    @cython.locals(reach=ReachMap, cell=int, spot=int, way=int)
    cdef void _make_plans(self, State state)
    cdef void _plan_step(self, State state, int cell, int spot)
    @cython.locals(reach=ReachMap, beside=int, column=int)
    cdef void _plan_hero_moves(self, State state, int way)
    @cython.locals(x=int, y=int)
    cdef void _plan_changes(self, State state, int way)
    @cython.locals(reach=ReachMap, lift=int, cell=int, spot=int, hole=int, across=int, down=int, plan=Plan)
    cdef void _look(self, State state, int within)
    @cython.locals(plan=Plan)
    cdef void _plan(self, State state, int style, int cell, int spot, int effort)
    @cython.locals(state=State, stage=i64, cost=i64, serial=int)
    cdef void _enqueue(self, Plan plan)


@cython.locals(plan=Plan)
cdef Plan _new_plan(State state, int cell, int spot, int hole)
