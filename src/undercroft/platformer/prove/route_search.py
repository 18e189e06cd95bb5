"""A best-first search for button presses that take a body through an exit, unharmed.

Its states are real ones, reached by stepping the real body, so whatever it finds is a proof. It works in
the `stages`.
"""

from collections.abc import Iterable
from heapq import heappop, heappush

from undercroft.platformer.body import Body
from undercroft.platformer.buttons import DASH
from undercroft.platformer.events import SPRUNG
from undercroft.platformer.flags import FALLING, FRAGILE, PUSHABLE
from undercroft.platformer.hero_body import HeroBody
from undercroft.platformer.motion import GONE
from undercroft.platformer.prove.guide import WIDEST_SPAN, guide_for
from undercroft.platformer.prove.hero_controller import HeroController
from undercroft.platformer.prove.move_controller import MoveController
from undercroft.platformer.prove.moves import (
    CRAWL,
    DROP,
    FLOOR,
    LEDGE_LEFT,
    LEDGE_RIGHT,
    OPEN,
    RUNG,
    SCALE,
    SHOVE,
    STEP,
    VAULT,
    WAIT,
    WATER,
)
from undercroft.platformer.prove.reach_map import ReachMap
from undercroft.platformer.prove.reach_maps import ReachMaps
from undercroft.platformer.prove.stages import IMPROVISE, REARRANGE, TRAVEL
from undercroft.platformer.terrain import Terrain

#: More styles of plan: list the jumps and falls that lead nearer an exit; list all; try bare presses.
LOOK_AHEAD, LOOK_AROUND, RAW_INPUTS = -1, -2, -3
#: A plan's place in the queue is one integer: its stage, then its cost, then the newest first.
STAGE_SHIFT, COST_SHIFT, SERIALS = 56, 30, (1 << 30) - 1
#: The memory that a search may hold, and about what each part takes: a map and a terrain, for each cell.
MOST_BYTES = 280_000_000
PLAN_BYTES, STATE_BYTES, BODY_BYTES, BOX_BYTES, MAP_BYTES, TERRAIN_BYTES = 120, 180, 160, 80, 12, 4
#: In steps: about what it costs to queue a plan and take it off again.
PLAN_WORK = 4
ANY_DISTANCE = 1 << 20
#: When a `Hero` improvises: how many states in a cell count for as much as a cell's distance from the exit.
FOCUS = 8
#: By the byte in a controller's log: the buttons.
LOGGED = tuple([byte & 127 | (DASH if byte > 127 else 0) for byte in range(256)])


class State:
    """Where a run of presses led. They are `log[first:last]`, after those of its parent."""

    body: Body
    terrain: Terrain
    reach: ReachMap
    parent: "State | None"
    first: int
    last: int
    #: Its index on the map, and which spot of that cell he is at, if any.
    cell: int
    spot: int
    #: Added to the cost of its plans: how well-trodden its cell was already.
    staleness: int
    #: Whether improvising is the only plan that it will ever have.
    fleeting: bool
    #: The memory in its body, and in its terrain if it was the first to have it.
    own_bytes: int


class Plan:
    """A move to try from a state. `styles[attempt]` is the one to use, if there are several."""

    state: State
    style: int
    styles: tuple[int, ...]
    attempt: int
    cell: int
    spot: int
    hole: int
    cost: int


class RouteSearch:
    """A `fine` search merges fewer states. `work` is what an earlier search has used of the same bound."""

    def __init__(self, terrain: Terrain, body: Body, fine: bool = False, work: int = 0) -> None:
        self.fine = fine
        guide = guide_for(body)
        self.to_climb, self.to_cross, self.to_descend = guide.to_climb, guide.to_cross, guide.to_descend
        self.presses = guide.presses
        self.is_hero = isinstance(body, HeroBody)
        self.controller: MoveController = (
            HeroController(terrain, body) if isinstance(body, HeroBody) else MoveController(terrain, body)
        )
        self.controller.overhead = work
        self.maps = ReachMaps(terrain, guide, fine)
        self.reach = self.maps.first
        self.origin = terrain
        self.queue: list[int] = []
        self.plans: list[Plan | None] = []
        #: The states at spots that have yet to be improvised from.
        self.resting: list[State] = []
        #: Every state at a spot, in the order that they were found.
        self.spots: list[State] = []
        #: A survey goes on after he has won, and may leave the ground alone.
        self.is_survey, self.rearranges = False, True
        #: For each cell, how many states have been in it.
        self.crowd = [0] * len(self.reach.offers)
        self.seen: set[int] = set()
        self.winner: State | None = None
        #: An estimate of the memory in states and maps, the same on every machine.
        self.bytes_held = MAP_BYTES * len(terrain.cells)
        self.controller.take_over(body, terrain)
        self._begin(body)

    def _begin(self, body: Body) -> None:
        if body.fits(self.origin, body.x, body.y):
            row = max(0, min(body.y >> 4, self.origin.height - 1))
            self.controller.touched[row * self.origin.width + (body.x >> 4)] = 1
            start = self._record(None, 0, self.reach)
            # The entrance may be in mid-air, which is no spot.
            start.cell = self._index(body.x, body.y + body.to_legs)
            start.spot = self.reach.offers[start.cell] & FLOOR
            self._make_plans(start)

    def restart(self, body: Body) -> bool:
        """Begin again from another body, which is quicker than a new search of a large level.

        It cannot once it has improvised or changed the ground, and says so.
        """
        if self.seen or self.maps.count > 1:
            return False
        for state in self.spots:
            self.reach.visited[state.cell] = self.crowd[state.cell] = 0
        self.queue, self.plans, self.resting, self.spots, self.winner = [], [], [], [], None
        self.bytes_held = MAP_BYTES * len(self.origin.cells)
        self.controller.take_over(body, self.origin)
        self._begin(body)
        return True

    def run(self, stage: int, budget: int) -> bool:
        """Search, up to this stage and for about this many steps, and say whether he has got out."""
        end = self.controller.effort + budget
        while self.winner is None and self.controller.effort < end and not self.is_spent():
            if stage == IMPROVISE and self.resting:
                self._plan(self.resting.pop(), RAW_INPUTS, 0, 0, 0)
                continue
            if not self.queue:
                break
            key = self.queue[0]
            if key >> STAGE_SHIFT > stage:
                break
            heappop(self.queue)
            serial = SERIALS - (key & SERIALS)
            plan = self.plans[serial]
            self.plans[serial] = None
            assert plan is not None
            if plan.style == LOOK_AHEAD:
                self._look(plan.state, plan.state.reach.distance[plan.cell])
                self._plan(plan.state, LOOK_AROUND, plan.cell, 0, 3)
            elif plan.style == LOOK_AROUND:
                self._look(plan.state, ANY_DISTANCE)
            elif plan.style == RAW_INPUTS:
                self._improvise(plan.state)
            else:
                self._attempt(plan)
        return self.winner is not None

    def is_spent(self) -> bool:
        """Whether it has used all the time or memory that one search may."""
        return self.controller.is_spent() or self.bytes_held + PLAN_BYTES * len(self.queue) >= MOST_BYTES

    def inputs(self) -> tuple[int, ...]:
        """The buttons for each step from the start to the exit, once `run` has found them."""
        return self.inputs_to(self.winner)

    def inputs_to(self, state: State | None) -> tuple[int, ...]:
        runs = []
        while state is not None:
            runs.append(self.controller.log[state.first : state.last])
            state = state.parent
        log = b"".join(runs[::-1])
        return tuple(log) if log.isascii() else tuple([LOGGED[byte] for byte in log])

    def follow(self, inputs: Iterable[int], start: State | None = None) -> list[State]:
        """Play these from a state or the first, and go on from each spot on the way. Returns their states."""
        controller, passed = self.controller, [start or self.spots[0]]
        state, first = passed[0], len(controller.log)
        controller.take_over(state.body, state.terrain)
        for buttons in inputs:
            if not controller.press(buttons):
                break
            if controller.body.mode == GONE:
                self._arrive(state, first, False)
                break
            spot = self.controller.spot_now()
            if spot and (spot != state.spot or self._cell() != state.cell):
                unchanged = controller.terrain.revision == state.terrain.revision
                reach = state.reach if unchanged else self._map_now()
                if reach is None or self.is_spent():
                    break
                state, first = self._record(state, first, reach), len(controller.log)
                controller.take_over(state.body, state.terrain)
                passed.append(state)
                if not reach.visited[state.cell] & spot:
                    self._make_plans(state)
        return passed

    def reorder(self) -> None:
        """Queue the plans again, after a change to the map's distances."""
        keys, self.queue = sorted(self.queue), []
        for key in keys:
            serial = SERIALS - (key & SERIALS)
            plan, self.plans[serial] = self.plans[serial], None
            assert plan is not None
            plan.cost = plan.state.reach.distance[plan.state.cell]
            self._enqueue(plan)

    def _attempt(self, plan: Plan) -> None:
        state, controller = plan.state, self.controller
        reach = state.reach
        if plan.style < SHOVE and reach.visited[plan.cell] & plan.spot and plan.cell != state.cell:
            return
        first = len(controller.log)
        controller.take_over(state.body, state.terrain)
        column, row = plan.cell % reach.stride - 1, reach.row_of(plan.cell)
        if controller.make_move(plan.style, plan.spot, column, row, plan.hole % reach.stride - 1):
            self._arrive(state, first, False)
        plan.attempt += 1
        if plan.attempt < len(plan.styles) and not reach.visited[plan.cell] & plan.spot:
            plan.style = plan.styles[plan.attempt]
            plan.cost += 2
            if plan.style != DROP or row > (state.body.y + state.body.to_legs) >> 4:
                self._enqueue(plan)

    def _improvise(self, state: State) -> None:
        controller = self.controller
        for buttons in self.presses:
            first = len(controller.log)
            controller.take_over(state.body, state.terrain)
            if controller.try_buttons(buttons, self.fine):
                self._arrive(state, first, True)
        if state.fleeting:
            # Only its presses are needed from now on, so let go of its own body and terrain.
            self.bytes_held -= state.own_bytes
            state.body, state.terrain = controller.body, self.origin

    def _arrive(self, parent: State, first: int, improvising: bool) -> None:
        """Keep the state that the controller is in, if it is new."""
        body = self.controller.body
        if body.mode == GONE:
            if not self.is_survey:
                self.winner = self._record(parent, first, parent.reach)
            return
        unchanged = self.controller.terrain.revision == parent.terrain.revision
        reach = parent.reach if unchanged else self._map_now()
        if reach is None or body.y >> 4 >= self.origin.height:
            return
        spot = self.controller.spot_now()
        if spot and not reach.visited[self._cell()] & spot:
            self._make_plans(self._record(parent, first, reach))
        elif improvising:
            likeness = self.controller.likeness(reach.serial, self.fine)
            if likeness not in self.seen:
                self.seen.add(likeness)
                state = self._record(parent, first, reach)
                state.fleeting = True
                self._plan(state, RAW_INPUTS, 0, 0, 0)

    def _map_now(self) -> ReachMap | None:
        """The map for the ground as the controller has left it, or None if there is no room for another."""
        terrain, known = self.controller.terrain, self.maps.count
        reach = self.maps.of(terrain, self._cell())
        if self.maps.count > known:
            self.controller.effort += len(terrain.cells) >> 3
            self.bytes_held += MAP_BYTES * len(terrain.cells)
        return reach

    def _cell(self) -> int:
        """Where he is on the map."""
        return self._index(self.controller.footing_x(), self.controller.legs_y())

    def _index(self, x: int, y: int) -> int:
        column = (x >> 4) % self.origin.width if self.origin.wrap else x >> 4
        return self.reach.index(column, max(-self.reach.sky, min(y >> 4, self.origin.height - 1)))

    def _record(self, parent: State | None, first: int, reach: ReachMap) -> State:
        controller = self.controller
        state = State.__new__(State)
        state.body = controller.body.copy()
        state.terrain, state.own_bytes = controller.source, BODY_BYTES
        if controller.terrain.revision != controller.source.revision:
            state.terrain = controller.terrain.copy()
            # Charged by size, so that the budget bounds memory as well as time.
            controller.effort += len(controller.terrain.cells) >> 4
            state.own_bytes += TERRAIN_BYTES * len(state.terrain.cells) + BOX_BYTES * len(state.terrain.boxes)
        self.bytes_held += STATE_BYTES + state.own_bytes
        state.reach, state.parent, state.first, state.last = reach, parent, first, len(controller.log)
        state.cell, state.spot = self._cell(), self.controller.spot_now()
        state.fleeting = False
        state.staleness = self.crowd[state.cell]
        self.crowd[state.cell] = state.staleness + 1
        return state

    def _make_plans(self, state: State) -> None:
        """Queue the steps to the cells next door. Jumps are listed only if those lead nowhere."""
        reach, cell, spot = state.reach, state.cell, state.spot
        reach.visited[cell] |= spot
        self.resting.append(state)
        self.spots.append(state)
        self._plan(state, LOOK_AHEAD, cell, 0, 1)
        if state.body.events & SPRUNG:
            return
        if spot == FLOOR and reach.distance[cell] == 0:
            self._plan(state, STEP, cell, FLOOR, 0)
        for way in range(-1, 2, 2):
            if spot == WATER:
                self._plan_step(state, reach.beside(cell, way), WATER)
                self._plan_step(state, cell + way * reach.stride, WATER)
            elif spot == RUNG or (spot == FLOOR and (way > 0 or reach.offers[cell] & RUNG)):
                self._plan_step(state, cell + way * reach.stride, RUNG)
            if spot == FLOOR:
                self._plan_step(state, reach.beside(cell, way), FLOOR)
                self._plan_changes(state, way)
            if self.is_hero:
                self._plan_hero_moves(state, way)
        if spot == RUNG and not reach.offers[cell - reach.stride] & RUNG:
            self._plan_step(state, cell - reach.stride, FLOOR)

    def _plan_step(self, state: State, cell: int, spot: int) -> None:
        if state.reach.offers[cell] & spot & ~state.reach.visited[cell]:
            self._plan(state, STEP, cell, spot, 0)

    def _plan_hero_moves(self, state: State, way: int) -> None:
        """Along rungs, up or down a slope, up a wall, and farther than the map's sweep can see."""
        reach = state.reach
        beside = reach.beside(state.cell, way)
        if state.spot == RUNG:
            self._plan_step(state, beside, RUNG)
            self._plan_step(state, beside, FLOOR)
        elif state.spot == FLOOR and len(self.origin.shapes) > 0:
            self._plan_step(state, beside - reach.stride, FLOOR)
            self._plan_step(state, beside + reach.stride, FLOOR)
        elif reach.wall_jump and state.spot == (LEDGE_RIGHT if way > 0 else LEDGE_LEFT):
            self._plan(state, SCALE, state.cell - reach.stride, state.spot, 8)
        if state.spot == FLOOR and reach.span == WIDEST_SPAN and not reach.offers[beside] & FLOOR:
            column = state.cell % reach.stride
            self._plan(
                state,
                VAULT,
                state.cell - column + (reach.stride - 2 if way > 0 else 1),
                OPEN,
                2 * reach.stride,
            )

    def _plan_changes(self, state: State, way: int) -> None:
        x, y = (state.cell % self.reach.stride - 1) * 16 + 8, state.body.y + state.body.to_legs
        if state.terrain.touching(x + way * 16, y, x + way * 16, y) & PUSHABLE:
            self._plan(state, SHOVE, state.cell + way, FLOOR, 1)
            # To stop after one cell would be to stand under whatever was piled on the block.
            if state.terrain.touching(x + way * 16, y - 16, x + way * 16, y - 16) & PUSHABLE:  # noqa: SIM102
                if not state.terrain.blocked(x + way * 32, y, x + way * 32, y):
                    self._plan(state, SHOVE, state.cell + 2 * way, FLOOR, 2)
        if way > 0 and state.terrain.at(x >> 4, (state.body.y + state.body.to_bottom + 1) >> 4) & (
            FRAGILE | FALLING
        ):
            self._plan(state, WAIT, state.cell, FLOOR, 1)

    def _look(self, state: State, within: int) -> None:
        reach = state.reach
        lift = reach.lift_from(reach.offers[state.cell], state.body.events & SPRUNG != 0)
        for cell, spot, hole in reach.landings(state.cell, lift, within):
            across = reach.across(state.cell, cell)
            down = cell // reach.stride - state.cell // reach.stride
            if cell == state.cell or (
                within == ANY_DISTANCE and reach.distance[cell] < reach.distance[state.cell]
            ):
                continue
            plan = _new_plan(state, cell, spot, hole)
            near = self.to_descend if down > 0 else self.to_climb
            plan.styles = self.to_cross if abs(across) > 2 + (down > 1) else near
            if reach.hangs and state.spot == FLOOR and down == 1 and abs(across) == 1:  # noqa: SIM102
                if spot == (LEDGE_LEFT if across > 0 else LEDGE_RIGHT):
                    plan.styles = (CRAWL,)
            plan.style = plan.styles[0]
            plan.cost = reach.distance[cell]
            plan.cost += abs(across) + abs(down) + (0 if spot == FLOOR else 1)
            # A fall that only a catch can break is long to try and reckless to watch, so it comes late.
            plan.cost += 4 * max(0, down - reach.safe_drop)
            self._enqueue(plan)
        self.controller.overhead += reach.swept

    def _plan(self, state: State, style: int, cell: int, spot: int, effort: int) -> None:
        plan = _new_plan(state, cell, spot, cell)
        plan.style = style
        plan.cost = state.reach.distance[state.cell if style >= SHOVE or style == RAW_INPUTS else cell]
        plan.cost += effort
        self._enqueue(plan)

    def _enqueue(self, plan: Plan) -> None:
        state = plan.state
        stage, cost = TRAVEL, plan.cost
        if plan.style == RAW_INPUTS:
            stage = IMPROVISE
            cost = state.staleness + (FOCUS * min(plan.cost, 2000) if self.is_hero else min(plan.cost, 200))
        elif plan.style >= SHOVE or state.reach is not self.reach:
            if not self.rearranges:
                return
            stage, cost = REARRANGE, min(plan.cost, 1000) + 8 * min(state.staleness, 1000)
        self.controller.overhead += PLAN_WORK
        serial = len(self.plans)
        heappush(self.queue, stage << STAGE_SHIFT | cost << COST_SHIFT | SERIALS - serial)
        self.plans.append(plan)


def _new_plan(state: State, cell: int, spot: int, hole: int) -> Plan:
    plan = Plan.__new__(Plan)
    plan.state, plan.cell, plan.spot, plan.hole = state, cell, spot, hole
    plan.styles, plan.attempt = (), 0
    return plan
